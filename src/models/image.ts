import { type OpenAI, toFile } from "openai";
import { z } from "zod";
import { adapting } from "./adapting.js";
import { billedShape, openEndpoint } from "./endpoint.js";
import { plainPrompt } from "./image-prompt.js";
import type { ImageModel, ImageRequest, RoleSettings } from "./ports.js";
import { imagePrices, roundUp } from "./prices.js";

/** Upright, as a phone is held. The picture is shrunk for MMS afterwards, so finer quality would be paid for and lost. */
const SIZE = "1024x1536";
const GPT_IMAGE = { quality: "low", output_format: "jpeg", output_compression: 85 } as const;
/** Other makers' models answer with a link unless asked for bytes. GPT Image refuses to be asked. */
const OTHER = { response_format: "b64_json" } as const;

/** The token count of a low-quality picture is not published. This is about five cents, eight times the last known figure. */
const MOST_OUTPUT_TOKENS = 1_600;
/** A reference counts a token for each 32 × 32 pixels, and ours are at most 1280 a side. */
const MOST_REFERENCE_TOKENS = 1_600;
const TOKENS_AROUND_PROMPT = 16;

const count = z.number().nonnegative();
export const base64Image = z
  .string()
  .transform((text) => Buffer.from(text, "base64"))
  .refine(({ length }) => length > 0);
const usageShape = z.object({
  input_tokens: count,
  output_tokens: count,
  input_tokens_details: z.object({ image_tokens: count }).optional().catch(undefined),
});
const answerShape = z.object({
  data: z.tuple([z.object({ b64_json: base64Image })], z.unknown()),
  usage: billedShape.or(usageShape).optional().catch(undefined),
});

export function imageModel(settings: RoleSettings): ImageModel {
  const call = openEndpoint(settings);
  const prices = imagePrices(settings);
  const unsupported = new Set<string>();

  function cost(textTokens: number, imageTokens: number, outputTokens: number) {
    if ("picture" in prices) return prices.picture;
    return roundUp(textTokens * prices.textInput + imageTokens * prices.imageInput + outputTokens * prices.output);
  }

  function maxCost({ prompt, references = [] }: ImageRequest) {
    return cost(
      Buffer.byteLength(prompt) + TOKENS_AROUND_PROMPT,
      references.length * MOST_REFERENCE_TOKENS,
      MOST_OUTPUT_TOKENS,
    );
  }

  return {
    name: settings.model,
    maxCost,

    async run(request, signal) {
      const { prompt, references = [] } = request;
      const body = { model: settings.model, prompt: plainPrompt(prompt), size: settings.size ?? SIZE };
      const { data, usage } = await adapting(
        unsupported,
        () => (settings.model.includes("gpt-image") ? GPT_IMAGE : OTHER),
        (optional) =>
          call(
            answerShape,
            (client, options) => postImage(client, { ...body, ...optional }, references, options),
            signal,
          ),
      );
      const image = data[0].b64_json;
      if (!usage) return { image, cost: maxCost(request) };
      if ("cost" in usage) return { image, cost: usage.cost };
      const imageTokens = usage.input_tokens_details?.image_tokens ?? (references.length > 0 ? usage.input_tokens : 0);
      return { image, cost: cost(Math.max(0, usage.input_tokens - imageTokens), imageTokens, usage.output_tokens) };
    },
  };
}

/** By the OpenAI routes, where references make it an edit. */
export async function postImage(
  client: OpenAI,
  body: { prompt: string; size: string },
  references: Buffer[] = [],
  options: object = {},
): Promise<unknown> {
  if (references.length === 0) return client.images.generate(body, options);
  const uploads = references.map((jpeg, index) => toFile(jpeg, `reference-${index + 1}.jpg`, { type: "image/jpeg" }));
  return client.images.edit({ ...body, image: await Promise.all(uploads) }, options);
}
