// Finding the links that a friend typed, and taking out those that a model or a page wrote.
import { findLinks, isPlainlyALink } from "../../text/links.js";
import { plainLine } from "./text.js";

/** The web links in what a friend typed. */
export function linksIn(text: string): string[] {
  const links = findLinks(text).flatMap(({ schema, raw }) => {
    if (/^https?:$/.test(schema)) return [raw];
    return !schema && isPlainlyALink(raw) ? [`https://${raw}`] : [];
  });
  return [...new Set(links.filter((link) => URL.canParse(link)).map((link) => new URL(link).href))];
}

/** One line with nothing left that a phone would make a link of: only code adds links. */
export function withoutLinks(text: string, maxLength: number): string {
  const line = plainLine(text, maxLength)
    .replace(/\[([^\]]*)\]\([^)\s]*\)/g, "$1")
    .replace(/(?:[a-z]+:\/\/|\bwww\.|[\p{L}\d.-]+\.\p{L}{2,}\/)\S*(?<![.,;:!?)])/giu, " ");
  const rest = findLinks(line).reduceRight(
    (kept, link) => `${kept.slice(0, link.index)} ${kept.slice(link.lastIndex)}`,
    line,
  );
  return plainLine(rest.replace(/\(\s*\)/g, " "), maxLength).replace(/ ([.,])(?= |$)/g, "$1");
}
