import { defineSkill, type Skill } from "../api/skill.js";

export const forget = (hasProvider: boolean): Skill =>
  defineSkill({
    key: "forget",
    about: 'They want everything that is stored about them erased. Not "forget it" meaning "never mind".',
    examples: ["forget everything about me", "delete my data"],
    // "/forget?" and "/forget the bins" may not mean it.
    slash: {
      usage: "/forget",
      pattern: /^\/forget\b/i,
      sure: /^\/forget( me| all| everything( about me)?)?[ .!]*$/i,
    },
    confirm:
      "That erases our whole thread, your photos, your reminders and my notes on you, for good. Reply YES to go ahead.",
    alwaysOn: true,
    handle:
      (_, { ownerName, friend: { knownBy, carrier } }) =>
      async (sender) => {
        await sender.erase();
        const holders = [carrier, hasProvider && "the AI provider"].filter(Boolean).join(" and ");
        const places = [knownBy !== "link" && "on your phone", holders && `with ${holders}`].filter(Boolean);
        return (
          `Done: our thread, photos, reminders and my notes on you are erased. I keep your ${knownBy}, any opt-out and ` +
          `today's usage counts. Copies may remain ${places.map((place) => `${place}, `).join("")}${places.length > 0 ? "and " : ""}in ${ownerName}'s backups.`
        );
      },
  });
