import type { ChatRequest } from "../models/ports.js";
import { isInDictionary } from "../text/dictionary.js";
import { findLinks, isPlainlyALink } from "../text/links.js";

/** A test for a bubble that holds a link which the prompt did not. The bare site of one that it held may be named. */
export function newLinkTest({ messages }: ChatRequest): (bubble: string) => boolean {
  return (bubble) => {
    const links = addressesIn(bubble);
    const shown = links.length > 0 ? messages.flatMap(({ content }) => addressesIn(content)) : [];
    return links.some((link) => !shown.some((one) => one === link || one.split("/")[0] === link));
  };
}

/** Without the scheme, "www." or a closing slash. An address that the finder will not take, a phone still may. */
function addressesIn(text: string): string[] {
  const spelledOut = /(?:[a-z]{2,9}:\/\/|\bwww\.\w)\S*(?<![.,;:!?)\]"'’”])/gi;
  const others = findLinks(text.replace(spelledOut, " ")).map(({ raw }) => raw);
  return [...(text.match(spelledOut) ?? []), ...others.filter((raw) => isPlainlyALink(raw) || !endsInAWord(raw))].map(
    (link) => link.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/gi, "").replace(/^[^/]+/, (host) => host.toLowerCase()),
  );
}

/** "so good.love it" only lacks a space. */
function endsInAWord(raw: string): boolean {
  return isInDictionary(raw.slice(raw.lastIndexOf(".") + 1).toLowerCase());
}
