import OpenAI from "openai";
import { z } from "zod";
import { connectFailure } from "../errors.js";
import { errorInAnswer, toFault, unreadableAnswer } from "./faults.js";
import type { RoleSettings } from "./ports.js";
import { roundUp } from "./prices.js";
import { withAnySignal } from "./signals.js";

/** One call to a role's server: made within the role's deadline, checked against `shape`, failing only with a `Fault`. */
type Endpoint = <Answer>(
  shape: z.ZodType<Answer>,
  request: (client: OpenAI, options: { signal: AbortSignal }) => Promise<unknown>,
  cancel?: AbortSignal,
) => Promise<Answer>;

/** The `usage` of a provider that says what it charged, in dollars, as OpenRouter does. */
export const billedShape = z.object({
  cost: z
    .number()
    .nonnegative()
    .transform((dollars) => roundUp(dollars * 1e6)),
});

export function openEndpoint(settings: RoleSettings): Endpoint {
  let client: OpenAI | undefined;
  return async (shape, request, cancel) => {
    // The SDK's own timeout ends when the headers arrive. The signal also covers a body that stalls.
    const deadline = AbortSignal.timeout(settings.timeoutMs);
    let answer: unknown;
    try {
      answer = await withAnySignal([deadline, cancel], (signal) => {
        client ??= openClient(settings);
        return request(client, { signal });
      });
    } catch (error) {
      throw toFault(error, settings, deadline.aborted);
    }
    const fault = errorInAnswer(answer, settings);
    if (fault) throw fault;
    const parsed = shape.safeParse(answer);
    if (!parsed.success) throw unreadableAnswer(settings);
    return parsed.data;
  };
}

function openClient({ baseUrl, apiKey, sources, timeoutMs }: RoleSettings): OpenAI {
  const hasOwnUrl = sources.baseUrl !== "OPENAI_BASE_URL";
  return new OpenAI({
    baseURL: baseUrl,
    // The SDK insists on a key, and reads the environment if given none. The header below decides what is sent.
    apiKey: apiKey || "unused",
    adminAPIKey: null,
    ...(hasOwnUrl && { organization: null, project: null }),
    defaultHeaders: { ...(hasOwnUrl && withoutCustomHeaders()), Authorization: apiKey ? `Bearer ${apiKey}` : null },
    timeout: timeoutMs,
    maxRetries: 0,
    fetch: (url, init) => fetch(url, init).catch(keepConnectFailure),
    // OPENAI_LOG=debug would print friends' messages.
    logLevel: "off",
  });
}

/** The SDK takes any error that reads "timed out" for a request that was not answered, and drops its cause. */
function keepConnectFailure(error: unknown): never {
  const code = connectFailure(error);
  throw code ? Object.assign(new AggregateError([error]), { code }) : error;
}

/** The SDK always adds OPENAI_CUSTOM_HEADERS, which may hold a secret meant for OpenAI. A null takes a header off again. */
function withoutCustomHeaders(): Record<string, null> {
  const lines = (process.env.OPENAI_CUSTOM_HEADERS ?? "").split("\n").filter((line) => line.includes(":"));
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf(":")).trim(), null]));
}
