// How a model's file says that it must be prompted. `understudy train` writes that at its very start.
import { z } from "zod";
import { PERSONA_STYLES } from "../ports.js";
import { parseJson } from "../structured.js";
import { isBaseModel, readHeader } from "./header.js";

const KEY = "understudy.manner";
const shape = z.object({
  style: z.enum(PERSONA_STYLES),
  /** With "log" it was trained with no chat template. */
  format: z.enum(["chat", "log"]).optional(),
  historyTokens: z.int().min(50).optional(),
});
export type Manner = z.infer<typeof shape>;

/** Nothing for anybody else's instruct model, or for a file that cannot be read: loading it says what is wrong. */
export function readManner(path: string): Manner | undefined {
  const json = readHeader(path)(KEY);
  if (typeof json === "string") return parseJson(shape, json);
  return isBaseModel(path) ? { style: "base" } : undefined;
}
