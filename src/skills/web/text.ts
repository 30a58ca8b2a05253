// Text from pages and models, made safe to pass on.

import { Parser } from "htmlparser2";
import { z } from "zod";
import { cut } from "../../text/cut.js";

/** The longest question or claim. */
export const LONGEST_QUESTION = 2_000;
/** Control characters, broken surrogates, and marks that turn text around or hide it. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "");
}

/** One line of at most `most` characters, which can move no terminal's cursor. */
export function plainLine(text: string, most: number): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length > most ? `${cut(line, most - 1)}…` : line;
}

/** The words of a scrap of HTML, such as a snippet with its matches marked. */
export function withoutTags(html: string, most: number): string {
  let text = "";
  let isCode = false;
  const parser = new Parser({
    onopentagname(name) {
      isCode = name === "script" || name === "style";
      if (/^(p|br|div|li|td)$/.test(name)) text += " ";
    },
    onclosetag() {
      isCode = false;
    },
    ontext(words) {
      if (!isCode) text += words;
    },
  });
  parser.end(html.slice(0, most * 10));
  return plainLine(text, most);
}

/** A list from which the rows of another shape are dropped, so that one bad row does not lose the rest. */
export function rowsOf<Row>(shape: z.ZodType<Row>): z.ZodType<Row[]> {
  return z.array(z.unknown()).transform((rows) => rows.slice(0, 100).flatMap((row) => shape.safeParse(row).data ?? []));
}
