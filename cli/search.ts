// `verify` and `research`. They use the service's own budget and rate limits, and print each step as it happens.

import { accessSync, constants, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OVER_BUDGET } from "../src/delivery/budget.js";
import { describeError, UserError } from "../src/errors.js";
import { loadSettings } from "../src/settings/settings.js";
import type { SearchSession } from "../src/skills/api/search-session.js";
import { research as dig, type ResearchOptions } from "../src/skills/research/research.js";
import { startSearch } from "../src/skills/web/session.js";
import { LONGEST_QUESTION } from "../src/skills/web/text.js";
import { verifyClaim } from "../src/skills/web/verify.js";
import { withService } from "./service.js";

const SHOW_STEPS_EVERY_MS = 200;

/** `understudy verify`: the verdict, the words that it rests on, and where they stand. */
export async function verify(words: string[]): Promise<void> {
  const claim = typedText(words, "claim");
  const result = await runSearch((session) => verifyClaim(session, claim));
  if (!("quote" in result)) return console.log("Nothing found: no page that was read supports or contradicts it.");
  const verdict = result.outcome === "supported" ? "Supported." : `Contradicted. ${result.correction ?? ""}`.trim();
  console.log(`${verdict}\n"${result.quote}"\n${result.source}`);
}

/** `understudy research`: prints the report as Markdown, and with --out saves it beside what it was made from. */
export async function research(
  words: string[],
  { out, ...options }: ResearchOptions & { out?: string },
): Promise<void> {
  const question = typedText(words, "question");
  if (out !== undefined) prepareFolder(out);
  const result = await runSearch((session) => dig(session, question, options));
  if (result.outcome !== "found") return console.log("Nothing found that bears on the question.");
  if (out !== undefined) {
    const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
    const files = {
      "report.html": result.html,
      "report.md": result.markdown,
      "queries.json": asJson(result.queries),
      "raw.json": asJson(result.raw),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(out, name), content);
    console.error(`Saved ${Object.keys(files).join(", ")} in ${out}`);
  }
  process.stdout.write(result.markdown);
}

/** Before any money is spent. */
function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new UserError(`--out needs a folder that can be written to: ${describeError(error)}`);
  }
}

function typedText(words: string[], what: string): string {
  const text = words.join(" ").trim();
  if (!text) throw new UserError(`The ${what} is empty. Put it in quotes after the command.`);
  if (text.length > LONGEST_QUESTION)
    throw new UserError(`The ${what} is over ${LONGEST_QUESTION} characters. Shorten it.`);
  return text;
}

/** Runs the work, with its steps on standard error. An outcome that is no finding at all becomes an error. */
function runSearch<Result extends { outcome: string }>(work: (session: SearchSession) => Promise<Result>) {
  return withService(loadSettings(), async (service) => {
    if (!service.models.utility)
      throw new UserError("This needs a model. Set OPENAI_API_KEY, or run `npx understudy download persona`.");
    const session = startSearch(service, { friendId: null, turnId: null });
    const showSteps = (): void => {
      for (const step of session.steps.splice(0)) if (step !== OVER_BUDGET) console.error(step);
    };
    const timer = setInterval(showSteps, SHOW_STEPS_EVERY_MS);
    const result = await work(session).finally(() => {
      clearInterval(timer);
      showSteps();
    });
    if (result.outcome === "over-budget") throw new UserError(OVER_BUDGET);
    if (result.outcome === "unreachable")
      throw new UserError("A service could not be reached. The lines above say which.");
    return result;
  });
}
