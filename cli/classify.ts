import { once } from "node:events";
import { classifyToday } from "../src/life/asks-of-day.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { loadSettings } from "../src/settings/settings.js";
import { linesOf } from "../src/setup/lines.js";

/** `understudy classify`: one line of label and odds for each line of standard input. */
export async function classify(): Promise<void> {
  const onChange = (problem?: string): void => void (problem && console.error(`Going by English alone. ${problem}`));
  const encoder = new Encoder(loadSettings(), { onChange });
  for await (const line of linesOf(process.stdin)) {
    const { label, odds } = await classifyToday(encoder, line);
    if (!process.stdout.write(`${label}\t${odds.toFixed(2)}\n`)) await once(process.stdout, "drain");
  }
  encoder.close();
}
