import { readFileSync, statSync } from "node:fs";
import { UserError } from "../../../errors.js";
import { explainFileError } from "../read/problems.js";

export interface Contact {
  /** The full name first, then its parts and any nicknames. */
  names: string[];
  /** Numbers and email addresses. */
  handles: string[];
}

/** An address book with a photo on every card stays well under this. */
const LARGEST_FILE = 200 * 1024 * 1024;
const PROPERTY = /^(?:[\w-]+\.)?([\w-]+)((?:;(?:"[^"]*"|[^":;])*)*):(.*)$/;
const NAME_PROPERTIES = /^(?:FN|NICKNAME|X-(?:NICKNAME|MAIDENNAME|PHONETIC-\w+-NAME|ABRELATEDNAMES|SPOUSE))$/;

/** Reads the names and handles in a vCard file of version 2.1, 3.0 or 4.0. */
export function readContacts(path: string): Contact[] {
  const contacts: Contact[] = [];
  let card: Contact | undefined;
  for (const line of unfoldedLines(readBytes(path))) {
    const [, property = "", parameters = "", raw = ""] = PROPERTY.exec(line.trim()) ?? [];
    const name = property.toUpperCase();
    const value = (): string => decode(raw, parameters, path);
    if (name === "BEGIN" && /^vcard$/i.test(raw.trim())) {
      card = { names: [], handles: [] };
      contacts.push(card);
    } else if (name === "END") card = undefined;
    else if (name === "TEL" || name === "EMAIL") card?.handles.push(value().replace(/^(?:tel|mailto):|;.*/gi, ""));
    else if (name === "FN") card?.names.unshift(unescaped(value()));
    else if (NAME_PROPERTIES.test(name)) card?.names.push(...splitAt(",", value()).map(unescaped));
    else if (name === "N") {
      const [family = "", given = "", middle = ""] = splitAt(";", value()).map(unescaped);
      card?.names.push(`${given} ${family}`, `${family} ${given}`, middle);
    } else if (name === "X-ANDROID-CUSTOM" && raw.includes("/nickname;")) card?.names.push(value().split(";")[1] ?? "");
  }
  if (contacts.length === 0) {
    throw new UserError(`${path} has no contacts in it. --contacts takes a vCard (.vcf) file, saved as UTF-8.`);
  }
  const tidy = (all: string[]): string[] => [...new Set(all.map((one) => one.trim()).filter(Boolean))];
  return contacts.map(({ names, handles }) => ({ names: tidy(names), handles: tidy(handles) }));
}

/** One character a byte, since a line may be folded inside a character and each property can name its own charset. */
function readBytes(path: string): string {
  try {
    if (statSync(path).size > LARGEST_FILE) throw new UserError(`${path} is over 200 MB. Export it without photos.`);
    return readFileSync(path, "latin1").replaceAll("\xEF\xBB\xBF", "");
  } catch (error) {
    throw explainFileError(path, error);
  }
}

function unfoldedLines(text: string): string[] {
  const lines: string[] = [];
  let isQuoted = false;
  let pieces: string[] = [];
  for (const line of text.split(/\r*\n|\r/)) {
    const last = pieces.at(-1)?.trimEnd();
    if (isQuoted && last?.endsWith("=") && !/^END:VCARD/i.test(line)) pieces.splice(-1, 1, last.slice(0, -1), line);
    else if (/^[ \t]/.test(line) && last && !/^\s+(?:BEGIN|END|VERSION|FN|N|NICKNAME|TEL|EMAIL)[:;]/.test(line)) {
      pieces.push(line.slice(1));
    } else if (line) {
      lines.push(pieces.join(""));
      pieces = [line];
      isQuoted = /^[^:]*QUOTED-PRINTABLE/i.test(line);
    }
  }
  return [...lines, pieces.join("")];
}

function decode(raw: string, parameters: string, path: string): string {
  const bytes = /QUOTED-PRINTABLE/i.test(parameters)
    ? raw.replace(/=([\da-f]{2})|=$/gi, (_whole, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : ""))
    : raw;
  const charset = /CHARSET="?([\w-]+)/i.exec(parameters)?.[1] ?? "UTF-8";
  try {
    return new TextDecoder(charset, { fatal: true }).decode(Buffer.from(bytes, "latin1"));
  } catch {
    throw new UserError(`${path} has a name that is not valid ${charset} text. Export it again, or save it as UTF-8.`);
  }
}

function splitAt(separator: string, value: string): string[] {
  return value.split(new RegExp(`(?<!\\\\)${separator}`));
}

function unescaped(value: string): string {
  return value.replace(/\\(.)/g, (_whole, character: string) => (/n/i.test(character) ? " " : character));
}
