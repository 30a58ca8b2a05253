// Reads and edits `.env`, leaving every line that is not being set as it was.
import { existsSync, readFileSync } from "node:fs";
import { parse } from "dotenv";
import { UserError } from "../errors.js";

export type Environment = Record<string, string | undefined>;

export const ENV_FILE = ".env";

export function readEnvFile(): string {
  if (!existsSync(ENV_FILE)) return "";
  const bytes = readFileSync(ENV_FILE);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${ENV_FILE} is not UTF-8 text. Save it again as UTF-8.`);
  }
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
