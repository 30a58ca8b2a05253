import { APIError } from "openai";
import { z } from "zod";
import { Fault } from "../errors.js";
import { openEndpoint } from "./endpoint.js";
import { jpegUrl, wellFormed } from "./messages.js";
import type { Moderation, RoleSettings } from "./ports.js";

const MODEL = "omni-moderation-latest";
const DEADLINE_MS = 5_000;
/** How an OpenAI-compatible server says that it has no such route. LM Studio says so with 200 and an `error` of its own. */
const NO_SUCH_ROUTE = [404, 405, 501];
const noSuchRoute = z.object({ error: z.union([z.string(), z.object({ code: z.string().nullish() })]) });

const answerShape = z.object({
  results: z.array(z.object({ categories: z.record(z.string(), z.boolean().nullable()) })).nullable(),
});

/** Moderation at the endpoint of one role. */
export function moderationModel(settings: RoleSettings): Moderation {
  const call = openEndpoint({ ...settings, model: MODEL, timeoutMs: DEADLINE_MS });
  return {
    async check({ text, jpeg }) {
      const input = [
        ...(text ? [{ type: "text" as const, text: wellFormed(text) }] : []),
        ...(jpeg ? [{ type: "image_url" as const, image_url: { url: jpegUrl(jpeg) } }] : []),
      ];
      if (input.length === 0) return [];
      const { results } = await call(answerShape, async (client, options) => {
        try {
          const answer = await client.moderations.create({ model: MODEL, input }, options);
          if (!noSuchRoute.safeParse(answer).success) return answer;
        } catch (error) {
          if (!(error instanceof APIError && NO_SUCH_ROUTE.includes(error.status))) throw error;
        }
        return { results: null };
      });
      if (!results)
        throw new Fault(`The server at ${settings.sources.baseUrl} offers no moderation.`, { retryable: false });
      return [
        ...new Set(results.flatMap(({ categories }) => Object.keys(categories).filter((name) => categories[name]))),
      ];
    },
  };
}
