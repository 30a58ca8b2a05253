// Texts that want no answer, such as "ok", "lol" and "bye", and how often the owner leaves them at that.
import { MINUTE } from "../clock.js";
import { wordSet } from "../text/dictionary.js";
import { unstretched, wordsOf } from "../text/normalise.js";
import type { ChatLine } from "./file.js";
import { SESSION_GAP } from "./rounds.js";
import { isLaughter } from "./small-talk.js";

export const CLOSERS = ["ok", "laugh", "bye", "love"] as const;
export type Closer = (typeof CLOSERS)[number];

/** How many of each kind there were, and how many of those got no answer. */
export type Silences = Record<Closer, { all: number; unanswered: number }>;

/** "yes" and "no" are answers, "oh" and "wow" want more, and "fine" is seldom fine. */
const WORDS: [Closer, Set<string>][] = [
  [
    "bye",
    wordSet(
      "bye byebye goodbye night nite goodnight gn gnight cya ttyl laters later ciao chao adios tchau tschuss 👋 😴 💤",
    ),
  ],
  ["love", wordSet("x xx xo xoxo ❤ 💕 💖 💙 💜 🥰 😘 😍")],
  ["laugh", wordSet("ha hah heh 😂 🤣 😆 😁 😄 😅 💀")],
  [
    "ok",
    wordSet(`
      ok okay okey oki okie k kk cool nice sweet alright aight gotcha true bet word fair thanks thank thx ty cheers ta np
      yep yup yeah yea ya sure great perfect lovely sounds vale dale gracias obrigado obrigada danke merci grazie daccord
      👍 👌 🙂 😊 😀 🙏 🙌 👏 😎 ☺ 🤝 ✌ 💯`),
  ],
];
/** They may stand beside one of those. Not "you", since "you ok" and "great you" are questions. */
const PADDING = wordSet("ah oh good then mate man dude");
/** Each counts as its first word. */
const SET_PHRASE = /\b(?:(thank) (?:you|u)|(fair) enough)\b/gi;
const SMILE = /[:;=]-?\)+/g;
/** Any other mark may be a question, a trailing off or a frown. */
const ONLY_PLAIN_MARKS = /^(?:[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}\s,!¡'’~]|\.(?!\.)|-(?=\p{L}))*$/u;
const GOODBYE =
  /^(?:ok(?:ay)? )?(?:see (?:you|ya|u)(?: later| soon)?|talk (?:to you )?(?:later|soon)|sleep well|take care)$/;
const MOST_WORDS = 4;
/** A friend who writes again within this had not finished. */
const SAME_TURN = 10 * MINUTE;

export function closerIn(text: string): Closer | undefined {
  if (text.length > 60 || !ONLY_PLAIN_MARKS.test(text.replace(SMILE, ""))) return undefined;
  const words = [...new Set(wordsOf(text.replace(SET_PHRASE, "$1$2")))];
  if (GOODBYE.test(words.join(" "))) return "bye";
  const kindOf = (word: string): Closer | undefined =>
    WORDS.find(([, known]) => known.has(word) || known.has(unstretched(word)))?.[0] ??
    (isLaughter(word) ? "laugh" : undefined);
  const kinds = words.filter((word) => kindOf(word) || !PADDING.has(word)).map(kindOf);
  if (words.length > MOST_WORDS || kinds.includes(undefined)) return undefined;
  return (["bye", "laugh", "ok", "love"] as const).find((kind) => kinds.includes(kind));
}

/** In stretches of chats, the closers that came as a whole turn after the owner's words. */
export function countSilences(chats: ChatLine[][]): Silences {
  const silences = Object.fromEntries(CLOSERS.map((kind) => [kind, { all: 0, unanswered: 0 }])) as Silences;
  for (const lines of chats) {
    for (const [place, line] of lines.entries()) {
      const [before, next] = [lines[place - 1], lines[place + 1]];
      const kind = line.by === "friend" && line.follows && before?.by === "me" && closerIn(line.text);
      const wait = next ? next.at - line.at : Number.POSITIVE_INFINITY;
      if (!kind || next?.follows === false || (next?.by === "friend" && wait < SAME_TURN)) continue;
      silences[kind].all++;
      if (next?.by !== "me" || wait > SESSION_GAP) silences[kind].unanswered++;
    }
  }
  return silences;
}
