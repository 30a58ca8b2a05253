import { z } from "zod";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";

export const dig = defineSkill({
  key: "dig",
  about: "They ask for research in old American newspapers, archaeological records or scholarly papers.",
  examples: [
    "dig into the 1906 earthquake",
    "what did the papers say about the first flight?",
    "dig into the studies on naps",
  ],
  variables: z.object({
    question: z.string().meta({
      description: "the research question, made to stand alone, with nothing personal in it",
      question: translated("dig/question"),
    }),
  }),
  slash: {
    usage: translated("dig/usage"),
    pattern: /^\/(?:dig(?: into)?|research)(?: (?<question>.*))?$/i,
  },
  meanwhile: translated("dig/meanwhile"),
  async find({ question }, context) {
    const found = await (await import("../research/research.js")).research(context.session, question);
    return found.outcome === "found"
      ? { note: found.overview, verbatim: say(context, "dig/report", found), report: found.html }
      : { verbatim: say(context, found.outcome === "nothing" ? "dig/nothing" : `search/${found.outcome}`) };
  },
});
