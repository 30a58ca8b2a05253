// stable-diffusion.cpp's server and Draw Things, as far as they are used. Each refuses what its source refuses.
// A picture's colour follows from its seed. `jobs` has what each would run, and `onJob` may hold one back or give a status.
import sharp from "sharp";
import { listen, sendJson } from "./http.js";

async function start(handle) {
  const fake = { jobs: [] };
  async function paint(job) {
    fake.jobs.push(job);
    if (await fake.onJob?.(job)) return undefined;
    const background = `#${(job.seed % 2 ** 24).toString(16).padStart(6, "0")}`;
    const png = await sharp({ create: { width: job.width, height: job.height, channels: 3, background } })
      .png()
      .toBuffer();
    return png.toString("base64");
  }
  const server = await listen(async (request, response) => {
    const [status, body] = (await handle(`${request.method} ${request.url.pathname}`, request, paint)) ?? [];
    return status ? sendJson(response, status, body) : response.writeHead(404).end();
  });
  return Object.assign(fake, server);
}

const EXTRA_ARGS = /<sd_cpp_extra_args>(.*?)<\/sd_cpp_extra_args>/g;

export async function startSdServer() {
  const fake = await start(async (route, { headers, bytes }, paint) => {
    if (route === "GET /v1/models")
      return [200, { data: [{ id: "sd-cpp-local", object: "model", owned_by: "local" }] }];
    if (route === "GET /sdapi/v1/options") return [200, { samples_format: "png", sd_model_checkpoint: "sd_turbo" }];
    let fields;
    const references = [];
    if (route === "POST /v1/images/generations") fields = JSON.parse(bytes);
    else if (route === "POST /v1/images/edits") {
      if (!headers["content-type"].startsWith("multipart/form-data")) return [400, { error: "not multipart" }];
      const form = await new Response(bytes, { headers }).formData();
      for (const file of form.getAll("image[]")) references.push(Buffer.from(await file.arrayBuffer()));
      if (references.length === 0) return [400, { error: "at least one image[] required" }];
      fields = Object.fromEntries(form);
    } else return undefined;

    if (!fields.prompt) return [400, { error: "prompt required" }];
    const [width, height] = (fields.size ?? "512x512").split("x").map(Number);
    const prompt = fields.prompt.replace(EXTRA_ARGS, "");
    const job = { prompt, width, height, seed: 42, strength: 0.75, references, start: references[0] };
    try {
      // Only the first block is read, and it overrides all else.
      Object.assign(job, JSON.parse([...fields.prompt.matchAll(EXTRA_ARGS)][0]?.[1] || "{}"));
    } catch {
      return [400, { error: "invalid sd_cpp_extra_args" }];
    }
    const b64_json = await paint(job);
    if (!b64_json) return [500, { error: "generate_image returned no results" }];
    return [200, { created: 1, output_format: "png", data: [{ b64_json }] }];
  });
  return Object.assign(fake, { env: { IMAGE_BASE_URL: `${fake.url}/v1`, IMAGE_MODEL: "sd-cpp-local" } });
}

/** What is chosen in the app, which holds wherever a request is silent. */
const CHOSEN = {
  ...{ model: "sd_xl_base_1.0_f16.ckpt", prompt: "", negative_prompt: "", width: 832, height: 1216 },
  ...{ seed: 7, seed_mode: "Scale Alike", steps: 20, strength: 1, batch_count: 4, batch_size: 2 },
};
const ALIASES = { n_iter: "batch_count", denoising_strength: "strength" };
const RANGES = {
  ...{ width: [128, 8192], height: [128, 8192], seed: [-1, 2 ** 32 - 1] },
  ...{ strength: [0, 1], batch_count: [1, 100], batch_size: [1, 4] },
};

export async function startDrawThings() {
  const refuse = (detail) => [422, { error: "HTTPException", detail, body: "", errors: "" }];
  const fake = await start(async (route, { bytes }, paint) => {
    if (route === "GET /" || route === "GET /sdapi/v1/options") return [200, CHOSEN];
    if (!/^POST \/sdapi\/v1\/(txt|img)2img$/.test(route)) return undefined;
    const { init_images: images, ...given } = JSON.parse(bytes);
    const job = { ...CHOSEN };
    for (const [name, value] of Object.entries(given)) {
      const key = ALIASES[name] ?? name;
      if (!(key in CHOSEN)) return refuse(`Unrecognized keys: ["${name}"]`);
      const [least, most] = RANGES[key] ?? [];
      if (typeof value !== typeof CHOSEN[key] || value < least || value > most) return refuse(`Bad ${name}`);
      job[key] = value;
    }
    if (route.endsWith("txt2img")) {
      if (images) return refuse("init_images is not supported for text-to-image");
    } else if (images?.length === 1) {
      job.start = Buffer.from(images[0], "base64");
      const { width, height } = await sharp(job.start).metadata();
      if (width !== job.width || height !== job.height) return refuse("init_images size doesn't match");
    } else job.start = "whatever is on the app's canvas";
    const image = await paint(job);
    return [200, { images: image ? Array(job.batch_count * job.batch_size).fill(image) : [] }];
  });
  return Object.assign(fake, { env: { IMAGE_BASE_URL: `${fake.url}/sdapi/v1` } });
}
