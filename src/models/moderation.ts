import { APIError } from "openai";
import { z } from "zod";
import { openEndpoint } from "./endpoint.js";
import { jpegUrl, wellFormed } from "./messages.js";
import type { Moderation, RoleSettings } from "./ports.js";

const MODEL = "omni-moderation-latest";
const DEADLINE_MS = 5_000;
/** How an OpenAI-compatible server says that it has no such route. */
const NO_SUCH_ROUTE = [404, 405, 501];

const answerShape = z.object({
  results: z.array(z.object({ categories: z.record(z.string(), z.boolean().nullable()) })),
});

/** Moderation at the endpoint of one role. */
export function moderationModel(settings: RoleSettings): Moderation {
  const call = openEndpoint({ ...settings, model: MODEL, timeoutMs: DEADLINE_MS });
  let isOffered = true;

  return {
    async check({ text, jpeg }) {
      const input = [
        ...(text ? [{ type: "text" as const, text: wellFormed(text) }] : []),
        ...(jpeg ? [{ type: "image_url" as const, image_url: { url: jpegUrl(jpeg) } }] : []),
      ];
      if (!isOffered || input.length === 0) return [];
      const { results } = await call(answerShape, (client, options) =>
        client.moderations.create({ model: MODEL, input }, options).catch((error: unknown) => {
          if (!(error instanceof APIError && NO_SUCH_ROUTE.includes(error.status))) throw error;
          isOffered = false;
          return { results: [] };
        }),
      );
      return [
        ...new Set(results.flatMap(({ categories }) => Object.keys(categories).filter((name) => categories[name]))),
      ];
    },
  };
}
