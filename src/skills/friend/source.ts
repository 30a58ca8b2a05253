import { z } from "zod";
import { fillPrompt } from "../../text/prompts.js";
import { SEARCH_FAILED } from "../api/search-error.js";
import { defineSkill } from "../api/skill.js";

const lastClaim = z.object({ claim: z.string().nullable(), isAboutOwnLife: z.boolean() });

const NO_VERDICT = {
  ...SEARCH_FAILED,
  nothing: "I looked and found nothing that backs that up, so don't take my word for it.",
};

export const source = defineSkill({
  key: "source",
  about: "They doubt something that the stand-in has just stated, or ask for its source or for proof.",
  examples: ["source?", "are you sure?", "prove it"],
  slash: { usage: "/source", pattern: /^\/(source|verify)\b/i },
  async find(_, { session, words, lastSaid, ownerName }) {
    const material = { yourLatestTexts: lastSaid, theyAsk: words };
    const question = {
      name: "last_claim",
      shape: lastClaim,
      instructions: fillPrompt("web/last-claim"),
      material,
      maxTokens: 200,
    };
    const last = lastSaid.length > 0 ? await session.ask(question) : { claim: null, isAboutOwnLife: false };
    if (last.isAboutOwnLife) {
      return { verbatim: `I can't prove that: I'm ${ownerName}'s AI stand-in, and my days and photos may be made up.` };
    }
    if (!last.claim) return { verbatim: "I don't think I've said anything that could be checked." };

    session.note(`Checking: ${last.claim}`);
    const checked = await (await import("../web/verify.js")).verifyClaim(session, last.claim);
    if (!("quote" in checked)) return { verbatim: NO_VERDICT[checked.outcome] };
    return {
      note: fillPrompt(`notes/${checked.outcome}`, { ...checked, claim: last.claim }),
      verbatim: `"${checked.quote}" ${checked.source}`,
    };
  },
});
