// The vision role on this machine: SmolVLM, or another model in the same ONNX layout, run by Transformers.js.
import { fillPrompt } from "../../text/prompts.js";
import type { ChatRequest, ChatResult } from "../ports.js";
import type { FolderRole } from "./folder-role.js";

/** Each part's endings, best first. At 8 bits the part that sees needs an operation that the CPU runtime lacks. */
const PARTS = {
  vision_encoder: ["", "_q4"],
  embed_tokens: ["_quantized", "_int8", ""],
  decoder_model_merged: ["_quantized", "_int8", "_q4", ""],
};
const OPENING =
  /^(?:in )?(?:the|this) (?:image|picture|photo)(?: (?:shows|depicts|features|is of|is|contains))?,?\s+(?:(?:we|i|you) can see |there (?:is|are) )?/i;

export const VISION: FolderRole<ChatRequest, ChatResult> = {
  default: {
    name: "SmolVLM 256M",
    address: { repository: "HuggingFaceTB/SmolVLM-256M-Instruct", revision: "main" },
    bytes: 1.02e9,
  },
  needs: "config.json, and in onnx/ a vision_encoder, embed_tokens and decoder_model_merged",
  runtime: "vision",
  script: "local/vision-child.js",
  library: "@huggingface/transformers",
  memoryFactor: 3,

  pick(paths) {
    const graphs = Object.entries(PARTS).flatMap(
      ([part, endings]) =>
        endings.map((ending) => `onnx/${part}${ending}.onnx`).find((path) => paths.includes(path)) ?? [],
    );
    if (graphs.length < Object.keys(PARTS).length || !paths.includes("config.json")) return undefined;
    // A large graph keeps its weights in files beside it.
    return paths.filter(
      (path) => /^[^/]+\.(?:json|jinja)$/.test(path) || graphs.some((graph) => path.startsWith(graph)),
    );
  },

  /** It only describes. A model of this size ignores the request's instructions, and is slowed by reading them. */
  async run({ messages }, ask) {
    const text = await ask({ jpeg: messages.at(-1)?.jpeg, question: fillPrompt("see-local") });
    // It is stopped after a sentence or two, often in the middle of one.
    const whole = /^.*[.!?]/s.exec(text)?.[0] ?? text;
    return { text: whole.trim().replace(OPENING, ""), truncated: false };
  },
};
