import { createReadStream } from "node:fs";
import { problem } from "./problems.js";

/** A file on disk or in a zip. */
export interface Source {
  /** What errors call it. */
  name: string;
  size: number;
  bytes(): AsyncIterable<Buffer>;
}

/** How much of a file's start is looked at to tell its format. */
const HEAD_BYTES = 64 * 1024;

export function fileSource(path: string, size: number): Source {
  return { name: path, size, bytes: () => createReadStream(path) };
}

/** The same sources, reporting what fraction of their bytes has been read. */
export function withProgress(sources: Source[], onProgress: (fraction: number) => void): Source[] {
  const total = sources.reduce((sum, source) => sum + source.size, 0);
  let done = 0;
  return sources.map((source) => ({
    ...source,
    async *bytes() {
      for await (const chunk of source.bytes()) {
        yield chunk;
        done += chunk.length;
        onProgress(Math.min(done / total, 1));
      }
    },
  }));
}

/** The start of a file, to recognise it by. It may be binary, so bad bytes are let through here and only here. */
export async function headOf(source: Pick<Source, "bytes">): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of source.bytes()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= HEAD_BYTES || chunk.includes(0)) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(0, HEAD_BYTES));
}

/** A file's text, piece by piece, without its byte order mark. */
export async function* textOf(source: Source): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of source.bytes()) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    const fix = 'Save it as UTF-8 (in a spreadsheet, "CSV UTF-8"), or export it again.';
    throw problem(source.name, `is not valid UTF-8 text. ${fix}`);
  }
}
