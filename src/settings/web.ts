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
  /** How long to stay away after a 429 that does not say. A minute if absent. */
  blockMs?: number;
}

const USER_AGENT = "Understudy/0.1";

export type WebSettings = ReturnType<typeof readWeb>;

export function readWeb(reader: SettingsReader) {
  const contact = reader.read(
    "WEB_CONTACT",
    z.string().regex(/^[ -~]+$/, "must be an email address or a URL, in ASCII"),
  );
  const userAgent = contact ? `${USER_AGENT} (${contact})` : USER_AGENT;
  const service = (prefix: string, name: string, url: string, perMinute: number): OutsideService => ({
    name,
    userAgent,
    url: reader.read(`${prefix}_URL`, webUrl(url)) ?? url,
    perMinute: reader.read(`${prefix}_PER_MINUTE`, wholeNumber(1)) ?? perMinute,
  });

  return {
    searxng: reader.has("SEARXNG_URL") ? service("SEARXNG", "SearXNG", "http://localhost:8080", 60) : undefined,
    // A tenth under the stated limits: 200 a minute at Wikipedia (10 with no contact), 20 at the Library of Congress.
    wikipedia: service("WIKIPEDIA", "Wikipedia", "https://en.wikipedia.org", contact ? 180 : 9),
    chroniclingAmerica: {
      ...service("CHRONICLING_AMERICA", "Chronicling America", "https://www.loc.gov", 18),
      blockMs: 3_600_000,
    },
    openContext: {
      ...service("OPEN_CONTEXT", "Open Context", "https://opencontext.org", 40),
      userAgent: "oc-api-client",
    },
    /** Any other site hears nothing of the owner. */
    pageUserAgent: USER_AGENT,
    pageTimeoutMs: reader.read("PAGE_TIMEOUT_MS", wholeNumber(1, 120_000)) ?? 15_000,
    archiveTimeoutMs: reader.read("ARCHIVE_TIMEOUT_MS", wholeNumber(1, 180_000)) ?? 90_000,
    trustedOrigins: reader.read("TRUSTED_PAGE_ORIGINS", origins) ?? [],
  };
}

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@*]+\/?$/i.test(text) && URL.canParse(text);

const origins = z
  .string()
  .transform((list) => list.split(/[\s,;]+/).filter(Boolean))
  .pipe(z.array(z.string().refine(isOrigin, "must be a list of origins with no path, such as http://wiki.home:8080")))
  .transform((list) => list.map((origin) => new URL(origin).origin));
