// Finding the links in a text, as a phone would.
import { createRequire } from "node:module";
import LinkifyIt from "linkify-it";

let finder: LinkifyIt | undefined;

/** All that a phone might make a link of. Most texts have no dot inside a word, and never build the finder. */
export function findLinks(text: string): { schema: string; raw: string; index: number; lastIndex: number }[] {
  if (!/\S\.\S|:\/\//.test(text)) return [];
  finder ??= new LinkifyIt({ fuzzyEmail: false, fuzzyIP: true }).tlds(createRequire(import.meta.url)("tlds"));
  return finder.match(text) ?? [];
}

/** Whether a link with no scheme was surely meant as one. "went home.it was late" holds none, though .it is Italy. */
export function isPlainlyALink(raw: string): boolean {
  return /^www\.|\/|\.(com|org|net|edu|gov|info|(co|org|ac|gov|com)\.\w\w)$/i.test(raw);
}
