import { accessSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { describeError, UserError } from "../src/errors.js";
import type { Micros } from "../src/models/ports.js";
import { profileOf } from "../src/models/profile.js";
import { settingsFromEnvironment } from "../src/settings/settings.js";
import { type ModelParts, paidFor, withModels } from "../src/setup/spending.js";
import { scoresOf } from "../src/skills/quiz/scores.js";
import { planAnswers } from "../src/tuning/likeness/answers.js";
import { dollars } from "../src/tuning/likeness/ask.js";
import { assess } from "../src/tuning/likeness/assess.js";
import { gatherMaterial } from "../src/tuning/likeness/material.js";
import { renderReport } from "../src/tuning/likeness/report/render.js";
import { renderSummary } from "../src/tuning/likeness/report/summary.js";
import { readStranger } from "../src/tuning/likeness/stranger.js";
import { askYesOrNo, hasTerminal } from "./ask.js";
import { isUnderConsole, tellConsole } from "./console-link.js";
import { openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";

function wholeNumber(flag: string, least: number) {
  const error = `${flag} must be a whole number, ${least} or more.`;
  return z.coerce.number({ error }).int(error).min(least, error);
}

const flagsShape = z
  .object({
    against: z.string().min(1, "--against needs a file.").optional(),
    againstMe: z.string().optional(),
    dateOrder: z.enum(["dmy", "mdy", "ymd"], "--date-order must be dmy, mdy or ymd.").optional(),
    replies: wholeNumber("--replies", 2),
    concurrency: wholeNumber("--concurrency", 1),
    retrieval: z.boolean(),
    baseline: z.boolean(),
    out: z.string().optional(),
    json: z.boolean().default(false),
    yes: z.boolean().default(false),
  })
  .refine(({ against, againstMe }) => against || !againstMe, "--against-me needs --against FILE.");

export function likeness(given: unknown): Promise<void> {
  return withModels(settingsFromEnvironment(), (parts) => measure(given, parts));
}

async function measure(given: unknown, { settings, models, budget, encoder, store }: ModelParts): Promise<void> {
  const model = models.persona;
  const { data: flags, error } = flagsShape.safeParse(given);
  if (!flags) throw new UserError(error.issues.map(({ message }) => message).join(" "));
  const persona = await openScreenedPersona(settings);
  const { voice } = persona;
  if (!voice) {
    throw new UserError(
      `There are no messages to compare with in ${settings.personaDir}. Run \`understudy import\` first.`,
    );
  }

  const stranger = flags.against
    ? await readStranger(flags.against, { me: flags.againstMe, dateOrder: flags.dateOrder }, console.error)
    : undefined;
  const profile = profileOf(settings);
  const material = gatherMaterial(voice, { replies: flags.replies, isTrained: profile.hasReadArchive, stranger });
  const out = resolve(flags.out ?? join(settings.dataDir, "likeness.html"));
  checkWritable(out);
  for (const warning of material.warnings) console.error(warning);

  const setup = {
    model: model && paidFor(model, budget),
    profile,
    encoder,
    retrieval: flags.retrieval,
    baseline: flags.baseline,
  };
  const { calls, answer } = await planAnswers(persona, material.questions, setup);
  if (calls) {
    const quote = `Asking ${model?.name} for ${calls.tasks.length} replies will cost at most ${dollars(calls.limit)}.`;
    console.error(quote);
    if (!flags.yes && calls.limit > 0)
      await confirmSpending(quote, calls.limit, budget.limitOf("ordinary") - (await budget.spentToday()));
  } else {
    console.error("No model is set, so this scores your own small talk, picked by its words, and costs nothing.");
  }

  const answers = await withProgress("Answering", (update) => answer(flags.concurrency, update)).finally(() => {
    if (calls) console.error(`Spent ${dollars(calls.spent)}.`);
  });
  const report = assess({ voice, material, setup, answers, calls });
  report.result.quiz = await scoresOf(store, ({ name, username, handle }) => name ?? username ?? handle);
  writeFileSync(out, renderReport(report));
  console.log(flags.json ? JSON.stringify({ ...report.result, report: out }) : renderSummary(report.result));
  await tellConsole({ summary: report.result.verdict });
  if (!isUnderConsole) console.error(`The report is in ${out}. It holds private messages.`);
}

/** Before any money is spent on a report that has nowhere to go. */
function checkWritable(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    // A slip such as `--out chat.csv` must not cost anyone their archive.
    if (existing && !/\.html?$/i.test(path)) throw new Error("it would replace a file that is not a web page");
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new UserError(
      `The report cannot be written to ${path}: ${describeError(error)}. Name another file with --out.`,
    );
  }
}

async function confirmSpending(quote: string, limit: Micros, left: Micros): Promise<void> {
  if (!hasTerminal() && !isUnderConsole) {
    if (limit <= left) return;
    throw new UserError(
      `That is over what is left of DAILY_BUDGET_USD (${dollars(Math.max(0, left))}), so nothing was spent. Raise that or lower --replies, or pass --yes to go as far as it lasts. ` +
        "For a local model, set PERSONA_PRICE_IN=0 and PERSONA_PRICE_OUT=0.",
    );
  }
  if (!(await askYesOrNo(isUnderConsole ? `${quote} Go ahead?` : "Go ahead?")))
    throw new UserError("Stopped. Nothing was spent.");
}
