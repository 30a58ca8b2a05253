import { Tokenizer } from "htmlparser2";
import { LONGEST_ENTRY } from "./archive.js";
import { damaged, tooLong } from "./problems.js";
import { type Source, textOf } from "./source.js";

export type Attributes = Record<string, string | undefined>;

interface XmlListener {
  /** The attributes to keep. All others are passed over, however long they are. */
  wanted: Set<string>;
  open(element: string, attributes: Attributes): void;
  close(element: string): void;
}

/** A name that straddles two pieces of the file is found in this much of the earlier one. */
const LONGEST_NAME = 256;
const DEEPEST = 100;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Walks a file's elements. It uses the bare tokenizer, because a parser would gather each attachment in memory. */
export async function readXml(source: Source, listener: XmlListener): Promise<void> {
  let window = "";
  let windowStart = 0;
  const slice = (start: number, end: number) => window.slice(Math.max(start - windowStart, 0), end - windowStart);
  const openElements: string[] = [];
  let attributes: Attributes = {};
  let attribute: string | undefined;
  let value = "";
  let elements = 0;

  const open = () => listener.open(openElements.at(-1) as string, attributes);
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        if (openElements.push(slice(start, end)) > DEEPEST) throw damaged(source.name, "its elements are never closed");
        attributes = {};
        elements++;
      },
      onattribname(start, end) {
        const name = slice(start, end);
        // A lost quote or bracket turns what follows it into names like these.
        if (/["'<]/.test(name)) throw damaged(source.name, `element ${elements} is not well-formed`);
        attribute = listener.wanted.has(name) ? name : undefined;
        value = "";
      },
      onattribdata(start, end) {
        if (attribute) value += slice(start, end);
        if (value.length > LONGEST_ENTRY) throw tooLong(source.name, "a message");
      },
      onattribend() {
        if (attribute) attributes[attribute] = decodeEntities(value);
      },
      onopentagend: open,
      onselfclosingtag() {
        open();
        listener.close(openElements.pop() as string);
      },
      onclosetag(start, end) {
        const name = slice(start, end);
        if (openElements.pop() !== name) throw damaged(source.name, `</${name}> closes the wrong element`);
        listener.close(name);
      },
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );

  for await (const text of textOf(source)) {
    const kept = window.slice(-LONGEST_NAME);
    windowStart += window.length - kept.length;
    window = kept + text;
    tokenizer.write(text);
  }
  if (openElements.length > 0 || elements === 0) throw damaged(source.name, "it stops before its closing tag");
}

/** Android writes an emoji as two surrogate references. XML forbids that, so libraries drop or replace them. */
function decodeEntities(value: string): string {
  if (!value.includes("&")) return value;
  return value.replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(amp|lt|gt|quot|apos));/gi, (whole, decimal, hex, name) => {
    if (name) return ENTITIES[name] ?? whole;
    const code = decimal ? Number(decimal) : Number.parseInt(hex, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}
