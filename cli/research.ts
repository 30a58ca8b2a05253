import { accessSync, constants, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError, UserError } from "../src/errors.js";
import { research as dig, type ResearchOptions } from "../src/skills/research/research.js";
import { runSearch, typedText } from "./search.js";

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
