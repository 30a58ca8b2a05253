// A real GGUF model of a few hundred kilobytes, which llama.cpp runs like any other. Its next token depends on the last one alone.
import { writeFileSync } from "node:fs";
import { bytesOf, ggufHeader } from "./gguf-file.js";

const WIDTH = 288;
const TEMPLATE =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}";

/** Byte-level BPE spells each byte as a printable character. */
const LETTERS = (() => {
  let spare = 256;
  const isPrintable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(isPrintable(byte) ? byte : spare++));
})();
const spelled = (text) => [...Buffer.from(text)].map((byte) => LETTERS[byte]).join("");

/**
 * Writes a model that answers anything with `say`, or with `endless` never ends its turn. Each byte of a prompt is a
 * token. `layers` make it slower, `vast` names a tensor of that many bytes and leaves it out, and `manner` marks it as tuned.
 * `isBase` leaves out the chat template. `unsure` makes it as likely to write "ab" as to go on as it would.
 */
export function writeModel(
  path,
  { say = "hello from the file", endless, layers = 1, context = 16_384, manner, vast, unsure, isBase, finetune } = {},
) {
  const tokens = [...LETTERS, "<|im_start|>", "<|im_end|>", "<tool_call>", spelled(say), "ab"];
  const [end, words] = [257, 259];
  const embedding = new Float32Array(tokens.length * WIDTH);
  const output = new Float32Array(tokens.length * WIDTH);
  for (let last = 0; last < tokens.length; last++) {
    embedding[last * WIDTH + last] = 1;
    output[(last === words && !endless ? end : words) * WIDTH + last] = 3;
    if (unsure) output[(words + 1) * WIDTH + last] = 3;
    // Held to a grammar, it closes whatever is open.
    for (const closing of '"]}') output[closing.charCodeAt(0) * WIDTH + last] = 1.5;
  }
  const ones = new Float32Array(WIDTH).fill(1);
  const zeros = new Float32Array(WIDTH * WIDTH);
  const tensors = [
    ["token_embd", embedding],
    ["output_norm", ones],
    ["output", output],
    ...Array.from({ length: layers }, (_, layer) => [
      ...["attn_norm", "ffn_norm"].map((name) => [`blk.${layer}.${name}`, ones]),
      ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => [
        `blk.${layer}.${name}`,
        zeros,
      ]),
    ]).flat(),
  ];
  const described = tensors.map(([name, { length }]) => ({
    name: `${name}.weight`,
    shape: length === WIDTH ? [WIDTH] : [WIDTH, length / WIDTH],
  }));
  if (vast) described.push({ name: "blk.0.ffn_up.bias", shape: [1024, Math.ceil(vast / 4096)] });
  const metadata = {
    "general.architecture": "llama",
    ...(finetune && { "general.finetune": finetune }),
    ...(manner && { "understudy.manner": JSON.stringify(manner) }),
    "llama.context_length": context,
    "llama.embedding_length": WIDTH,
    "llama.feed_forward_length": WIDTH,
    "llama.block_count": layers,
    "llama.attention.head_count": 3,
    "llama.attention.layer_norm_rms_epsilon": { float: 1e-6 },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "qwen2",
    "tokenizer.ggml.tokens": tokens,
    // 3 marks a control token, and 4 one that is read even in plain text.
    "tokenizer.ggml.token_type": Int32Array.from(tokens, (_, id) => ({ 256: 3, 257: 3, 258: 4 })[id] ?? 1),
    "tokenizer.ggml.merges": ["a b"],
    "tokenizer.ggml.bos_token_id": end,
    "tokenizer.ggml.eos_token_id": end,
    "tokenizer.ggml.add_bos_token": false,
    ...(!isBase && { "tokenizer.chat_template": TEMPLATE }),
  };
  const data = tensors.map(([, values]) => bytesOf(values));
  const bytes = Buffer.concat([ggufHeader(metadata, described), ...data]);
  if (path) writeFileSync(path, bytes);
  return path ?? bytes;
}
