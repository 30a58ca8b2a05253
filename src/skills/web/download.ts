import type { OutsideService, WebSettings } from "../../settings/web.js";
import type { RateLimits } from "../../store/rate-limits.js";
import { SearchError } from "../api/search-error.js";
import type { Link } from "../api/search-session.js";
import { mayOpen } from "./address-rule.js";
import { backOff, retrying, waitForSlot } from "./rate-limit.js";
import { captchaIn, refusalOf } from "./refusal.js";
import { notPublic, request } from "./request.js";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

interface Download {
  /** Where the redirects ended. */
  url: string;
  contentType: string;
  bytes: Buffer;
}

export interface Limits {
  web: WebSettings;
  rateLimits: RateLimits;
  deadline: number;
}

export function originsTrustedFor({ from }: Pick<Link, "from">, web: WebSettings): string[] {
  return from ? [...web.trustedOrigins, new URL(from.url).origin] : web.trustedOrigins;
}

/** Fetches a link, with the address rule and the rate limit applied afresh to each redirect. */
export function download(limits: Limits, link: Link, accept: string, timeoutMs: number): Promise<Download> {
  return retrying(limits.deadline, () => follow(limits, link, accept, timeoutMs));
}

async function follow(limits: Limits, link: Link, accept: string, timeoutMs: number): Promise<Download> {
  const { web, rateLimits, deadline } = limits;
  const trusted = originsTrustedFor(link, web);
  let address = link.url;
  let timeLeft = timeoutMs;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!mayOpen(address, trusted)) throw notPublic((URL.canParse(address) && new URL(address).host) || "That link");
    const url = new URL(address);
    const service = link.from ?? serviceAt(url, web);
    const name = service?.name ?? url.host;
    if (service) await waitForSlot(rateLimits, service, deadline);

    const isOwnOrigin = service !== undefined && new URL(service.url).origin === url.origin;
    const startedAt = Date.now();
    const response = await request(url, {
      name,
      headers: {
        accept,
        "user-agent": service?.userAgent ?? web.pageUserAgent,
        ...(isOwnOrigin && service.apiKey && { authorization: `Bearer ${service.apiKey}` }),
      },
      mayBeLocal: trusted.includes(url.origin),
      readsErrors: service?.showsCaptcha,
      timeoutMs: Math.min(timeLeft, deadline - startedAt),
    });
    timeLeft -= Date.now() - startedAt;
    const { status, headers, bytes } = response;
    const captcha = service?.showsCaptcha && captchaIn(response, service, isOwnOrigin && accept === "application/json");
    if (!captcha && status < 300) return { url: url.href, contentType: headers.get("content-type") ?? "", bytes };

    const location = headers.get("location");
    if (!captcha && REDIRECTS.includes(status) && location && URL.canParse(location, url.href)) {
      address = new URL(location, url).href;
      continue;
    }
    const { error, pauseMs } = captcha || refusalOf(response, name, service);
    if (service) await backOff(rateLimits, service, pauseMs);
    throw error;
  }
  throw new SearchError("unreadable", `${new URL(link.url).host} redirects too many times.`);
}

/** A friend's link to Wikipedia counts against Wikipedia's rate limit like any other request, but gets no key. */
function serviceAt({ origin }: URL, web: WebSettings): OutsideService | undefined {
  const services = [web.wikipedia, web.chroniclingAmerica, web.openContext, { ...web.openAlex, apiKey: undefined }];
  return services.find(({ url }) => new URL(url).origin === origin);
}
