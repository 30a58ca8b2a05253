// Puts drafts in order of preference, before any guard has been paid for.
import { wordingOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import type { Draft } from "./guards.js";
import { repeatTest } from "./repetition.js";
import { lastWords, type ReplyContext } from "./request.js";
import { distanceFrom } from "./shape.js";

/** Beside the distance from the reply's shape, in which a question too many counts 1. */
const COST = { empty: 100, repeat: 4, echo: 4, assistant: 3, cutOff: 0.5 };
const ASSISTANT = phrases`
  as an ai|language model|(?:here|happy|glad) to (?:help|assist)|how can i (?:help|assist)|let me know if|feel free to|i apologi[sz]e
  (?:im|i am) (?:just |only )?(?:an? |your )?(?:ai|bot|assistant|stand in)|stand in|anything else i can
`;

/** The best first, with no two alike. Equals keep their order. */
export function rank(drafts: Draft[], context: ReplyContext): Draft[] {
  if (drafts.length < 2) return drafts;
  const [repeats, said] = [repeatTest(context.conversation), wordingOf(lastWords(context))];
  const costOf = ({ bubbles, prompt, isCutOff }: Draft): number => {
    const text = bubbles.join("\n");
    const isEcho = said.includes(" ") && wordingOf(text).split(" ").length >= 3 && said.includes(wordingOf(text));
    const faults = {
      empty: !text,
      repeat: bubbles.some(repeats),
      echo: isEcho,
      assistant: ASSISTANT.test(plain(text)),
      cutOff: isCutOff,
    };
    const fixed = Object.entries(COST).reduce(
      (sum, [name, cost]) => sum + (faults[name as keyof typeof COST] ? cost : 0),
      0,
    );
    return fixed + (prompt?.shape ? distanceFrom(prompt.shape, bubbles) : 0);
  };
  const ranked = drafts.map((draft) => ({ draft, cost: costOf(draft) })).sort((a, b) => a.cost - b.cost);
  const seen = new Set<string>();
  return ranked.flatMap(({ draft }) => (seen.has(draft.output) || !seen.add(draft.output) ? [] : draft));
}
