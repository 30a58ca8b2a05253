import { linesOf, roundsOf, textOf } from "../../rounds.js";
import { wordMatcher } from "../protect/exclusions.js";
import { nameFinder, piecesOf } from "../protect/names.js";
import type { Reason, ScreenedMessage } from "../protect/screen.js";
import type { Manifest } from "./manifest.js";

/**
 * Gives a function that marks what the owner has excluded in a chat. It is applied to old messages as well as new ones,
 * at every write. A word or a name takes its whole exchange, since the answer is about it too.
 */
export function excluder(manifest: Manifest): (chat: number | undefined, messages: ScreenedMessage[]) => void {
  const { excluded, seal } = manifest;
  const chats = manifest.chatsWith(excluded.people);
  const hasWord = wordMatcher(excluded.words, seal);
  const marks = manifest.excludedMarks();
  const names = nameFinder((entry) => {
    const [kind, ...words] = entry.split(" ");
    // Any name's parts are known, so that "Ana Reis" is found as a pair where "Ana" alone was never excluded.
    return manifest.names.has(seal(entry)) && (kind === "part" || marks.has(seal(words.join(" "))));
  });

  function reasonFor(lines: ScreenedMessage[]): Reason | undefined {
    const pieces = piecesOf(textOf(lines));
    if (hasWord(pieces)) return "word";
    const isNamed = marks.size > 0 && names.mayName(pieces) && lines.some(({ text }) => names.findName(text));
    return isNamed ? "person" : undefined;
  }

  return (chat = -1, messages) => {
    const erased = manifest.chats[chat]?.erased ?? [];
    for (const lines of excluded.words.length + marks.size > 0 ? roundsOf(messages).map(linesOf) : []) {
      const reason = chats.has(chat) ? "person" : reasonFor(lines);
      for (const message of lines) message.leftOut ??= reason;
    }
    for (const message of messages) {
      if (excluded.dates.some(({ from, until }) => message.at >= from && message.at <= until))
        message.leftOut ??= "date";
      else if (isWithin(erased, message.at)) message.leftOut ??= "erased";
    }
  };
}

/** `spans` are in order and do not overlap. */
function isWithin(spans: [number, number][], at: number): boolean {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const [from, until] = spans[middle] as [number, number];
    if (at < from) high = middle;
    else if (at > until) low = middle + 1;
    else return true;
  }
  return false;
}
