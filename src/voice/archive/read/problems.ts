import { tmpdir } from "node:os";
import { isDiskFull, namingFullDisk, UserError } from "../../../errors.js";
import { cut } from "../../../text/cut.js";
import { LONGEST_ENTRY } from "./archive.js";

/** Text from an archive, made safe for one line of a terminal. */
export function printable(text: string, longest = 60): string {
  const line = text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, " ");
  return line.length > longest ? `${cut(line, longest - 1)}…` : line;
}

/** Indented lines, for the end of a message. */
export function shortList(lines: string[], most: number): string {
  const shown = lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
  return shown.map((line) => `\n  ${line}`).join("");
}

/** `cause` finishes a sentence that starts with the file's name. */
export function problem(file: string, cause: string): UserError {
  return new UserError(`${printable(file, 500)} ${cause}`);
}

export function damaged(file: string, detail: string): UserError {
  return problem(file, `is cut short or damaged (${printable(detail, 200)}). Export or copy it again.`);
}

export function tooLong(file: string, what: string): UserError {
  const limit = LONGEST_ENTRY.toLocaleString("en");
  return problem(file, `has ${what} of more than ${limit} characters, which is the limit. Remove it and try again.`);
}

/** Puts the system's refusal to open a file into words. Any other error is returned as it is. */
export function explainFileError(path: string, error: unknown): unknown {
  const { code, path: refused = path } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return problem(refused, "does not exist. Check the path.");
  if (isDiskFull(error)) {
    const fix = `Reading ${printable(path, 500)} needs room there. Free some, or set TMPDIR to a larger disk.`;
    return namingFullDisk(error, tmpdir(), fix);
  }
  if (code !== "EPERM" && code !== "EACCES") return error;
  return problem(
    refused,
    "cannot be read: permission denied. Check the file's permissions. On a Mac, Messages and iPhone backups also " +
      "need Full Disk Access: give it to the app that runs this command (Terminal, or your editor) in System " +
      "Settings > Privacy & Security, then restart that app. sudo does not help.",
  );
}
