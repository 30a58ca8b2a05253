import { z } from "zod";
import { SEARCH_FAILED } from "../api/search-error.js";
import { defineSkill } from "../api/skill.js";

const NO_REPORT = { ...SEARCH_FAILED, nothing: "I found nothing on that in the archives that I can search." };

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
      question: "What should I dig into?",
    }),
  }),
  slash: {
    usage: "/dig a question of history or science",
    pattern: /^\/(?:dig(?: into)?|research)(?: (?<question>.*))?$/i,
  },
  meanwhile: "Digging in the archives. This can take a few minutes.",
  async find({ question }, { session }) {
    const found = await (await import("../research/research.js")).research(session, question);
    return found.outcome === "found"
      ? { note: found.overview, verbatim: `The report, with ${found.count} cited:`, report: found.html }
      : { verbatim: NO_REPORT[found.outcome] };
  },
});
