// `understudy replay`: how many of the owner's real replies would the service have delivered as they were?

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describeError, UserError } from "../src/errors.js";
import type { ChatModel } from "../src/models/ports.js";
import { readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { pickSettings } from "../src/setup/resources.js";
import { type ModelParts, paidFor, withModels } from "../src/setup/spending.js";
import { counted } from "../src/text/counted.js";
import { UNNAMED } from "../src/voice/archive/import.js";
import type { ArchiveFlags } from "./archive-options.js";
import { importWithEncoder } from "./import.js";
import { readArchive, writeJson } from "./inspect.js";
import { withProgress } from "./progress.js";
import { chatLabel, type Outcome, play } from "./replay-play.js";
import { type Script, scriptOf } from "./replay-script.js";
import { countLines, printable, section } from "./voice-text.js";

const LONGEST_REPLY = 1600;
/** The only settings that the scratch service takes from the owner's. None names a model server, a channel or a store. */
const KEPT_SETTINGS = /^((ENCODER|MODEL|XDG|HF)_|TEXTS_PER_CONTACT_PER_HOUR$|BOT_TURNS$|UTILITY_TIMEOUT_MS$)/;
/** These would send a friend's words to the web. */
const WEB_SKILLS = "lookup,source,dig";

type ReplayFlags = ArchiveFlags & { json?: boolean; utility?: boolean };

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const archive = await readArchive(file, flags);
  const script = scriptOf(archive.messages);
  archive.close();
  if (!script.bursts.some(({ reply }) => reply.length > 0))
    throw new UserError(
      "There is nothing to replay. It needs a chat with one person, with replies of yours in its second half.",
    );

  const me = archive.owner ?? flags.me ?? UNNAMED;
  const report = await (flags.utility
    ? withModels(settingsFromEnvironment(), (parts) => measure(script, me, meteredUtility(parts)))
    : measure(script, me));
  if (flags.json) await writeJson(`${JSON.stringify(report)}\n`);
  else console.log(describe(report));
}

async function measure(script: Script, me: string, utility?: ReturnType<typeof meteredUtility>) {
  const kept = pickSettings(settingsFromEnvironment(), KEPT_SETTINGS);
  const settings = readSettings({ ...kept, DATA_DIR: scratchFolder(), SKILLS_OFF: WEB_SKILLS });
  const { added, hadEncoder } = await importWithEncoder(settings, [writePast(settings.dataDir, script, me)], { me });
  if (!hadEncoder) settings.encoder = undefined;
  console.error(`Imported ${counted(added, "message")}. Playing ${counted(script.bursts.length, "turn")}.`);

  const outcomes: Outcome[] = [];
  const failures = utility?.failures ?? [];
  await withProgress("Replaying", (update) => {
    function onOutcome(outcome: Outcome): void {
      const overBudget = failures.find((error) => error instanceof UserError);
      if (overBudget) throw overBudget;
      update(outcomes.push(outcome) / script.bursts.length);
    }
    return play(settings, script, onOutcome, utility?.model);
  });
  if (failures.length > 0)
    console.error(
      `${counted(failures.length, "call")} failed, so the figure is that of an outage. ${describeError(failures[0])}`,
    );
  return { imported: added, encoder: hadEncoder, utility: utility?.model.name ?? null, ...tally(script, outcomes) };
}

/** It holds private messages, so it is deleted however the process ends. */
function scratchFolder(): string {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  const folder = mkdtempSync(join(tmpdir(), "understudy-replay-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The owner's utility model. It is charged to the real budget, and so is free to the scratch service. */
function meteredUtility({ models, budget }: ModelParts) {
  if (!models.utility)
    throw new UserError(
      "--utility needs a utility model. Set OPENAI_API_KEY, or run `npx understudy download persona`.",
    );
  const paid = paidFor(models.utility, budget);
  // The service carries on without a model that fails, which would otherwise pass for a fair result.
  const failures: unknown[] = [];
  const model: ChatModel = {
    name: paid.name,
    maxCost: () => 0,
    async run(request, signal) {
      try {
        return { ...(await paid.run(request, signal)), cost: 0 };
      } catch (error) {
        if (!signal?.aborted || signal.reason?.name === "TimeoutError") failures.push(error);
        throw error;
      }
    },
  };
  return { model, failures };
}

/** Writes the chats' first halves as an archive, and gives its path. */
function writePast(folder: string, { chats }: Script, me: string): string {
  const rows = chats.flatMap(({ friend, past }, chat) =>
    past.map(({ at, fromMe, text }) => [chatLabel(chat), new Date(at).toISOString(), fromMe ? me : friend, text]),
  );
  const path = join(folder, "past.csv");
  writeFileSync(path, stringify(rows, { header: true, columns: ["conversation", "timestamp", "sender", "text"] }));
  return path;
}

function tally({ chats }: Script, outcomes: Outcome[]) {
  const answered = outcomes.filter(({ reply, isQuiet }) => reply.length > 0 && !isQuiet);
  const quiet = outcomes.filter(({ isQuiet }) => isQuiet);
  const scored = answered.filter(({ reply }) => reply.join("\n").length <= LONGEST_REPLY);
  const spoiled = scored.flatMap(({ chat, at, cause, texts, reply, sent }) =>
    cause ? { cause, friend: chats[chat]?.friend, at: new Date(at).toISOString(), texts, reply, sent } : [],
  );
  const causes: Record<string, number> = {};
  for (const { cause } of spoiled) causes[cause] = (causes[cause] ?? 0) + 1;
  const whole = scored.length - spoiled.length;
  return {
    linkedChats: new Set(outcomes.filter(({ isLinked }) => isLinked).map(({ chat }) => chat)).size,
    turns: outcomes.length,
    helplines: outcomes.filter(({ cause }) => cause === "helpline").length,
    quiet: quiet.length,
    quietWhereAnswered: quiet.filter(({ reply }) => reply.length > 0).length,
    tooLong: answered.length - scored.length,
    replies: scored.length,
    whole,
    share: scored.length > 0 ? whole / scored.length : null,
    causes,
    spoiled,
  };
}

function describe(report: Awaited<ReturnType<typeof measure>>): string {
  const { whole, replies, share, tooLong, utility } = report;
  const summary = [
    `${whole} of ${counted(replies, "reply", "replies")} arrived whole and alone${share === null ? "" : `: ${(100 * share).toFixed(1)}%`}.`,
    `Left out: ${counted(tooLong, "reply", "replies")} over ${LONGEST_REPLY.toLocaleString("en")} characters.`,
    `It chose to react or say nothing in ${counted(report.quiet, "turn")}, of which you had answered ${report.quietWhereAnswered}. Those are not scored.`,
    `${report.helplines} of ${counted(report.turns, "turn")} got a helpline, counting those that you did not answer.`,
    utility
      ? `The utility model was ${utility}.`
      : "The utility model was a stand-in that finds nothing. --utility uses yours.",
    ...(report.encoder ? [] : ["There was no encoder, so the checks went by English phrases alone."]),
  ];
  const details = report.spoiled.map(({ cause, friend, at, texts, reply, sent }) => [
    `${cause} (${friend}, ${at})`,
    ...texts.map((text) => `  friend: ${text}`),
    ...reply.map((text) => `     you: ${text}`),
    ...sent.map(({ text }) => `    sent: ${text}`),
  ]);
  return [
    summary.join("\n"),
    ...section("The others, by cause:", countLines(Object.entries(report.causes))),
    ...details.map((lines) => lines.map(printable).join("\n")),
  ].join("\n\n");
}
