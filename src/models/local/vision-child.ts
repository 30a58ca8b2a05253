// Describes pictures. Transformers.js is no dependency of ours, so its few types that are used are written out here.
import { createRequire } from "node:module";
import { join } from "node:path";
import { takeOrders } from "./child.js";
import type { Loading } from "./folder-role.js";

interface Tensor {
  dims: number[];
  slice(...ranges: (null | [number, null])[]): Tensor;
}
interface Processor {
  (text: string, images: unknown[], options: object): Promise<{ input_ids: Tensor }>;
  apply_chat_template(messages: object[], options: object): string;
  batch_decode(tokens: Tensor, options: object): string[];
}
interface Transformers {
  env: { allowRemoteModels: boolean; useFSCache: boolean };
  RawImage: { fromBlob(blob: Blob): Promise<unknown> };
  AutoProcessor: { from_pretrained(name: string): Promise<Processor> };
  AutoModelForImageTextToText: {
    from_pretrained(name: string, options: object): Promise<{ generate(options: object): Promise<Tensor> }>;
  };
}

type Input = { jpeg: Uint8Array; question: string };

const MOST_TOKENS = 40;
const DTYPES: Record<string, string> = { "": "fp32", quantized: "q8" };
const GRAPH = /^onnx\/(vision_encoder|embed_tokens|decoder_model_merged)_?(\w*)\.onnx$/;

let describe: (input: Input) => Promise<string>;

async function load({ folder, files, runtime = "", threads }: Loading): Promise<typeof describe> {
  const library: Transformers = createRequire(join(runtime, "package.json"))("@huggingface/transformers");
  Object.assign(library.env, { allowRemoteModels: false, useFSCache: false });
  const graphs = files.map((file) => GRAPH.exec(file)).filter((match) => match !== null);
  const dtype = Object.fromEntries(graphs.map(([, part, ending = ""]) => [part, DTYPES[ending] ?? ending]));
  const [processor, model] = await Promise.all([
    library.AutoProcessor.from_pretrained(folder),
    library.AutoModelForImageTextToText.from_pretrained(folder, {
      ...{ dtype, device: "cpu" },
      // Threads that spin while they wait would take the cores from the service.
      session_options: { intraOpNumThreads: threads, extra: { session: { intra_op: { allow_spinning: "0" } } } },
    }),
  ]);
  return async ({ jpeg, question }) => {
    const content = [{ type: "image" }, { type: "text", text: question }];
    const text = processor.apply_chat_template([{ role: "user", content }], { add_generation_prompt: true });
    const image = await library.RawImage.fromBlob(new Blob([new Uint8Array(jpeg)]));
    // In tiles it would read small print, and take over ten times as long.
    const inputs = await processor(text, [image], { do_image_splitting: false });
    const tokens = await model.generate({ ...inputs, max_new_tokens: MOST_TOKENS, do_sample: false });
    const written = tokens.slice(null, [Number(inputs.input_ids.dims.at(-1)), null]);
    return processor.batch_decode(written, { skip_special_tokens: true }).join("");
  };
}

takeOrders(async (order: { load: Loading } | { input: Input }) => {
  if ("input" in order) return describe(order.input);
  describe = await load(order.load);
  return undefined;
});
