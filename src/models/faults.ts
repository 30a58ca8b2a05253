import { APIConnectionTimeoutError, APIError } from "openai";
import { z } from "zod";
import { connectFailure, Fault } from "../errors.js";
import type { RoleSettings } from "./ports.js";
import { refusalFault } from "./refusals.js";

/** A failure after the request left, so the call may have been billed. */
const uncertain = (message: string): Fault => new Fault(message, { retryable: true, mayHaveHappened: true });

/** Whatever the SDK threw, in our own words. */
export function toFault(error: unknown, settings: RoleSettings, timedOut: boolean): Fault {
  const { role, sources, timeoutMs } = settings;
  if (error instanceof APIError && error.status) {
    return refusalFault({ status: error.status, error: error.error, headers: error.headers }, settings);
  }
  if (timedOut || error instanceof APIConnectionTimeoutError) {
    return uncertain(
      `The ${role} model did not answer within ${timeoutMs / 1000} s. If this lasts, check the server at ${sources.baseUrl}.`,
    );
  }
  if (error instanceof SyntaxError) return unreadableAnswer(settings);
  const code = networkCode(error);
  if (code && connectFailure(error)) {
    return new Fault(
      `The ${role} model's server cannot be reached (${code}). Check ${sources.baseUrl}, and that the server is running.`,
      { retryable: true },
    );
  }
  return uncertain(
    `The connection to the ${role} model broke${code ? ` (${code})` : ""}. If this lasts, check ${sources.baseUrl} and ${sources.apiKey}.`,
  );
}

function networkCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && typeof error.code === "string" ? error.code : networkCode(error.cause);
}

const carriesError = z.object({ error: z.union([z.string().min(1), z.looseObject({ code: z.unknown().optional() })]) });
const everyChoiceFailed = z.object({ choices: z.array(carriesError) });

/** OpenRouter reports a provider's failure with HTTP 200, at the top or in the choice, with the real status as its code. */
export function errorInAnswer(answer: unknown, settings: RoleSettings): Fault | undefined {
  const error = (carriesError.safeParse(answer).data ?? everyChoiceFailed.safeParse(answer).data?.choices[0])?.error;
  if (!error) return undefined;
  const code = typeof error === "string" ? undefined : error.code;
  const status = typeof code === "number" && code >= 400 && code < 600 ? code : 200;
  const { message, retryable, retryAfterMs, cause } = refusalFault({ status, error }, settings);
  return new Fault(message, { retryable, retryAfterMs, cause, mayHaveHappened: true });
}

export function unreadableAnswer({ role, sources }: RoleSettings): Fault {
  const what = role === "image" ? "no picture" : "nothing readable";
  return uncertain(
    `The ${role} model's answer held ${what}. Check that ${sources.baseUrl} is an OpenAI-compatible API, usually ending in /v1.`,
  );
}
