// Instagram's content publishing, for stories. It fetches the picture itself, as the real one does.
import sharp from "sharp";
import { breakOff, isLoopback, listen, sendJson } from "./http.js";

export const INSTAGRAM_TOKEN = "EAA-not-a-real-token";
const ACCOUNT = "17841400000000001";

/** `onPublish()` and `onStatus()` may give a fault: `{ code, subcode }` or `{ reset: true }`, with `goesLive` if it is posted anyway. */
export async function startInstagram() {
  const fake = { requests: [], containers: new Map(), live: [] };
  const refuse = (code, subcode) => ({
    error: { message: `Refused, for ${INSTAGRAM_TOKEN}`, code, error_subcode: subcode },
  });

  async function create({ media_type, image_url, is_ai_generated }) {
    if (media_type !== "STORIES" || !URL.canParse(image_url)) return refuse(100);
    const response = isLoopback(image_url) && (await fetch(image_url).catch(() => undefined));
    if (!response?.ok) return refuse(9004, 2207052);
    const jpeg = Buffer.from(await response.arrayBuffer());
    const { format, width, height } = await sharp(jpeg).metadata();
    if (format !== "jpeg" || jpeg.length > 8e6) return refuse(36000, 2207005);
    const id = `1800000000000000${fake.containers.size + 1}`;
    fake.containers.set(id, {
      jpeg,
      width,
      height,
      url: image_url,
      isLabelled: is_ai_generated === "true",
      status: "IN_PROGRESS",
    });
    return { id };
  }

  function status(container) {
    const status_code = container.status;
    if (status_code === "IN_PROGRESS") container.status = "FINISHED";
    return fake.onStatus?.() ?? { status_code };
  }

  function publish(container) {
    if (container.status === "IN_PROGRESS") return refuse(9007, 2207027);
    const fault = fake.onPublish?.();
    // What a second publish of one container does is not known, so here it does the worst.
    if (!fault || fault.goesLive) fake.live.push(Object.assign(container, { status: "PUBLISHED" }));
    return fault ?? { id: "17900000000000001" };
  }

  const server = await listen(async ({ method, url, bytes }, response) => {
    const fields = Object.fromEntries(method === "GET" ? url.searchParams : new URLSearchParams(String(bytes)));
    const path = `${method} ${url.pathname}`;
    fake.requests.push(path);
    const container = fake.containers.get(fields.creation_id ?? url.pathname.replace("/v27.0/", ""));
    let answer = refuse(100);
    if (fields.access_token !== INSTAGRAM_TOKEN) answer = refuse(190);
    else if (path === `POST /v27.0/${ACCOUNT}/media`) answer = await create(fields);
    else if (path === `POST /v27.0/${ACCOUNT}/media_publish`)
      answer = container ? publish(container) : refuse(24, 2207008);
    else if (container && fields.fields === "status_code") answer = status(container);
    if (answer.reset) return breakOff(response, "reset");
    const body = answer.code ? refuse(answer.code, answer.subcode) : answer;
    sendJson(response, body.error ? 400 : 200, body);
  });
  const env = { INSTAGRAM_TOKEN, INSTAGRAM_ACCOUNT_ID: ACCOUNT, INSTAGRAM_API_URL: server.url };
  return Object.assign(fake, { env, close: server.close });
}
