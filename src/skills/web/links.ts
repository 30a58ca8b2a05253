// Finding the links that a friend typed, and taking out those that a model or a page wrote.
import { createRequire } from "node:module";
import LinkifyIt from "linkify-it";
import { plainLine } from "./text.js";

const finder = new LinkifyIt({ fuzzyEmail: false, fuzzyIP: true }).tlds(createRequire(import.meta.url)("tlds"));

/** The web links in what a friend typed. "went home.it was late" holds none, though .it is Italy. */
export function linksIn(text: string): string[] {
  const links = (finder.match(text) ?? []).flatMap(({ schema, raw }) => {
    if (/^https?:$/.test(schema)) return [raw];
    return !schema && /^www\.|\/|\.(com|org|net|edu|gov|info|(co|org|ac|gov|com)\.\w\w)$/i.test(raw)
      ? [`https://${raw}`]
      : [];
  });
  return [...new Set(links.filter((link) => URL.canParse(link)).map((link) => new URL(link).href))];
}

/** One line with nothing left that a phone would make a link of: only code adds links. */
export function withoutLinks(text: string, maxLength: number): string {
  const line = plainLine(text, maxLength)
    .replace(/\[([^\]]*)\]\([^)\s]*\)/g, "$1")
    .replace(/(?:[a-z]+:\/\/|\bwww\.|[\p{L}\d.-]+\.\p{L}{2,}\/)\S*(?<![.,;:!?)])/giu, " ");
  const rest = (finder.match(line) ?? []).reduceRight(
    (kept, link) => `${kept.slice(0, link.index)} ${kept.slice(link.lastIndex)}`,
    line,
  );
  return plainLine(rest.replace(/\(\s*\)/g, " "), maxLength).replace(/ ([.,])(?= |$)/g, "$1");
}
