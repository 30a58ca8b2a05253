import { z } from "zod";
import { fillPrompt } from "../../text/prompts.js";
import { defineSkill } from "../api/skill.js";
import { say } from "../api/wording.js";

const lastClaim = z.object({ claim: z.string().nullable(), isAboutOwnLife: z.boolean() });

export const source = defineSkill({
  key: "source",
  about: "They doubt something that the stand-in has just stated, or ask for its source or for proof.",
  examples: ["source?", "are you sure?", "prove it"],
  slash: { usage: "/source", pattern: /^\/(source|verify)\b/i },
  async find(_, context) {
    const { session, words, lastSaid } = context;
    const material = { yourLatestTexts: lastSaid, theyAsk: words };
    const question = {
      name: "last_claim",
      shape: lastClaim,
      instructions: fillPrompt("web/last-claim"),
      material,
      maxTokens: 200,
    };
    const last = lastSaid.length > 0 ? await session.ask(question) : { claim: null, isAboutOwnLife: false };
    if (last.isAboutOwnLife) return { verbatim: say(context, "source/own-life") };
    if (!last.claim) return { verbatim: say(context, "source/no-claim") };

    session.note(`Checking: ${last.claim}`);
    const checked = await (await import("../web/verify.js")).verifyClaim(session, last.claim);
    if (!("quote" in checked))
      return { verbatim: say(context, checked.outcome === "nothing" ? "source/nothing" : `search/${checked.outcome}`) };
    return {
      note: fillPrompt(`notes/${checked.outcome}`, { ...checked, claim: last.claim }),
      verbatim: `"${checked.quote}" ${checked.source}`,
    };
  },
});
