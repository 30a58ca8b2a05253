import { z } from "zod";
import { Fault } from "../errors.js";
import type { RoleSettings } from "./ports.js";
import { readRetryAfter } from "./retry-after.js";

const words = z.string().catch("");
/** The API's error object. Its message may quote a key or a friend, so it is matched against and never passed on. */
const apiError = z.object({ message: words, type: words, code: words, param: words });

const OUT_OF_MONEY = /insufficient_quota|credit_balance|(spend|usage)_limit_exceeded|billing_/;
const MODERATED = /moderation_blocked|content_policy_violation|content_filter|invalid_prompt/;
const TOO_LONG =
  /context_length_exceeded|exceed_context_size|(maximum|available|exceeds?( the)?) context|context size has been exceeded/i;
const UNSUPPORTED =
  /unsupported|not support|unavailable|not available|unknown[ _](param|field|name|variant)|unrecognized|not (permitted|allowed)|must be one of|invalid (value|option)|should be/i;

/** Parameters that a request can do without, or spell another way. */
const OPTIONAL = [
  "max_tokens",
  "max_completion_tokens",
  "reasoning_effort",
  "store",
  "response_format",
  "quality",
  "output_format",
  "output_compression",
];

/** Older builds of llama.cpp's server say this of `n`, with HTTP 500. */
const ONE_CHOICE = /only one completion choice/i;

/** A refusal of something in the request's own form, and not of its key, its model or its content. */
export class BadRequest extends Fault {
  constructor(message: string) {
    super(message, { retryable: false });
  }
}

/** A refusal that says the server does not take one of the optional parameters. */
export class UnsupportedParameter extends BadRequest {
  constructor(
    message: string,
    readonly parameter: string,
  ) {
    super(message);
  }
}

interface Refusal {
  status: number;
  error: unknown;
  headers?: Headers;
}

/** What an error from the server means, and what to do about it. */
export function refusalFault({ status, error, headers }: Refusal, { role, model, sources }: RoleSettings): Fault {
  const { message, type, code, param } = apiError.parse(
    error && typeof error === "object" && !Array.isArray(error) ? error : { message: error },
  );
  const codes = `${type} ${code}`;
  const modelSetting = `${role.toUpperCase()}_MODEL`;
  const label = [`HTTP ${status}`, [code, type].find((word) => /^[a-z_]{1,50}$/.test(word))].filter(Boolean).join(", ");
  const say = (what: string, fix: string) => `The ${role} model ${what} (${label}). ${fix}`;
  const permanent = (what: string, fix: string, cause?: Fault["cause"]) =>
    new Fault(say(what, fix), { retryable: false, cause });

  if (status === 402 || OUT_OF_MONEY.test(codes)) {
    return permanent(
      "is out of credit",
      `Add credit or raise the spending limit on the account behind ${sources.apiKey}.`,
      "no-credit",
    );
  }
  if (MODERATED.test(codes) || (status === 403 && /flagged|moderation/i.test(message))) {
    return permanent("declined the content", "The same request would be declined again.", "moderation");
  }
  if (status === 413 || TOO_LONG.test(`${codes} ${message}`)) {
    return permanent(
      "was sent more than it can take",
      `Give the server a larger context, or set ${modelSetting} to a model with one.`,
      "context-too-long",
    );
  }
  if (status === 401 || code === "invalid_api_key") return permanent("refused the key", `Check ${sources.apiKey}.`);
  if (
    status === 404 ||
    status === 410 ||
    code === "model_not_found" ||
    (status === 400 && (param === "model" || /not a valid model/i.test(message)))
  ) {
    return permanent(
      `"${model}" does not exist or has been shut down`,
      `Set ${modelSetting} to a current model, and check ${sources.baseUrl}.`,
    );
  }
  if (status === 403) {
    return permanent(
      `"${model}" is not open to this account`,
      `Check the permissions of ${sources.apiKey} and that the organisation is verified, or change ${modelSetting}.`,
    );
  }
  const fix = `Check that ${modelSetting} names a model that can do this job.`;
  if (param === "n" || ONE_CHOICE.test(message)) return new BadRequest(say("gives only one answer a call", fix));
  const retryAfterMs = readRetryAfter(headers);
  if (status === 429) {
    return new Fault(say("is being called too often", "If this lasts, raise the account's rate limit."), {
      retryable: true,
      retryAfterMs,
    });
  }
  if (status === 408 || status === 409 || status === 200 || status >= 500) {
    // With its own JSON error the API says that it did not do the work. A gateway's page says nothing of the kind.
    const apiSaidNo = status < 500 || ((status === 500 || status === 503) && Boolean(error));
    return new Fault(say("failed", `If this lasts, check the server at ${sources.baseUrl}.`), {
      retryable: true,
      mayHaveHappened: !apiSaidNo,
      retryAfterMs,
    });
  }
  // The first one named is the culprit: "'max_tokens' is not supported. Use 'max_completion_tokens' instead."
  const parameter = `${param} ${message}`
    .replace(/json[_ ](schema|object|mode)|response format|structured outputs?/gi, "response_format")
    .split(/\W+/)
    .find((word) => OPTIONAL.includes(word));
  if ((status === 400 || status === 422) && parameter && UNSUPPORTED.test(`${codes} ${message}`)) {
    return new UnsupportedParameter(say(`does not take ${parameter}`, fix), parameter);
  }
  return new BadRequest(say("refused the request", fix));
}
