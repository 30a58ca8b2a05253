// A backup is gzipped JSON, one record a line: a header, the persona's files in pieces, each table with its rows, and an
// end mark. Lines keep memory flat, and gzip's checksum shows any damage.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { describeError, UserError } from "../../errors.js";
import { linesOf } from "../lines.js";

export const FORMAT = { format: "understudy-backup", version: 1 } as const;

const bytes = z.string().transform((text): Buffer => Buffer.from(text, "base64"));
const value = z.union([z.string(), z.number(), z.null(), z.object({ bytes }).transform((blob) => blob.bytes)]);

const versioned = z.object({ format: z.literal(FORMAT.format), version: z.number() });
const header = z.object({ takenAt: z.number(), migrations: z.array(z.string()) });
const record = z.union([
  z.object({ row: z.array(value) }),
  z.object({ file: z.string(), bytes }),
  z.object({ table: z.string(), columns: z.array(z.string()), lastId: z.number().int().nonnegative() }),
  z.object({ end: z.literal(true) }),
]);

export type Header = z.infer<typeof header>;
export type BackupRecord = z.output<typeof record>;

export function toLine(entry: (typeof FORMAT & Header) | BackupRecord): string {
  const blob = (cell: unknown) => (Buffer.isBuffer(cell) ? { bytes: cell.toString("base64") } : cell);
  if ("row" in entry) return `${JSON.stringify({ row: entry.row.map(blob) })}\n`;
  return `${JSON.stringify("file" in entry ? { ...entry, bytes: entry.bytes.toString("base64") } : entry)}\n`;
}

export async function readHeader(path: string): Promise<Header> {
  let first: unknown;
  try {
    for await (const line of unzippedLines(path)) {
      first = JSON.parse(line);
      break;
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall)
      throw new UserError(`${path} cannot be read: ${describeError(error)}.`);
  }
  const version = versioned.safeParse(first).data?.version;
  if (version && version > FORMAT.version) {
    throw new UserError(`${path} was written by a newer Understudy (format ${version}). Upgrade this one.`);
  }
  const parsed = header.safeParse(first).data;
  if (!version || !parsed)
    throw new UserError(`${path} is damaged, or is not a file made by \`npx understudy backup\`.`);
  return parsed;
}

/** All that follows the header. Damage may show only at the very end, so nothing read is to be trusted before then. */
export async function* readRecords(path: string): AsyncGenerator<BackupRecord> {
  const damaged = new UserError(`${path} is damaged or cut short. Use another backup.`);
  let count = 0;
  let last: BackupRecord | undefined;
  try {
    for await (const line of unzippedLines(path)) {
      if (count++ === 0) continue;
      last = record.parse(JSON.parse(line));
      yield last;
    }
  } catch {
    throw damaged;
  }
  if (!last || !("end" in last)) throw damaged;
}

function unzippedLines(path: string): AsyncGenerator<string> {
  // An error reaches the reader through the last stream.
  return linesOf(pipeline(createReadStream(path), createGunzip(), () => {}));
}
