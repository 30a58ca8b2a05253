// What a role's server says of its model, which costs nothing to ask.
import { NotFoundError } from "openai";
import { z } from "zod";
import { openEndpoint } from "./endpoint.js";
import type { RoleSettings } from "./ports.js";

/** OpenAI's announced last days. Its list gives them too, but has kept dead models with no date. */
const SHUTDOWNS: [day: string, models: RegExp][] = [
  ["2024-12-06", /^gpt-4-vision-preview$/],
  ["2026-05-12", /^dall-e-[23]$/],
  ["2026-10-23", /^(gpt-3\.5-turbo.*|gpt-4|gpt-4-turbo|gpt-4\.1-nano|o4-mini|gpt-image-1)$/],
  ["2026-12-01", /^(gpt-image-1-mini|gpt-image-1\.5|chatgpt-image-latest)$/],
  ["2026-12-11", /^(gpt-5(-mini|-nano)?|o3)$/],
  ["2027-01-14", /^gpt-(4o|4\.1)(-mini)?$/],
  ["2027-02-10", /^gpt-image-2$/],
  ["2027-02-26", /^(whisper-1|gpt-4o-.*transcribe.*)$/],
  ["2027-04-01", /^(gpt-5\.1|gpt-5\.4-nano)$/],
];

const entry = z.object({
  id: z.string(),
  owned_by: z.string().optional().catch(undefined),
  shutdown_date: z.iso.date().optional().catch(undefined),
});
// Together gives the list bare, and Ollama gives null for an empty one.
const listShape = z.preprocess(
  (answer) => (Array.isArray(answer) ? { data: answer } : answer),
  z.object({ data: z.array(entry).nullable(), absent: z.boolean().optional() }),
);

interface Listing {
  /** "unknown" if the server keeps no list. */
  listed: boolean | "unknown";
  /** As `2027-01-14`. */
  shutdown?: string;
}

/** Throws a `Fault` if the server cannot be reached or refuses the key. */
export async function lookUpModel(settings: RoleSettings): Promise<Listing> {
  const { data, absent } = await openEndpoint(settings)(listShape, (client, options) =>
    client.get("/models", options).catch((error) => {
      if (error instanceof NotFoundError) return { data: null, absent: true };
      throw error;
    }),
  );
  const { model, sources } = settings;
  // Ollama adds a tag to the name, and llama.cpp serves its one model under any name.
  const found = data?.find(({ id, owned_by }) => id === model || id === `${model}:latest` || owned_by === "llamacpp");
  // A fine-tune ends with its base. A role's own server may use OpenAI's names for models that live on.
  const base = model.replace(/^ft:([^:]*).*/, "$1").replace(/-\d{4}-\d\d-\d\d$/, "");
  const announced = sources.baseUrl === "OPENAI_BASE_URL" ? SHUTDOWNS.find(([, names]) => names.test(base)) : undefined;
  return { listed: absent ? "unknown" : found !== undefined, shutdown: found?.shutdown_date ?? announced?.[0] };
}
