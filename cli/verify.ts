import { verifyClaim } from "../src/skills/web/verify.js";
import { runSearch, typedText } from "./search.js";

/** `understudy verify`: the verdict, the words that it rests on, and where they stand. */
export async function verify(words: string[]): Promise<void> {
  const claim = typedText(words, "claim");
  const result = await runSearch((session) => verifyClaim(session, claim));
  if (!("quote" in result)) return console.log("Nothing found: no page that was read supports or contradicts it.");
  const verdict = result.outcome === "supported" ? "Supported." : `Contradicted. ${result.correction ?? ""}`.trim();
  console.log(`${verdict}\n"${result.quote}"\n${result.source}`);
}
