// Text from pages and models, made safe to pass on.

import { Parser } from "htmlparser2";
import { z } from "zod";
import { cut } from "../../text/cut.js";

/** The longest question or claim. */
export const LONGEST_QUESTION = 2_000;
/** Control characters, broken surrogates, and marks that reverse text or hide it. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "");
}

/** One line of at most `maxLength` characters, with no control characters. */
export function plainLine(text: string, maxLength: number): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length > maxLength ? `${cut(line, maxLength - 1)}…` : line;
}

/** The words of a scrap of HTML, such as a snippet with its matches marked. */
export function withoutTags(html: string, maxLength: number): string {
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
  parser.end(html.slice(0, maxLength * 10));
  return plainLine(text, maxLength);
}

/** A field of an outside service's JSON that may be missing or of any type. */
export const textOrEmpty = z.string().catch("");

/** A list from which the rows of another shape are dropped, so that one bad row does not lose the rest. */
export function rowsOf<Row>(shape: z.ZodType<Row>): z.ZodType<Row[]> {
  return z.array(z.unknown()).transform((rows) => rows.slice(0, 100).flatMap((row) => shape.safeParse(row).data ?? []));
}
