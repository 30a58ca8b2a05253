import { z } from "zod";
import { SEARCH_FAILED } from "../api/search-error.js";
import { defineSkill } from "../api/skill.js";

const NO_ANSWER = {
  ...SEARCH_FAILED,
  nothing: "I looked, but couldn't find a good answer.",
  unreadable: "I couldn't read that page. It may need scripts or a login.",
};

export const lookup = defineSkill({
  key: "lookup",
  about:
    "They ask for a current or checkable fact about the world, or send a link. Not a question about the stand-in, " +
    "an opinion, or something that anyone knows.",
  examples: ["when is the festival this year?", "have you seen this? https://example.com/story"],
  variables: z.object({
    question: z.string().meta({
      description: "the question, made to stand alone, with nothing personal in it; for a bare link, ask what it says",
      question: "What should I look up?",
    }),
  }),
  slash: { usage: "/lookup a question", pattern: /^\/(?:look[- ]?up|search)(?: (?<question>.*))?$/i },
  async find({ question }, { session, words }) {
    const [{ lookUp }, { linksIn }] = await Promise.all([import("../web/look-up.js"), import("../web/links.js")]);
    const found = await lookUp(session, question, linksIn(words));
    return found.outcome === "answered"
      ? { note: found.answer, verbatim: `Source: ${found.source}` }
      : { verbatim: NO_ANSWER[found.outcome] };
  },
});
