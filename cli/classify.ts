import { once } from "node:events";
import { classifyToday } from "../src/life/asks-of-day.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { loadSettings } from "../src/settings/settings.js";

/** Only a line feed ends a line. Node's readline also ends one at a lone CR, which would put the answers out of step. */
async function* inputLines(): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines: string[] = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished) yield unfinished;
}

/** `understudy classify`: one line of label and odds for each line of standard input. */
export async function classify(): Promise<void> {
  const onChange = (problem?: string): void => void (problem && console.error(`Going by English alone. ${problem}`));
  const encoder = new Encoder(loadSettings(), { onChange });
  for await (const line of inputLines()) {
    const { label, odds } = await classifyToday(encoder, line);
    if (!process.stdout.write(`${label}\t${odds.toFixed(2)}\n`)) await once(process.stdout, "drain");
  }
  encoder.close();
}
