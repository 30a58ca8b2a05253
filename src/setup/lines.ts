import type { Readable } from "node:stream";

/** Only a line feed ends a line. Node's readline also ends one at a lone CR, and reads a thousand lines ahead. */
export async function* linesOf(stream: Readable): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const lines: string[] = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
