// An image server of the owner's own: stable-diffusion.cpp's by the OpenAI routes, or any with the A1111 API.
import { randomInt } from "node:crypto";
import type OpenAI from "openai";
import { Agent } from "undici";
import { z } from "zod";
import { Fault } from "../errors.js";
import { importSharp } from "../native.js";
import { openEndpoint } from "./endpoint.js";
import { imageServerOf } from "./hosts.js";
import { base64Image, postImage } from "./image.js";
import { plainPrompt } from "./image-prompt.js";
import type { ImageModel, ImageRequest, RoleSettings } from "./ports.js";
import { roundUp } from "./prices.js";

/** Upright, and small enough for a model that was trained at 512 pixels. */
const SIZE = "512x768";
/** How much of a picture an edit paints over. It is sd-server's own default. */
const EDIT_STRENGTH = 0.75;

const answerShape = z.union([
  z.object({ data: z.tuple([z.object({ b64_json: base64Image })], z.unknown()) }).transform((a) => a.data[0].b64_json),
  z.object({ images: z.tuple([base64Image], z.unknown()) }).transform((a) => a.images[0]),
]);

type Send = (
  client: OpenAI,
  request: ImageRequest & { size: string; seed: number },
  options: object,
) => Promise<unknown>;

export function imageServerModel(settings: RoleSettings): ImageModel {
  const call = openEndpoint(settings);
  const send = imageServerOf(settings) === "a1111" ? toA1111 : toSdServer;
  const cost = roundUp((settings.prices.picture ?? 0) * 1e6);
  // Node's fetch gives up on headers after five minutes, and these servers send none until the picture is done.
  const fetchOptions = { dispatcher: new Agent({ headersTimeout: 0 }) };

  return {
    name: settings.model,
    maxCost: () => cost,
    async run(given, cancel) {
      // With a server's own seed, which is fixed by default, one prompt would always give the same picture.
      const request = {
        ...given,
        prompt: plainPrompt(given.prompt),
        size: settings.size ?? SIZE,
        seed: randomInt(2 ** 31),
      };
      try {
        const image = await call(
          answerShape,
          (client, { signal }) => send(client, request, { signal, fetchOptions }),
          cancel,
        );
        return { image, cost };
      } catch (error) {
        // One try can take the whole deadline, so the friend is not kept waiting for a second.
        throw error instanceof Fault && !cancel?.aborted ? new Fault(error.message, { retryable: false }) : error;
      }
    },
  };
}

const toSdServer: Send = (client, { prompt, references, isEdit, size, seed }, options) => {
  // It also starts from the first reference. At full strength nothing of that shows through.
  const extra = JSON.stringify({ seed, strength: isEdit ? EDIT_STRENGTH : 1 });
  const body = { prompt: `${prompt}<sd_cpp_extra_args>${extra}</sd_cpp_extra_args>`, size };
  return postImage(client, body, references, options);
};

/** This API has a starting picture and no references. Draw Things refuses a key that it does not know. */
const toA1111: Send = async (client, { prompt, references: [base] = [], isEdit, size, seed }, options) => {
  const [width, height] = size.split("x").map(Number);
  const body = { prompt, width, height, seed, batch_size: 1, n_iter: 1 };
  if (!isEdit || !base) return client.post("/txt2img", { ...options, body });
  // Draw Things wants it at exactly the size of the result.
  const sharp = await importSharp();
  const start = await sharp(base).resize(width, height).png().toBuffer();
  const edit = { init_images: [start.toString("base64")], denoising_strength: EDIT_STRENGTH };
  return client.post("/img2img", { ...options, body: { ...body, ...edit } });
};
