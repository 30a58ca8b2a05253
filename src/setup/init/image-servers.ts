// Finds an image server by what it answers, since sd-server shares its port with LM Studio.
import { z } from "zod";
import { A1111_PATH, SD_SERVER_MODEL } from "../../models/hosts.js";
import type { Environment } from "../../settings/env-file.js";
import { isLoopback } from "../../settings/fields.js";
import { ask, originOf } from "./local-servers.js";
import { forRoles } from "./model-choice.js";

export interface ImageServer {
  name: string;
  url: string;
  model?: string;
  /** The size that is chosen in the app, which suits its model. */
  size?: string;
}

/** Where `init` looks, by the name that `--image-server` takes. */
export function usualOrigins({ SD_SERVER_HOST, A1111_HOST }: Environment): Map<string, string> {
  const a1111 = originOf(A1111_HOST, 7860);
  return new Map(Object.entries({ "sd-server": originOf(SD_SERVER_HOST, 1234), "draw-things": a1111, a1111 }));
}

export async function findImageServers(environment: Environment): Promise<ImageServer[]> {
  const found = await Promise.all([...new Set(usualOrigins(environment).values())].map((url) => imageServerAt(url)));
  return found.flatMap((server) => server ?? []);
}

/** sd-server is tried first, since it has the A1111 routes too. */
export async function imageServerAt(address: string, key?: string): Promise<ImageServer | undefined> {
  const root = address.replace(/(\/sdapi)?(\/v1)?\/*$/, "");
  const get = <Answer>(path: string, shape: z.ZodType<Answer>) =>
    ask(root + path, shape, undefined, key).catch(() => undefined);
  const [isSdServer, options] = await Promise.all([
    get("/v1/models", z.object({ data: z.tuple([z.object({ id: z.literal(SD_SERVER_MODEL) })]) })),
    get(`${A1111_PATH}/options`, z.record(z.string(), z.unknown())),
  ]);
  if (isSdServer) return { name: "sd-server", url: `${root}/v1`, model: SD_SERVER_MODEL };
  const url = root + A1111_PATH;
  // LM Studio answers any path with 200, so an answer alone proves nothing.
  if (options && "sd_model_checkpoint" in options) return { name: "an A1111 server", url };
  return options && "seed_mode" in options
    ? { name: "Draw Things", url, size: `${options.width}x${options.height}` }
    : undefined;
}

/** Only sd-server is marked private. The others may pass their work on to a cloud. */
export function settingsForImages({ url, model, size = "" }: ImageServer): Record<string, string> {
  const isPrivate = model === SD_SERVER_MODEL && isLoopback(new URL(url).hostname);
  const values = { BASE_URL: url, MODEL: model, PRIVATE: isPrivate ? "yes" : "" };
  return { ...forRoles(["image"], values), IMAGE_PRICE: "", IMAGE_SIZE: size };
}
