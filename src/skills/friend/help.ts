import type { SkillRegistry } from "../api/registry.js";
import { defineSkill, type Skill } from "../api/skill.js";

/** What `/help` lists, for a friend and for the owner. */
export function usagesOf(skills: SkillRegistry<Skill>): string[] {
  return skills.list().flatMap(({ key, slash }) => (key === "help" ? [] : (slash?.usage ?? [])));
}

export const help = (skills: SkillRegistry<Skill>, privacyLink: () => string): Skill =>
  defineSkill({
    key: "help",
    about:
      "They ask what the stand-in can do, or for its commands. Not a request for help with something in their life.",
    examples: ["what can you do?", "what are the commands"],
    slash: { usage: "/help", pattern: /^\/(help|commands)\b/i },
    handle(_, { ownerName, friend }) {
      return [
        `I'm ${ownerName}'s AI stand-in. Besides chatting, try:`,
        ...usagesOf(skills),
        friend.canOpenLinks
          ? `STOP opts out. Privacy: ${privacyLink()}${friend.knownBy === "link" ? "?guest" : ""}`
          : "STOP opts out.",
      ].join("\n");
    },
  });
