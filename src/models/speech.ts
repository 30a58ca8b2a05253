import { toFile } from "openai";
import { z } from "zod";
import { openEndpoint } from "./endpoint.js";
import type { RoleSettings, SpeechModel } from "./ports.js";
import { speechCost } from "./prices.js";

const answerShape = z.object({
  text: z.string(),
  // Some models report tokens instead. Those are charged by the length that we measured.
  usage: z.object({ seconds: z.number().nonnegative() }).optional().catch(undefined),
});

export function speechModel(settings: RoleSettings): SpeechModel {
  const call = openEndpoint(settings);
  return {
    name: settings.model,
    maxCost: ({ seconds }) => speechCost(settings, seconds),

    async run({ audio, format, seconds }, signal) {
      const file = await toFile(audio, `voice-note.${format.ext}`, { type: format.mime });
      const body = { model: settings.model, file, response_format: "json" } as const;
      const { text, usage } = await call(
        answerShape,
        (client, options) => client.audio.transcriptions.create(body, options),
        signal,
      );
      return { text: text.trim(), cost: speechCost(settings, usage?.seconds ?? seconds) };
    },
  };
}
