// The settings of looking things up: which services are asked, how often, and which pages may be read.
import { z } from "zod";
import { type SettingsReader, webUrl, wholeNumber } from "./fields.js";

/** A search service or an archive, at the address that the owner chose. */
export interface OutsideService {
  /** Shown in steps. Its rate limit is kept under this name too. */
  name: string;
  url: string;
  perMinute: number;
  userAgent: string;
  /** How long to back off after a 429 with no Retry-After. A minute if absent. */
  blockMs?: number;
  /** It may show a CAPTCHA where others send a 429. */
  showsCaptcha?: boolean;
  /** What the owner can do about a status. */
  advice?: Record<number, string>;
  /** Sent in a header, to the origin of `url` alone. URLs are shown and saved, so it is never part of one. */
  apiKey?: string;
}

const USER_AGENT = "Understudy/0.1";

const OPENALEX_ADVICE: Record<"withKey" | "withoutKey", Record<number, string>> = {
  withKey: {
    401: "Check OPENALEX_API_KEY, or remove it.",
    429: "The key's allowance may be spent until midnight UTC.",
  },
  withoutKey: {
    429: "A free OPENALEX_API_KEY allows ten times as many searches a day.",
    503: "When it is busy, it searches only for those with an OPENALEX_API_KEY, which is free.",
  },
};

export type WebSettings = ReturnType<typeof readWeb>;

export function readWeb(reader: SettingsReader) {
  const contact = reader.read("WEB_CONTACT", emailOrUrl);
  const apiKey = reader.read("OPENALEX_API_KEY", z.string().regex(/^[!-~]+$/, "must be the key alone, with no spaces"));
  const userAgent = contact ? `${USER_AGENT} (${contact})` : USER_AGENT;
  const service = (prefix: string, name: string, url: string, perMinute: number): OutsideService => ({
    name,
    userAgent,
    url: reader.read(`${prefix}_URL`, webUrl(url)) ?? url,
    perMinute: reader.read(`${prefix}_PER_MINUTE`, wholeNumber(1)) ?? perMinute,
  });

  return {
    searxng: reader.has("SEARXNG_URL")
      ? {
          ...service("SEARXNG", "SearXNG", "http://localhost:8080", 60),
          // Its limiter takes any request for JSON for a bot's, so waiting cures nothing.
          blockMs: 0,
          advice: { 429: "Its limiter refuses programs: set server.limiter to false, or add this machine to pass_ip." },
        }
      : undefined,
    // A tenth under the stated limits: 200 a minute at Wikipedia (10 with no contact), 20 at the Library of Congress.
    wikipedia: {
      ...service("WIKIPEDIA", "Wikipedia", "https://en.wikipedia.org", contact ? 180 : 9),
      advice: contact ? undefined : { 429: "It allows more with WEB_CONTACT set." },
    },
    chroniclingAmerica: {
      ...service("CHRONICLING_AMERICA", "Chronicling America", "https://www.loc.gov", 18),
      blockMs: 3_600_000,
      showsCaptcha: true,
    },
    openContext: {
      ...service("OPEN_CONTEXT", "Open Context", "https://opencontext.org", 40),
      userAgent: "oc-api-client",
    },
    openAlex: {
      ...service("OPENALEX", "OpenAlex", "https://api.openalex.org", 60),
      apiKey,
      advice: apiKey ? OPENALEX_ADVICE.withKey : OPENALEX_ADVICE.withoutKey,
    },
    /** Any other site hears nothing of the owner. */
    pageUserAgent: USER_AGENT,
    pageTimeoutMs: reader.read("PAGE_TIMEOUT_MS", wholeNumber(1, 120_000)) ?? 15_000,
    archiveTimeoutMs: reader.read("ARCHIVE_TIMEOUT_MS", wholeNumber(1, 180_000)) ?? 90_000,
    trustedOrigins: reader.read("TRUSTED_PAGE_ORIGINS", origins) ?? [],
  };
}

/** Wikimedia counts a caller as known only if it finds one of these in the User-Agent. */
const emailOrUrl = z
  .string()
  .regex(
    /^(?=[ -~]+$).*([\w+-]@([a-z\d-]+\.)+[a-z]{2}|\bhttps?:\/\/([a-z\d-]+\.)+[a-z]{2})/i,
    "must be an email address or a full URL, in ASCII, such as you@example.com or https://example.com",
  );

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@*]+\/?$/i.test(text) && URL.canParse(text);

const origins = z
  .string()
  .transform((list) => list.split(/[\s,;]+/).filter(Boolean))
  .pipe(z.array(z.string().refine(isOrigin, "must be a list of origins with no path, such as http://wiki.home:8080")))
  .transform((list) => list.map((origin) => new URL(origin).origin));
