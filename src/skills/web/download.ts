import { DAY, MINUTE } from "../../clock.js";
import { readRetryAfter } from "../../models/retry-after.js";
import type { OutsideService, WebSettings } from "../../settings/web.js";
import type { Paces } from "../../store/paces.js";
import { SearchError } from "../api/search-error.js";
import type { Link } from "../api/search-session.js";
import { mayOpen } from "./address-rule.js";
import { awaitTurn, retrying } from "./pace.js";
import { notPublic, request } from "./request.js";

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Download {
  /** Where the redirects ended. */
  url: string;
  contentType: string;
  bytes: Buffer;
}

export interface Limits {
  web: WebSettings;
  paces: Paces;
  deadline: number;
}

export function originsTrustedFor({ from }: Pick<Link, "from">, web: WebSettings): string[] {
  return from ? [...web.trustedOrigins, new URL(from.url).origin] : web.trustedOrigins;
}

/** Fetches a link, with the address rule and the rate limit applied afresh to each redirect. */
export function download(limits: Limits, link: Link, accept: string, timeoutMs: number): Promise<Download> {
  return retrying(limits.deadline, () => follow(limits, link, accept, timeoutMs));
}

async function follow(
  { web, paces, deadline }: Limits,
  link: Link,
  accept: string,
  timeoutMs: number,
): Promise<Download> {
  const trusted = originsTrustedFor(link, web);
  let address = link.url;
  let timeLeft = timeoutMs;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    if (!mayOpen(address, trusted)) throw notPublic((URL.canParse(address) && new URL(address).host) || "That link");
    const url = new URL(address);
    const service = link.from ?? serviceAt(url, web);
    const name = service?.name ?? url.host;
    if (service) await awaitTurn(paces, service, deadline);

    const startedAt = Date.now();
    const { status, headers, bytes } = await request(url, {
      name,
      headers: { accept, "user-agent": service?.userAgent ?? web.pageUserAgent },
      mayBeLocal: trusted.includes(url.origin),
      timeoutMs: Math.min(timeLeft, deadline - startedAt),
    });
    timeLeft -= Date.now() - startedAt;
    if (status < 300) return { url: url.href, contentType: headers.get("content-type") ?? "", bytes };

    const location = headers.get("location");
    if (REDIRECTS.includes(status) && location && URL.canParse(location, url.href)) {
      address = new URL(location, url).href;
      continue;
    }
    const wait = Math.min(DAY, readRetryAfter(headers) || (status === 429 ? (service?.blockMs ?? MINUTE) : 0));
    if (service && wait > 0) await paces.pause(service.name, Date.now() + wait);
    if (status === 429) throw new SearchError("unreachable", `${name} asked us to slow down (HTTP 429).`, wait);
    if (status === 408 || status >= 500) throw new SearchError("unreachable", `${name} failed (HTTP ${status}).`, wait);
    throw new SearchError("unreadable", `${name} refused the request (HTTP ${status}).`);
  }
  throw new SearchError("unreadable", `${new URL(link.url).host} redirects too many times.`);
}

/** A friend's link to Wikipedia counts against Wikipedia's rate limit like any other request. */
function serviceAt({ origin }: URL, web: WebSettings): OutsideService | undefined {
  return [web.wikipedia, web.chroniclingAmerica, web.openContext].find(({ url }) => new URL(url).origin === origin);
}
