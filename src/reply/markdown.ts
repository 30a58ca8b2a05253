// No app shows a text's Markdown, so it is taken out. What only looks like it stays: 2*3*4, >:( and ¯\_(ツ)_/¯.
import { Lexer, type Token } from "marked";
import { cut } from "../text/cut.js";

/** Longer than any reply that is sent, and short enough for the parser to be quick on any input. */
const LONGEST_LINE = 2_000;
const ONLY_MARKUP = /^\s*(?:(?:```|~~~)[\w+-]*|(?:[-*_=] ?){3,}|\|?(?:\s*:?-+:?\s*\|)+\s*:?-+:?\s*\|?)\s*$/;
const LINE_START = /^\s*(?:(?:#{1,6}|>+|[-*+•])\s+(?:\[[ xX]\]\s+)?)+(?=\S)/;
const REFERENCE = /^\s*\[([^\]]+)\]:\s+<?(https?:[^\s>]+).*$/gm;
const TAG = /^<\/?(?:a|b|i|u|s|p|em|strong|br|code|span|del|sub|sup|ul|ol|li|h\d)\b[^>]*>$/i;

export function withoutMarkdown(text: string): string {
  const links = new Map([...text.matchAll(REFERENCE)].map(([, label = "", url]) => [label.toLowerCase(), url]));
  return (
    text
      .replace(REFERENCE, "")
      // What a parser of single lines leaves: bold over two lines or inside a word, escaped stars, a heading's end.
      .replace(/(?<![\w*])\*\*(?=[^\s*])([^*]{1,600})(?<=\S)\*\*|\*\*(\p{L}{2,})\*\*|^\*\*(?=\p{L}[^*]*$)/gmu, "$1$2")
      .replaceAll("\\*", "*")
      .replace(/^(#{1,6} .*?) +#+$/gm, "$1")
      .replace(/\[([^[\]\n]+)\]\[([^[\]\n]*)\]/g, (whole, words: string, label: string) => {
        const url = links.get((label || words).toLowerCase());
        return url ? `[${words}](${url})` : whole;
      })
      .split("\n")
      .map((line) => plainLine(cut(line, LONGEST_LINE)))
      .join("\n")
  );
}

function plainLine(line: string): string {
  if (ONLY_MARKUP.test(line)) return "";
  const cells = /^\s*\|(.*\|.*)\|\s*$/.exec(line)?.[1]?.split("|");
  const words = cells ? cells.map((cell) => cell.trim()).join(", ") : line.replace(LINE_START, "");
  return /[*_`~[<]/.test(words) ? wordsOf(Lexer.lexInline(words, { gfm: true })) : words;
}

function wordsOf(tokens: Token[]): string {
  return tokens.reduce((before, token) => before + wordsOfOne(token, before), "");
}

function wordsOfOne(token: Token, before: string): string {
  switch (token.type) {
    case "strong":
    case "em":
    case "del": {
      const isInsideWord = /[a-z\d\\]$/i.test(before);
      const isFace = !/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(token.text);
      return isInsideWord || isFace || /^~[^~]/.test(token.raw) ? token.raw : wordsOf(token.tokens ?? []);
    }
    case "codespan":
      return token.raw.replace(/^`+ ?| ?`+$/g, "");
    case "link":
    case "image": {
      if (!/^!?\[/.test(token.raw)) return token.raw.replace(/^<(.*)>$/, "$1");
      const words = wordsOf(token.tokens ?? []);
      const url = (token.type === "link" ? /^(?:https?:\/\/|(?:[\w-]+\.)+[a-z]{2,}(?:\/|$))/i : /^https?:/i).test(
        token.href,
      )
        ? token.href
        : "";
      if (token.type === "image") return url;
      return url.includes(words) ? url : `${words} ${url}`.trim();
    }
    case "html":
      return TAG.test(token.raw) ? (/^<br/i.test(token.raw) ? "\n" : "") : token.raw;
    default:
      return token.raw;
  }
}
