import { z } from "zod";
import { MINUTE } from "../../clock.js";
import { fillPrompt } from "../../text/prompts.js";
import { attempt, orOutcome, SearchError } from "../api/search-error.js";
import type { Page, SearchSession } from "../api/search-session.js";
import { withoutLinks } from "./links.js";
import { passagesAbout, wordsOf } from "./passages.js";
import { LONGEST_QUESTION, plainLine } from "./text.js";

const DEADLINE = 2 * MINUTE;
const TOKENS_PER_PAGE = 2_000;
/** Fewer words than this can be found on almost any page. */
const MIN_QUOTED_WORDS = 3;
const LONGEST_QUOTE = 500;

export type Verification =
  | { outcome: "supported" | "contradicted"; quote: string; correction?: string; source: string }
  | { outcome: "nothing" | "unreachable" | "over-budget" };

const searchShape = z.object({ query: z.string() });
const verdictShape = z.object({
  quote: z.string(),
  verdict: z.enum(["silent", "supports", "contradicts"]),
  correction: z.string().nullable(),
});

/** Reads search results one by one, until a page supports or contradicts the claim in words that are really on it. */
export function verifyClaim(session: SearchSession, claim: string): Promise<Verification> {
  return orOutcome(session, check(session.within(DEADLINE), plainLine(claim, LONGEST_QUESTION)));
}

async function check(session: SearchSession, claim: string): Promise<Verification> {
  const written = await session.ask({
    name: "claim_search",
    shape: searchShape,
    instructions: fillPrompt("web/claim-search", { today: session.today }),
    material: { claim },
    maxTokens: 100,
  });
  const query = written.query.trim() || claim;
  const results = await session.search(query);

  const errors: SearchError[] = [];
  for (const result of results) {
    const judging = session.read(result).then((page) => judge(session, claim, query, page));
    const verification = await attempt(session, judging);
    if (verification instanceof SearchError) errors.push(verification);
    else if (verification) return verification;
  }
  const judgedNone = errors.length === results.length;
  if (judgedNone && errors.some(({ outcome }) => outcome === "unreachable")) return { outcome: "unreachable" };
  session.note("No page settles it.");
  return { outcome: "nothing" };
}

async function judge(
  session: SearchSession,
  claim: string,
  query: string,
  page: Page,
): Promise<Verification | undefined> {
  const { url, title, text } = page;
  const { verdict, ...said } = await session.ask({
    name: "claim_verdict",
    shape: verdictShape,
    instructions: fillPrompt("web/claim-verdict", { today: session.today }),
    material: { claim, page: { url, title, text: passagesAbout(text, `${claim} ${query}`, TOKENS_PER_PAGE) } },
    maxTokens: 400,
  });
  if (verdict === "silent") return undefined;
  const found = findQuote(text, said.quote);
  if (!found) {
    session.note("Set a verdict aside: its quote is not on the page.");
    return undefined;
  }
  const quote = withoutLinks(found, LONGEST_QUOTE);
  session.note(`The page ${verdict} it: "${quote}"`);
  if (verdict === "supports") return { outcome: "supported", quote, source: url };
  const correction = withoutLinks(said.correction ?? "", 400);
  return { outcome: "contradicted", quote, ...(correction && { correction }), source: url };
}

/** The page's own spelling of the quote. Only case, spacing and the style of quotation marks and dashes may differ. */
export function findQuote(text: string, quote: string): string | undefined {
  const bare = plainLine(quote, 4 * LONGEST_QUOTE).replace(/^["“”'‘’«»…. ]+|["“”'‘’«»…. ]+$/g, "");
  if (wordsOf(bare).length < MIN_QUOTED_WORDS) return undefined;
  const pattern = bare
    .normalize()
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/["“”'‘’«»]/g, `["“”'‘’«»]`)
    .replace(/[-‐‑–—]/g, "[\\-‐‑–—]")
    .replaceAll(" ", "\\s");
  // It must not start or stop inside a word or a number: "built in 188" is not on a page that says 1889.
  const inWord = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";
  const before = new RegExp(`^${inWord}`, "u").test(bare) ? `(?<!${inWord})(?!(?<=\\d[.,])\\d)` : "";
  const after = new RegExp(`${inWord}$`, "u").test(bare) ? `(?!${inWord})(?!(?<=\\d)[.,]\\d)` : "";
  return new RegExp(before + pattern + after, "iu").exec(text.normalize())?.[0];
}
