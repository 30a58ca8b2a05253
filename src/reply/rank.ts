// Puts drafts in order of preference, before any guard has been paid for.
import { wordingOf, wordsOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import { shapeOf } from "../voice/shapes.js";
import { topicsOf } from "../voice/topics.js";
import type { Draft } from "./guards.js";
import { repeatTest } from "./repetition.js";
import { lastWords, type ReplyContext } from "./request.js";
import { distanceFrom } from "./shape.js";

/** Beside the distance from the reply's shape, in which a question too many counts 1. */
const COST = { empty: 100, repeat: 4, echo: 4, assistant: 3, givesUp: 3, cutOff: 0.5 };
const ASSISTANT = phrases`
  as an ai|language model|(?:here|happy|glad) to (?:help|assist)|how can i (?:help|assist)|let me know if|feel free to|i apologi[sz]e
  (?:im|i am) (?:just |only )?(?:an? |your )?(?:ai|bot|assistant|stand in)|(?:ai|\w+s) stand in|anything else i can
`;

/** The best first, with no two alike. Equals keep their order. */
export function rank(drafts: Draft[], context: ReplyContext): Draft[] {
  if (drafts.length < 2) return drafts;
  const [repeats, said] = [repeatTest(context.conversation), lastWords(context)];
  // A draft with no prompt is the fixed line for not knowing. It is believed if half of the drafts came to it.
  const isUnknown = drafts.filter(({ prompt }) => !prompt).length >= drafts.length / 2;
  // The shape is drawn blind, and must not pick the one draft that laughs at a break-up.
  const isNoJoke =
    drafts.some(({ prompt }) => prompt?.shape?.laughs) && topicsOf(said).length > 0 && !shapeOf([said]).laughs;
  const costOf = ({ bubbles, prompt, isCutOff }: Draft): number => {
    const text = bubbles.join("\n");
    const faults = [
      !text && COST.empty,
      bubbles.some(repeats) && COST.repeat,
      isEcho(text, said) && COST.echo,
      ASSISTANT.test(plain(text)) && COST.assistant,
      !prompt && !isUnknown && COST.givesUp,
      isCutOff && COST.cutOff,
    ];
    const shape = prompt?.shape && { ...prompt.shape, ...(isNoJoke && { laughs: false }) };
    return faults.reduce((sum: number, cost) => sum + (cost || 0), shape ? distanceFrom(shape, bubbles) : 0);
  };
  const ranked = drafts.map((draft) => ({ draft, cost: costOf(draft) })).sort((a, b) => a.cost - b.cost);
  const seen = new Set<string>();
  return ranked.flatMap(({ draft }) => (seen.has(draft.output) || !seen.add(draft.output) ? [] : draft));
}

/** Their own words handed back. People do return a "happy new year", and pick one of the choices that they are given. */
function isEcho(text: string, said: string): boolean {
  if (!` ${wordingOf(said)} `.includes(` ${wordingOf(text)} `)) return false;
  const { length } = wordsOf(text);
  return text.includes("?") ? length >= 3 : length >= 4 && (!/ or /i.test(said) || / or /i.test(text));
}
