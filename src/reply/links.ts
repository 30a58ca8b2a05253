import { isInDictionary } from "../text/dictionary.js";
import { findLinks, isPlainlyALink } from "../text/links.js";
import { isSmallTalk } from "../voice/small-talk.js";

/** A phone finds an address right beside these, where the finder would not. */
const EDGES =
  /[\p{Extended_Pictographic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}。，！？]|\ufe0f/gu;
const SPELLED_OUT = /(?:[a-z]{2,9}:\/\/|\bwww\.\w)\S*(?<![.,;:!?)\]"'’”])/gi;

/** A test for a bubble that holds a link which the prompt did not. The bare site of one that it held may be named. */
export function newLinkTest(shownTexts: string[]): (bubble: string) => boolean {
  return (bubble) => {
    const links = addressesIn(bubble);
    const shown = links.length > 0 ? shownTexts.flatMap(addressesIn) : [];
    return links.some((link) => !shown.some((one) => one === link || one.split("/")[0] === link));
  };
}

/** Without the scheme, "www." or a closing slash. An email address counts as its domain. */
function addressesIn(text: string): string[] {
  const spaced = text.replace(EDGES, " ");
  const bare = findLinks(spaced.replace(SPELLED_OUT, " ").replace(/@|:(?!\d)/g, " ")).map(({ raw }) => raw);
  return [...(spaced.match(SPELLED_OUT) ?? []), ...bare.filter((raw) => isPlainlyALink(raw) || !lacksASpace(raw))].map(
    (link) => link.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/gi, "").replace(/^[^/]+/, (host) => host.toLowerCase()),
  );
}

/** "so good.it was" and "lol.im dead" are two words each. */
function lacksASpace(raw: string): boolean {
  const [first = "", last = "", more] = raw.toLowerCase().split(".");
  return !more && isSmallTalk(last) && (isSmallTalk(first) || isInDictionary(first));
}
