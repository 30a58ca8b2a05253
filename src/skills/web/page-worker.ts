// Runs in a worker thread: see page.ts.

import { Readability } from "@mozilla/readability";
import { decodeBuffer } from "encoding-sniffer";
import { convert, type HtmlToTextOptions } from "html-to-text";
import { parseHTML } from "linkedom";
import { cut } from "../../text/cut.js";
import { plainLine, printable } from "./text.js";

export interface PageTask {
  bytes: Uint8Array;
  contentType: string;
}

export type PageResult = { title: string; text: string } | "needs scripts" | "has no text";

const MAX_CHARACTERS = 400_000;
/** Finding the article in a larger page takes seconds. */
const LARGEST_ARTICLE_HTML = 1_000_000;
/** A headline and a byline, which are not counted as part of the article. */
const HEADING_LINES = 2;
/** A page with less text than this may be an empty shell that scripts would fill. */
const SHELL_CHARACTERS = 200;

const UNSEEN = ["script", "style", "noscript", "template", "title", "svg", "iframe", "img", "hr", "nav", "select"];
const HIDDEN = ["[hidden]", '[style*="display:none"]', '[style*="display: none"]', "sup.reference"];
const AS_TEXT: HtmlToTextOptions = {
  wordwrap: false,
  formatters: {
    cell(element, walk, builder) {
      walk(element.children, builder);
      builder.addInline(" ");
    },
  },
  selectors: [
    ...[...UNSEEN, ...HIDDEN].map((selector) => ({ selector, format: "skip" })),
    ...["h1", "h2", "h3", "h4", "h5", "h6", "tr", "li", "ul", "ol", "dt", "dd", "blockquote"].map((selector) => ({
      selector,
      format: "block",
    })),
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
    { selector: "a", format: "inline" },
  ],
};

export default function readInThread({ bytes, contentType }: PageTask): PageResult {
  const transportLayerEncodingLabel = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const source = decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel, defaultEncoding: "utf-8" });
  if (contentType && !/html|xml/i.test(contentType)) return page("", linesOf(source));

  const { document } = parseHTML(source);
  const title = document.querySelector("title")?.textContent ?? "";
  const whole = linesOf(convert(source, AS_TEXT));
  const text = whole.join(" ");
  if (text.length < SHELL_CHARACTERS && document.querySelector("script")) {
    const warning = document.querySelector("noscript")?.textContent ?? "";
    if (text.length < 20 || /javascript|\bloading\b/i.test(text + warning)) return "needs scripts";
  }
  // The text starts at the article. What stood above it goes last, but is kept: a date is often in a banner.
  const [opening = ""] = source.length < LARGEST_ARTICLE_HTML ? articleLines(document) : [];
  const start = Math.max(0, whole.indexOf(opening) - HEADING_LINES);
  return page(title, [...whole.slice(start), ...whole.slice(0, start)]);
}

function articleLines(document: ConstructorParameters<typeof Readability>[0]): string[] {
  try {
    return linesOf(convert(new Readability(document).parse()?.content ?? "", AS_TEXT));
  } catch {
    // It gives up on a page without a body, which is then read in its own order.
    return [];
  }
}

function linesOf(text: string): string[] {
  const lines = printable(text).split("\n");
  return lines.map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
}

function page(title: string, lines: string[]): PageResult {
  const text = printable(cut(lines.join("\n"), MAX_CHARACTERS));
  return text ? { title: plainLine(title, 200), text } : "has no text";
}
