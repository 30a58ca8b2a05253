import { IMAGE_MODELS } from "./models.js";
import { paint, patches, stillPicture } from "./pictures.js";
import { allowOnly, demand } from "./refusal.js";

const OUTPUT_TOKENS = { low: 300, medium: 650, high: 1800, auto: 1800, xhigh: 3600, max: 7200 };
const PARAMETERS = [
  "model",
  "prompt",
  "size",
  "quality",
  "output_format",
  "output_compression",
  "moderation",
  "complexity",
  "background",
  "n",
  "stream",
  "safety_identifier",
];
const UPLOAD_FORMATS = ["png", "jpeg", "webp"];

const sides = ({ size = "auto" }) => (size === "auto" ? [1024, 1024] : size.split("x").map(Number));

export const image = {
  kindOf: () => "image",

  async check(body, { models, path }) {
    const isEdit = path.endsWith("/edits");
    demand([...IMAGE_MODELS, ...models].includes(body.model), "model", `The model '${body.model}' does not exist.`);
    allowOnly(body, isEdit ? [...PARAMETERS, "image"] : PARAMETERS);
    demand(body.prompt?.length > 0 && body.prompt.length <= 32_000, "prompt");
    demand((body.quality ?? "auto") in OUTPUT_TOKENS, "quality");
    demand(UPLOAD_FORMATS.includes(body.output_format ?? "png"), "output_format");
    const compression = body.output_compression;
    demand(
      compression === undefined || (compression >= 0 && compression <= 100 && (body.output_format ?? "png") !== "png"),
      "output_compression",
    );
    const [width, height] = sides(body);
    demand(
      [width, height].every((side) => side % 16 === 0 && side <= 3840) && width <= 3 * height && height <= 3 * width,
      "size",
    );
    demand(width * height >= 655_360 && width * height <= 8_294_400, "size");
    if (!isEdit) return;
    demand(body.image?.length >= 1 && body.image.length <= 16, "image");
    for (const { type, bytes } of body.image) {
      demand(
        UPLOAD_FORMATS.some((format) => type === `image/${format}`),
        "image",
        `Invalid file: unsupported mimetype ('${type}').`,
        "unsupported_file_mimetype",
      );
      demand(await stillPicture(bytes, UPLOAD_FORMATS), "image", "Invalid image file.", "invalid_image_file");
    }
  },

  async answer(body, result) {
    const picture = result ?? (await paint(...sides(body), body.output_format ?? "png"));
    const text_tokens = Math.ceil(Buffer.byteLength(body.prompt) / 4);
    let image_tokens = 0;
    for (const { bytes } of body.image ?? []) image_tokens += await patches(bytes);
    const input_tokens = text_tokens + image_tokens;
    const output_tokens = OUTPUT_TOKENS[body.quality ?? "auto"];
    return {
      created: Math.floor(Date.now() / 1000),
      data: [{ b64_json: Buffer.from(picture).toString("base64") }],
      usage: {
        input_tokens,
        input_tokens_details: { text_tokens, image_tokens },
        output_tokens,
        total_tokens: input_tokens + output_tokens,
      },
    };
  },
};
