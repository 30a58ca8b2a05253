// What an error response means: how long to back off, and what the owner can do.
import { DAY, MINUTE } from "../../clock.js";
import { readRetryAfter } from "../../models/retry-after.js";
import type { OutsideService } from "../../settings/web.js";
import { SearchError } from "../api/search-error.js";
import type { HttpResponse } from "./request.js";

/** A page of the site itself may mention a CAPTCHA too, but is far longer. */
const LONGEST_CAPTCHA_PAGE = 30_000;

interface Refusal {
  error: SearchError;
  /** How long every process must back off from the service. */
  pauseMs: number;
}

export function refusalOf({ status, headers }: HttpResponse, name: string, service?: OutsideService): Refusal {
  const pauseMs = Math.min(DAY, readRetryAfter(headers) || (status === 429 ? (service?.blockMs ?? MINUTE) : 0));
  const say = (what: string): string => `${name} ${what} (HTTP ${status}). ${service?.advice?.[status] ?? ""}`.trim();
  if (status === 429) {
    return { pauseMs, error: new SearchError("unreachable", say("asked us to slow down"), pauseMs || undefined) };
  }
  if (status === 408 || status >= 500)
    return { pauseMs, error: new SearchError("unreachable", say("failed"), pauseMs) };
  return { pauseMs, error: new SearchError("unreadable", say("refused the request")) };
}

/** A CAPTCHA has no status of its own, and may even come as a success. */
export function captchaIn(response: HttpResponse, service: OutsideService, askedItsApi: boolean): Refusal | undefined {
  const { status, headers, bytes } = response;
  const isPage = /html/i.test(headers.get("content-type") ?? "") && !/^\s*[[{]/.test(bytes.toString("utf8", 0, 100));
  const isCaptcha =
    headers.get("cf-mitigated") === "challenge" ||
    (isPage && askedItsApi && (status < 300 || status === 403)) ||
    (isPage && status !== 404 && bytes.length < LONGEST_CAPTCHA_PAGE && /captcha/i.test(bytes.toString()));
  if (!isCaptcha) return undefined;
  const pauseMs = Math.min(DAY, Math.max(readRetryAfter(headers), service.blockMs ?? MINUTE));
  const minutes = Math.ceil(pauseMs / MINUTE);
  const message = `${service.name} showed a CAPTCHA. Asking again would prolong the block, so it is left alone for ${minutes} minutes.`;
  return { pauseMs, error: new SearchError("unreachable", message) };
}
