// How a tuned model must be prompted. `understudy train` writes it at the very start of the file.
import { closeSync, openSync, readSync } from "node:fs";
import { z } from "zod";
import { parseJson } from "../structured.js";

const KEY = "understudy.manner";
const shape = z.object({ style: z.enum(["prompted", "tuned"]), historyTokens: z.int().min(50) });
export type Manner = z.infer<typeof shape>;

/** Nothing for anybody else's model, or for a file that cannot be read: loading it says what is wrong. */
export function readManner(path: string): Manner | undefined {
  const start = Buffer.alloc(1024);
  try {
    const file = openSync(path, "r");
    try {
      readSync(file, start);
    } finally {
      closeSync(file);
    }
    if (!start.includes(KEY)) return undefined;
    // After a key come its value's type, in 4 bytes, and its length, in 8.
    const at = start.indexOf(KEY) + KEY.length + 4;
    return parseJson(shape, start.toString("utf8", at + 8, at + 8 + start.readUInt32LE(at)));
  } catch {
    return undefined;
  }
}
