import { wordMatcher } from "../protect/exclusions.js";
import { nameScrubber, piecesOf } from "../protect/names.js";
import type { Reason } from "../protect/screen.js";
import type { Manifest } from "./manifest.js";
import type { StagedExchange } from "./staging.js";

/**
 * The rules that depend on everything imported so far: names and exclusions. They are applied to old exchanges as well
 * as new ones at every write. Gives the exchange's two sides as they may be stored, or why it may not be.
 */
export function finalCheck(manifest: Manifest): (exchange: StagedExchange) => { friend: string; me: string } | Reason {
  const { excluded, seal } = manifest;
  const excludedChats = manifest.chatsWith(excluded.people);
  const hasExcludedWord = wordMatcher(excluded.words, seal);
  const names = nameScrubber(manifest.names, seal);
  /** A bubble that cannot lose its name goes, with all that are further from where the two turns meet. */
  const withoutNames = (bubbles: string[]): string[] => {
    const scrubbed = bubbles.map(names.scrub);
    const end = scrubbed.indexOf(undefined);
    return (end < 0 ? scrubbed : scrubbed.slice(0, end)).filter(Boolean) as string[];
  };

  return ({ chat, began, at, friend, me }) => {
    if (excludedChats.has(chat)) return "person";
    if (excluded.dates.some(({ from, until }) => at >= from && began <= until)) return "date";
    if (isWithin(manifest.chats[chat]?.withheld ?? [], at)) return "nearPrivate";
    const pieces = piecesOf(`${friend}\n${me}`);
    if (hasExcludedWord(pieces)) return "word";
    if (!names.mayName(pieces)) return { friend, me };
    const scrubbed = {
      friend: withoutNames(friend.split("\n").reverse()).reverse().join("\n"),
      me: withoutNames(me.split("\n")).join("\n"),
    };
    return scrubbed.friend && scrubbed.me ? scrubbed : "name";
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
