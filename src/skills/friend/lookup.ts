import { z } from "zod";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";

export const lookup = defineSkill({
  key: "lookup",
  about:
    "They ask for a current or checkable fact about the world, or send a link. Not a question about the stand-in, " +
    "an opinion, or something that anyone knows.",
  examples: ["when is the festival this year?", "have you seen this? https://example.com/story"],
  variables: z.object({
    question: z.string().meta({
      description: "the question, made to stand alone, with nothing personal in it; for a bare link, ask what it says",
      question: translated("lookup/question"),
    }),
  }),
  slash: { usage: translated("lookup/usage"), pattern: /^\/(?:look[- ]?up|search)(?: (?<question>.*))?$/i },
  async find({ question }, context) {
    const [{ lookUp }, { linksIn }] = await Promise.all([import("../web/look-up.js"), import("../web/links.js")]);
    const found = await lookUp(context.session, question, linksIn(context.words));
    if (found.outcome === "answered") return { note: found.answer, verbatim: say(context, "lookup/source", found) };
    const group = found.outcome === "nothing" || found.outcome === "unreadable" ? "lookup" : "search";
    return { verbatim: say(context, `${group}/${found.outcome}`) };
  },
});
