// Reads and edits `.env`, leaving every line that is not being set as it was.
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { UserError } from "../errors.js";

export type Environment = Record<string, string | undefined>;

export const ENV_FILE = ".env";

export function readEnvFile(): string {
  if (!existsSync(ENV_FILE)) return "";
  makePrivate(ENV_FILE);
  const bytes = readFileSync(ENV_FILE);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${ENV_FILE} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

/** It holds keys, and an editor saves it for all to read. Somebody else's file, or a read-only mount, is theirs to see to. */
function makePrivate(path: string): void {
  const stats = statSync(path);
  if (!stats.isFile() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) === 0) return;
  try {
    chmodSync(path, stats.mode & 0o700);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EROFS") throw error;
  }
}

/** An unquoted `#` starts a comment, which would quietly turn the password `a#long` into `a`. */
export function parseEnvFile(text: string, overriding: Environment): Record<string, string> {
  const values = parse(text);
  for (const [, name = "", start] of text.matchAll(
    /^[ \t]*(?:export[ \t]+)?(\w*(?:KEY|TOKEN|PASSWORD|SECRET|_URL))[ \t]*=[ \t]*([^\s'"`#][^#\r\n]*(?<!\s)|(?=#\S))#/gm,
  )) {
    if (values[name] !== start || overriding[name] !== undefined) continue;
    throw new UserError(
      `${name} in ${ENV_FILE} has a #, where its value would be cut off. Put the value in single quotes.`,
    );
  }
  return values;
}

export function withValues(text: string, values: Record<string, string>): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  let edited = text;
  for (const [name, value] of Object.entries(values)) {
    const line = `${name}=${quoted(name, value)}`;
    // A quoted value may run over several lines. What follows it on its line, such as a comment, stays.
    const old = new RegExp(
      `^([ \\t]*(?:export[ \\t]+)?)${name}[ \\t]*=(?:[ \\t]*(?:'[^']*'|"[^"]*"|[^#\\r\\n]*[^#\\s]))?`,
      "gm",
    );
    if (old.test(edited)) edited = edited.replace(old, (_, start) => start + line);
    else edited += (edited === "" || edited.endsWith("\n") ? "" : newline) + line + newline;
  }
  const [meant, got] = [{ ...parse(text), ...values }, parse(edited)];
  const spoiled = Object.keys({ ...meant, ...got }).find((name) => meant[name] !== got[name]);
  if (spoiled)
    throw new UserError(
      `${ENV_FILE} cannot be edited safely around ${spoiled}. Check its quotes, or edit it yourself.`,
    );
  return edited;
}

/** dotenv has no escapes, so the value goes in whichever quotes give it back unchanged. Single ones also stop Docker's `$`. */
function quoted(name: string, value: string): string {
  if (/^[\w+./:@,-]*$/.test(value)) return value;
  const forms = ["'", '"', "`"].filter((quote) => !value.includes(quote)).map((quote) => quote + value + quote);
  const form = forms.find((one) => parse(`A=${one}\nB=${one}`).A === value);
  if (!form || /\p{Cc}/u.test(value)) {
    throw new UserError(
      `${name} holds a line break or a mix of quotes that ${ENV_FILE} cannot. Set it in the environment.`,
    );
  }
  return form;
}
