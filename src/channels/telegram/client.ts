// grammY's errors hold the token, so none of them gets past this file.

import http from "node:http";
import https from "node:https";
import type { Api } from "grammy";
import { SECOND } from "../../clock.js";
import { connectFailure, Fault } from "../../errors.js";
import { withConnectTimeout } from "../connecting.js";
import type { TelegramSettings } from "./settings.js";

/** grammY types its signal as that of a polyfill. */
type Signal = Parameters<Api["getMe"]>[0];

export type Call = <Result>(
  work: (api: Api, signal: Signal) => Promise<Result>,
  signal?: AbortSignal,
) => Promise<Result>;

export const LONG_POLL_SECONDS = 25;
const DEADLINE = 15 * SECOND;

/** A 4xx response from Telegram. */
export class Refused extends Fault {
  constructor(
    readonly status: number,
    readonly description: string,
    retryAfter = 1,
  ) {
    super(adviceOn(status, description), {
      retryable: status === 429,
      retryAfterMs: status === 429 ? retryAfter * SECOND : 0,
      cause: status === 403 ? "blocked" : undefined,
    });
  }
}

function adviceOn(status: number, description: string): string {
  if (status === 401 || status === 404)
    return "Telegram does not accept TELEGRAM_BOT_TOKEN. Copy it again from @BotFather.";
  if (status === 429) return "Telegram asks for fewer messages for a while.";
  if (status === 403) return `They have blocked the bot on Telegram, or removed it (${description}).`;
  return `Telegram refused (${description}).`;
}

/** Like Node's own, which drops a connection after five idle seconds. A send on a stale one would end in doubt. */
function agentFor(url: string): http.Agent {
  const { Agent, globalAgent } = new URL(url).protocol === "https:" ? https : http;
  return withConnectTimeout(
    new Agent({ ...(globalAgent as https.Agent).options, keepAlive: true, timeout: 5 * SECOND }),
  );
}

/** Gives a function that makes a call, and throws only a `Fault`. */
export function telegramClient({ token, apiUrl }: TelegramSettings): Call {
  let api: Api | undefined;
  return async (work, signal = AbortSignal.timeout(DEADLINE)) => {
    const { Api, GrammyError } = await import("grammy");
    api ??= new Api(token, {
      apiRoot: apiUrl,
      timeoutSeconds: LONG_POLL_SECONDS + 10,
      baseFetchConfig: { agent: agentFor(apiUrl) },
    });
    try {
      return await work(api, signal as Signal);
    } catch (error) {
      if (error instanceof GrammyError && error.error_code < 500) {
        const secret = token.slice(token.indexOf(":") + 1);
        const description = String(error.description).replaceAll(secret, "…").slice(0, 200);
        throw new Refused(error.error_code, description, error.parameters.retry_after);
      }
      const code = connectFailure((error as { error?: unknown }).error);
      const mayHaveHappened = !code;
      const what = mayHaveHappened ? "did not answer properly" : `cannot be reached (${code})`;
      throw new Fault(`Telegram ${what}. If this lasts, check the network, and TELEGRAM_API_URL if it is set.`, {
        retryable: true,
        mayHaveHappened,
      });
    }
  };
}
