import { publicLink } from "../delivery/outbox/links.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import { SkillRegistry } from "./api/registry.js";
import { defineSkill, type Skill } from "./api/skill.js";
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
import { quiz } from "./friend/quiz.js";
import { remind } from "./friend/remind.js";
import { reminders } from "./friend/reminders.js";
import { reset } from "./friend/reset.js";
import { source } from "./friend/source.js";
import { timezone } from "./friend/timezone.js";

/** As `friendSkills`, but put together again if a model arrives, which turns some of them on. */
export function watchSkills(service: Uses<"settings" | "models">, own?: Skill[]) {
  const has = (): string => [service.models.persona, service.models.utility].map(Boolean).join();
  let [had, registry] = [has(), friendSkills(service, own)];
  return (): SkillRegistry<Skill> => {
    if (has() !== had) [had, registry] = [has(), friendSkills(service, own)];
    return registry;
  };
}

/** The built-in skills and the program's own, less those that are off. One with a built-in's key takes its place. */
export function friendSkills(service: Uses<"settings" | "models">, own: Skill[] = []): SkillRegistry<Skill> {
  const { settings, models } = service;
  const registry = new SkillRegistry<Skill>();
  // These run on the utility model.
  const searches = [lookup, source, dig];
  // In the order in which /help lists them.
  registry.add(
    help(registry, () => publicLink(settings, "/privacy")),
    human,
    remind(registry),
    reminders,
    pic,
    quiz,
    photos,
    checkins(settings.checkIns && Boolean(models.persona)),
    name,
    timezone,
    memory,
    reset,
    forget(Object.keys(settings.roles).length > 0),
    ...searches,
    ...own.map((skill) => defineSkill(skill)),
  );
  const keys = registry.list().map(({ key }) => key);
  const unknown = [...new Set(settings.skillsOff.map((key) => key.replace("/", "")))].filter(
    (key) => !registry.remove(key),
  );
  if (unknown.length > 0)
    throw new UserError(`SKILLS_OFF has ${unknown.join(", ")}. The skills are ${keys.join(", ")}.`);
  for (const search of models.utility ? [] : searches)
    if (registry.get(search.key) === search) registry.remove(search.key);
  return registry;
}
