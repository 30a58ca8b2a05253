// How a tuned model must be prompted. `understudy train` writes it at the very start of the file.
import { z } from "zod";
import { parseJson } from "../structured.js";
import { readHeader } from "./header.js";

const KEY = "understudy.manner";
const shape = z.object({ style: z.enum(["prompted", "tuned"]), historyTokens: z.int().min(50) });
export type Manner = z.infer<typeof shape>;

/** Nothing for anybody else's model, or for a file that cannot be read: loading it says what is wrong. */
export function readManner(path: string): Manner | undefined {
  const json = readHeader(path)(KEY);
  return typeof json === "string" ? parseJson(shape, json) : undefined;
}
