// Values from the start of a GGUF file, found without loading llama.cpp or waiting for it.
import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";

/** The most that a model in this process is given, whatever it was trained for: all of a context takes memory. */
export const MOST_CONTEXT_TOKENS = 16_384;

/** Converters write these values before the vocabulary, which takes megabytes. */
const BYTES = 65_536;
const BYTES_WITH_VOCABULARY = 2 ** 24;
const TYPE = { uint32: 4, string: 8, uint64: 10 };

/** Looks up a text or a whole number. It finds nothing in a file that cannot be read: loading it says what is wrong. */
export function readHeader(path: string): (key: string) => string | number | undefined {
  const start = readStart(path);
  return (key) => {
    // A key follows its length, in 8 bytes. Then come its value's type, in 4, and a text's length, in 8.
    const entry = Buffer.concat([Buffer.alloc(8), Buffer.from(key)]);
    entry.writeUInt32LE(entry.length - 8);
    const found = start.indexOf(entry);
    const at = found + entry.length + 4;
    if (found < 0 || at + 8 > start.length) return undefined;
    const [type, number] = [start.readUInt32LE(at - 4), start.readUInt32LE(at)];
    if (type === TYPE.string) return start.toString("utf8", at + 8, at + 8 + number);
    return type === TYPE.uint32 || type === TYPE.uint64 ? number : undefined;
  };
}

/** How many tokens the model takes in this process: prompt, template and answer together. */
export function readContextTokens(path: string): number | undefined {
  const header = readHeader(path);
  const trained = header(`${header("general.architecture")}.context_length`);
  return typeof trained === "number" && trained > 0 ? Math.min(trained, MOST_CONTEXT_TOKENS) : undefined;
}

/** Roughly, from the model's depth and width, without its vocabulary. */
export function readParameters(path: string): number | undefined {
  const header = readHeader(path);
  const [blocks, width] = ["block_count", "embedding_length"].map((name) =>
    header(`${header("general.architecture")}.${name}`),
  );
  return typeof blocks === "number" && typeof width === "number" ? 14 * blocks * width ** 2 : undefined;
}

function readStart(path: string, bytes = BYTES): Buffer {
  const start = Buffer.alloc(bytes);
  try {
    const file = openSync(path, "r");
    try {
      return start.subarray(0, readSync(file, start));
    } finally {
      closeSync(file);
    }
  } catch {
    return Buffer.alloc(0);
  }
}

/**
 * A model that was never taught to chat says so in its name, or has no chat template. The template follows the vocabulary,
 * and comes before the list of tensors.
 */
export function isBaseModel(path: string): boolean {
  const header = readHeader(path);
  if (header("general.architecture") === undefined) return false;
  if (/\b(?:base|pt)$/i.test(String(header("general.finetune")))) return true;
  // Older files of chat models have no template either.
  if (
    /(?<![a-z])(?:instruct|chat)(?![a-z])/i.test(
      `${header("general.finetune")} ${header("general.name")} ${basename(path)}`,
    )
  )
    return false;
  const start = readStart(path, BYTES_WITH_VOCABULARY);
  const tensors = start.indexOf("blk.0.");
  return tensors > 0 && !start.subarray(0, tensors).includes("tokenizer.chat_template");
}
