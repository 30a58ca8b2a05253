import type { z } from "zod";
import { LONGEST_ENTRY } from "./archive.js";
import { detached } from "./collector.js";
import { damaged, problem, tooLong } from "./problems.js";
import { type Source, textOf } from "./source.js";

/** The most characters outside the lists of messages: names, members, contacts. */
const LONGEST_OUTLINE = 20_000_000;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/**
 * Streams the entries of every list called "messages", and returns the rest of the document, in which each such list
 * holds just its number. This only finds where to cut, and JSON.parse does the rest: a streaming parser is several
 * times slower.
 */
export async function readJson(source: Source, onEntry: (entry: unknown, list: number) => void): Promise<unknown> {
  const outline: string[] = [];
  let outlineLength = 0;
  let outlineEnd = "";
  let entries = "";
  let list = -1;
  /** How deep we are in a list of messages. Zero outside one. */
  let depth = 0;
  let inString = false;
  let escaped = false;

  function addToOutline(text: string): void {
    outline.push(detached(text));
    outlineLength += text.length;
    outlineEnd = (outlineEnd + text).slice(-100);
    if (outlineLength <= LONGEST_OUTLINE) return;
    const limit = LONGEST_OUTLINE.toLocaleString("en");
    throw problem(source.name, `has more than ${limit} characters that are not messages. Export only the chats.`);
  }

  function emit(text: string): void {
    for (const entry of parse(source, `[${entries}${text}]`) as unknown[]) onEntry(entry, list);
    entries = "";
  }

  for await (const text of textOf(source)) {
    let start = 0;
    let lastComma = -1;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (inString) {
        if (escaped) escaped = false;
        else if (code === BACKSLASH) escaped = true;
        else if (code === QUOTE) inString = false;
      } else if (code === QUOTE) inString = true;
      else if (depth === 0) {
        if (code !== OPEN_LIST) continue;
        addToOutline(text.slice(start, index));
        start = index;
        if (!/"messages"\s*:\s*$/.test(outlineEnd)) continue;
        addToOutline(`[${++list}]`);
        [start, depth] = [index + 1, 1];
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) depth++;
      else if (code === COMMA && depth === 1) lastComma = index;
      else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --depth === 0) {
        emit(text.slice(start, index));
        [start, lastComma] = [index + 1, -1];
      }
    }
    if (lastComma >= 0) {
      emit(text.slice(start, lastComma));
      start = lastComma + 1;
    }
    if (depth === 0) addToOutline(text.slice(start));
    else entries += text.slice(start);
    if (entries.length > LONGEST_ENTRY) throw tooLong(source.name, "an entry");
  }
  if (depth > 0) throw damaged(source.name, "it stops in the middle of the messages");
  return parse(source, outline.join(""));
}

function parse(source: Source, json: string): unknown {
  // Some releases of Telegram wrote \x01 for \u0001.
  const repaired = json.includes("\\x") ? json.replace(/\\[\\x]/g, (mark) => (mark === "\\x" ? "\\u00" : mark)) : json;
  try {
    return JSON.parse(repaired);
  } catch {
    // The parser's own message would quote private text.
    throw damaged(source.name, "it is not valid JSON");
  }
}

export function validated<Shape>(source: Source, schema: z.ZodType<Shape>, value: unknown): Shape {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".") || "an entry";
  throw problem(source.name, `is not laid out as its app writes it: ${field} is wrong. Export it again as JSON.`);
}
