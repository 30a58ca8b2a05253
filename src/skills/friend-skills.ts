import { UserError } from "../errors.js";
import type { Settings } from "../settings/settings.js";
import { SkillRegistry } from "./api/registry.js";
import type { Skill } from "./api/skill.js";
import { checkins } from "./friend/checkins.js";
import { dig } from "./friend/dig.js";
import { forget } from "./friend/forget.js";
import { help } from "./friend/help.js";
import { human } from "./friend/human.js";
import { lookup } from "./friend/lookup.js";
import { memory } from "./friend/memory.js";
import { name } from "./friend/name.js";
import { photos } from "./friend/photos.js";
import { pic } from "./friend/pic.js";
import { remind } from "./friend/remind.js";
import { reminders } from "./friend/reminders.js";
import { reset } from "./friend/reset.js";
import { source } from "./friend/source.js";
import { timezone } from "./friend/timezone.js";

/** In the order in which /help lists them. */
const SKILLS = [
  help,
  human,
  remind,
  reminders,
  pic,
  photos,
  checkins,
  name,
  timezone,
  memory,
  reset,
  forget,
  lookup,
  source,
  dig,
];

export function friendSkills({ skillsOff, roles }: Settings): SkillRegistry<Skill> {
  const registry = new SkillRegistry<Skill>().add(...SKILLS);
  const unknown = [...new Set(skillsOff.map((key) => key.replace("/", "")))].filter((key) => !registry.remove(key));
  if (unknown.length > 0) {
    throw new UserError(
      `SKILLS_OFF has ${unknown.join(", ")}. The skills are ${SKILLS.map(({ key }) => key).join(", ")}.`,
    );
  }
  // Searches run on the utility model.
  if (!roles.utility) for (const skill of SKILLS) if ("find" in skill) registry.remove(skill.key);
  return registry;
}
