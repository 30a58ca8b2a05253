import { existsSync } from "node:fs";
import type { EncoderSource } from "../models/ports.js";
import type { SettingsReader } from "./reader.js";
import { toPath } from "./roles.js";

export const DEFAULT_ENCODER = {
  repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
};

/** Undefined if it is turned off. */
export function readEncoder(reader: SettingsReader): EncoderSource | undefined {
  const named = reader.get("ENCODER_MODEL")?.replace(/^hf:/i, "");
  if (!named || named === DEFAULT_ENCODER.repository) return DEFAULT_ENCODER;
  if (named.toLowerCase() === "off") return undefined;
  const [, repository, revision = "main"] = /^(\w[\w.-]*\/\w[\w.-]*)(?:#(\w[\w.-]*))?$/.exec(named) ?? [];
  return repository && !existsSync(named) ? { repository, revision } : { folder: toPath(named) };
}
