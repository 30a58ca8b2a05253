import type { OwnWording } from "../../text/prompts.js";
import type { SkillRegistry } from "../api/registry.js";
import { defineSkill, type Skill } from "../api/skill.js";
import { inLanguage, OWN_WORDING, say } from "../api/wording.js";

/** What `/help` lists, for a friend and for the owner. */
export function usagesOf(skills: SkillRegistry<Skill>, language: string, own?: OwnWording): string[] {
  return skills
    .list()
    .flatMap(({ key, slash }) => (slash && key !== "help" ? inLanguage(slash.usage, language, own) : []));
}

export const help = (skills: SkillRegistry<Skill>, privacyLink: () => string): Skill =>
  defineSkill({
    key: "help",
    about:
      "They ask what the stand-in can do, or for its commands. Not a request for help with something in their life.",
    examples: ["what can you do?", "what are the commands"],
    slash: { usage: "/help", pattern: /^\/(help|commands)\b/i },
    handle(_, context) {
      const { language, canOpenLinks, knownBy } = context.friend;
      const privacy = canOpenLinks && `${privacyLink()}${knownBy === "link" ? "?guest" : ""}`;
      return [
        say(context, "help/intro"),
        ...usagesOf(skills, language, context[OWN_WORDING]),
        say(context, "help/end", { privacy }),
      ].join("\n");
    },
  });
