// Apart from the speaker, so that the package's public types do not need node-llama-cpp's.
import type { ChatResult } from "../ports.js";

export interface Spoken extends ChatResult {
  /** For `doctor` and the benchmark. */
  work: { promptTokens: number; reusedTokens: number; readingMs: number; writtenTokens: number; writingMs: number };
}
