// The settings of looking things up: which services are asked, how often, and which pages may be read.
import type { SettingsReader } from "./reader.js";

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
  const [contact, apiKey] = [reader.get("WEB_CONTACT"), reader.get("OPENALEX_API_KEY")];
  const userAgent = contact ? `${USER_AGENT} (${contact})` : USER_AGENT;
  const service = (name: string, url: string, perMinute: number): OutsideService => ({
    name,
    userAgent,
    url,
    perMinute,
  });
  const searxng = reader.get("SEARXNG_URL");

  return {
    searxng: searxng
      ? {
          ...service("SearXNG", searxng, reader.get("SEARXNG_PER_MINUTE")),
          // Its limiter takes any request for JSON for a bot's, so waiting cures nothing.
          blockMs: 0,
          advice: { 429: "Its limiter refuses programs: set server.limiter to false, or add this machine to pass_ip." },
        }
      : undefined,
    wikipedia: {
      ...service("Wikipedia", reader.get("WIKIPEDIA_URL"), reader.get("WIKIPEDIA_PER_MINUTE") ?? (contact ? 180 : 9)),
      advice: contact ? undefined : { 429: "It allows more with WEB_CONTACT set." },
    },
    chroniclingAmerica: {
      ...service(
        "Chronicling America",
        reader.get("CHRONICLING_AMERICA_URL"),
        reader.get("CHRONICLING_AMERICA_PER_MINUTE"),
      ),
      blockMs: 3_600_000,
      showsCaptcha: true,
    },
    openContext: {
      ...service("Open Context", reader.get("OPEN_CONTEXT_URL"), reader.get("OPEN_CONTEXT_PER_MINUTE")),
      userAgent: "oc-api-client",
    },
    openAlex: {
      ...service("OpenAlex", reader.get("OPENALEX_URL"), reader.get("OPENALEX_PER_MINUTE")),
      apiKey,
      advice: apiKey ? OPENALEX_ADVICE.withKey : OPENALEX_ADVICE.withoutKey,
    },
    /** Any other site hears nothing of the owner. */
    pageUserAgent: USER_AGENT,
    pageTimeoutMs: reader.get("PAGE_TIMEOUT_MS"),
    archiveTimeoutMs: reader.get("ARCHIVE_TIMEOUT_MS"),
    trustedOrigins: reader.get("TRUSTED_PAGE_ORIGINS") ?? [],
  };
}
