// A real GGUF model of a few hundred kilobytes, which llama.cpp runs like any other. Its next token depends on the last one alone.
import { writeFileSync } from "node:fs";
import { bytesOf, ggufHeader } from "./gguf-file.js";

const WIDTH = 288;
const END = 257;
const TEMPLATE =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}";

/** Byte-level BPE spells each byte as a printable character. */
const LETTERS = (() => {
  let spare = 256;
  const isPrintable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(isPrintable(byte) ? byte : spare++));
})();
const spelled = (text) => [...Buffer.from(text)].map((byte) => LETTERS[byte]).join("");

const tokensWith = (say) => [...LETTERS, "<|im_start|>", "<|im_end|>", "<tool_call>", spelled(say), "ab"];

function vocabularyOf(tokens, isBase) {
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "qwen2",
    "tokenizer.ggml.tokens": tokens,
    // 3 marks a control token, and 4 one that is read even in plain text.
    "tokenizer.ggml.token_type": Int32Array.from(tokens, (_, id) => ({ 256: 3, 257: 3, 258: 4 })[id] ?? 1),
    "tokenizer.ggml.merges": ["a b"],
    "tokenizer.ggml.bos_token_id": END,
    "tokenizer.ggml.eos_token_id": END,
    "tokenizer.ggml.add_bos_token": false,
    ...(!isBase && { "tokenizer.chat_template": TEMPLATE }),
  };
}

/**
 * Writes a model that answers anything with `say`, or with `endless` never ends its turn. Each byte of a prompt is a
 * token. `layers` make it slower, `vast` names a tensor of that many bytes and leaves it out, and `manner` marks it as tuned.
 * `isBase` leaves out the chat template. `unsure` makes it as likely to write "ab" as to go on as it would.
 * `isQuick` gives it one narrow attention head, so that it reads a long prompt in no time.
 */
export function writeModel(path, options) {
  const { metadata, described, data } = modelOf(options);
  const bytes = Buffer.concat([ggufHeader(metadata, described), ...data]);
  if (path) writeFileSync(path, bytes);
  return path ?? bytes;
}

/** The same in two files, as llama.cpp's gguf-split writes them. */
export function splitModel() {
  const { metadata, described, data } = modelOf();
  return [[0, 3], [3]].map((range, at) => {
    const split = {
      "split.no": { short: at },
      "split.count": { short: 2 },
      "split.tensors.count": { signed: data.length },
    };
    return Buffer.concat([
      ggufHeader({ ...(at === 0 && metadata), ...split }, described.slice(...range)),
      ...data.slice(...range),
    ]);
  });
}

function modelOf({
  say = "hello from the file",
  endless,
  layers = 1,
  context = 16_384,
  manner,
  vast,
  unsure,
  isBase,
  finetune,
  isQuick,
} = {}) {
  const tokens = tokensWith(say);
  const [end, words] = [END, 259];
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
  const inner = isQuick ? 32 : WIDTH;
  const zeros = new Float32Array(WIDTH * inner);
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
    shape: length === WIDTH ? [WIDTH] : /attn_output|ffn_down/.test(name) ? [inner, WIDTH] : [WIDTH, length / WIDTH],
  }));
  if (vast) described.push({ name: "blk.0.ffn_up.bias", shape: [1024, Math.ceil(vast / 4096)] });
  const metadata = {
    "general.architecture": "llama",
    ...(finetune && { "general.finetune": finetune }),
    ...(manner && { "understudy.manner": JSON.stringify(manner) }),
    "llama.context_length": context,
    "llama.embedding_length": WIDTH,
    "llama.feed_forward_length": inner,
    "llama.block_count": layers,
    "llama.attention.head_count": isQuick ? 1 : 3,
    ...(isQuick && { "llama.attention.key_length": inner, "llama.attention.value_length": inner }),
    "llama.attention.layer_norm_rms_epsilon": { float: 1e-6 },
    ...vocabularyOf(tokens, isBase),
  };
  return { metadata, described, data: tensors.map(([, values]) => bytesOf(values)) };
}

/**
 * Writes a model of random weights, whose every token depends on all before it. With `hybrid` it is built as Qwen3.5 is:
 * its first layer has a recurrent state, which cannot be rewound.
 */
export function writeRandomModel(path, { hybrid } = {}) {
  const tokens = tokensWith("hello");
  const [width, head, heads] = [64, 32, 8];
  const name = hybrid ? "qwen35" : "llama";
  const square = (...names) => names.map((one) => [`${one}.weight`, [width, width]]);
  const common = [
    ["attn_norm.weight", [width]],
    [`${hybrid ? "post_attention_norm" : "ffn_norm"}.weight`, [width]],
    ...square("ffn_gate", "ffn_up", "ffn_down"),
  ];
  const attention = [
    ["attn_q.weight", [width, hybrid ? 2 * width : width]],
    ...square("attn_k", "attn_v", "attn_output"),
    ...(hybrid ? ["attn_q_norm", "attn_k_norm"] : []).map((one) => [`${one}.weight`, [head]]),
  ];
  const [inner, mixed] = [heads * head, 3 * heads * head];
  const recurrent = [
    ["attn_qkv.weight", [width, mixed]],
    ["attn_gate.weight", [width, inner]],
    ["ssm_conv1d.weight", [4, mixed]],
    ["ssm_dt.bias", [heads]],
    ["ssm_a", [heads]],
    ["ssm_beta.weight", [width, heads]],
    ["ssm_alpha.weight", [width, heads]],
    ["ssm_norm.weight", [head]],
    ["ssm_out.weight", [inner, width]],
  ];
  const tensors = [
    ["token_embd.weight", [width, tokens.length]],
    ["output_norm.weight", [width]],
    ["output.weight", [width, tokens.length]],
    ...[hybrid ? recurrent : attention, attention].flatMap((own, layer) =>
      [...common, ...own].map(([one, shape]) => [`blk.${layer}.${one}`, shape]),
    ),
  ].map(([name, shape]) => ({ name, shape }));
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647 - 0.5;
  };
  const data = tensors.map(({ name, shape: [columns, rows = 1] }) => {
    // The recurrent state decays slowly, so that it remembers.
    const value = () => (name.endsWith("ssm_a") ? -0.001 : rows === 1 ? 1 : (4 * random()) / Math.sqrt(columns));
    return bytesOf(Float32Array.from({ length: columns * rows }, value));
  });
  const sizes = {
    context_length: 16_384,
    embedding_length: width,
    feed_forward_length: width,
    block_count: 2,
    "attention.head_count": width / head,
    "attention.layer_norm_rms_epsilon": { float: 1e-6 },
    ...(hybrid && {
      "rope.dimension_sections": Int32Array.of(6, 5, 5, 0),
      "ssm.conv_kernel": 4,
      "ssm.inner_size": inner,
      "ssm.state_size": head,
      "ssm.time_step_rank": heads,
      "ssm.group_count": heads,
      full_attention_interval: 2,
    }),
  };
  const own = Object.fromEntries(Object.entries(sizes).map(([key, value]) => [`${name}.${key}`, value]));
  const metadata = { "general.architecture": name, ...own, ...vocabularyOf(tokens) };
  writeFileSync(path, Buffer.concat([ggufHeader(metadata, tensors), ...data]));
  return path;
}
