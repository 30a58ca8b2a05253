// `understudy replay`: how many of the owner's real replies would the service have delivered as they were?
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describeError, UserError } from "../src/errors.js";
import { openModels } from "../src/models/models.js";
import type { ChatModel } from "../src/models/ports.js";
import { loadSettings, readSettings, type Settings, settingsFromEnvironment } from "../src/settings/settings.js";
import { openBudget, paidFor } from "../src/setup/spending.js";
import { counted } from "../src/text/counted.js";
import { importArchives, UNNAMED } from "../src/voice/archive/import.js";
import type { ArchiveFlags } from "./archive-options.js";
import { tryEncoder } from "./encoder.js";
import { readArchive, writeJson } from "./inspect.js";
import { startProgress } from "./progress.js";
import { chatLabel, type Outcome, play } from "./replay-play.js";
import { type Script, scriptOf } from "./replay-script.js";
import { countLines, printable, section } from "./voice-text.js";

const LONGEST_REPLY = 1600;
/** The only settings that the scratch service takes from the owner's. None names a model server, a channel or a store. */
const KEPT_SETTINGS = /^((ENCODER|MODEL|XDG|HF)_|TEXTS_PER_CONTACT_PER_HOUR$|BOT_TURNS$|UTILITY_TIMEOUT_MS$)/;
/** These would send a friend's words to the web. */
const WEB_SKILLS = "lookup,source,dig";

export async function replay(file: string, flags: ArchiveFlags & { json?: boolean; utility?: boolean }): Promise<void> {
  const archive = await readArchive(file, flags);
  const script = scriptOf(archive.messages);
  archive.close();
  if (!script.bursts.some(({ reply }) => reply.length > 0))
    throw new UserError(
      "There is nothing to replay. It needs a chat with one person, with replies of yours in its second half.",
    );

  const utility = flags.utility ? await openUtility() : undefined;
  const folder = scratchFolder();
  const kept = Object.entries(settingsFromEnvironment()).filter(([name]) => KEPT_SETTINGS.test(name));
  const settings = readSettings({ ...Object.fromEntries(kept), DATA_DIR: folder, SKILLS_OFF: WEB_SKILLS });
  const outcomes: Outcome[] = [];
  const imported = await importPast(settings, script, archive.owner ?? flags.me ?? UNNAMED);
  console.error(`Imported ${counted(imported, "exchange")}. Playing ${counted(script.bursts.length, "turn")}.`);
  const progress = startProgress("Replaying");
  try {
    for await (const outcome of play(settings, script, utility?.model)) {
      const refusal = utility?.failures.find((error) => error instanceof UserError);
      if (refusal) throw refusal;
      progress.update(outcomes.push(outcome) / script.bursts.length);
    }
  } finally {
    progress.stop();
    await utility?.close();
  }
  if (utility?.failures.length)
    console.error(
      `${counted(utility.failures.length, "call")} failed, and the figure is that of an outage. ${describeError(utility.failures[0])}`,
    );

  const setup = { imported, encoder: settings.encoder !== undefined, utility: utility?.model.name ?? null };
  const report = { ...setup, ...tally(script, outcomes) };
  if (flags.json) await writeJson(`${JSON.stringify(report)}\n`);
  else console.log(describe(report));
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
async function openUtility() {
  const { models, local } = await openModels(loadSettings());
  if (!models.utility)
    throw new UserError(
      "--utility needs a utility model. Set OPENAI_API_KEY, or run `npx understudy download persona`.",
    );
  const { budget, close } = await openBudget(settingsFromEnvironment());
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
        failures.push(error);
        throw error;
      }
    },
  };
  return { model, failures, close: () => Promise.all([close(), local.close()]) };
}

/** Gives how many exchanges were kept. Turns the encoder off in `settings` if it cannot be had. */
async function importPast(settings: Settings, { chats }: Script, me: string): Promise<number> {
  const rows = chats.flatMap(({ friend, past }, chat) =>
    past.map(({ at, fromMe, text }) => [chatLabel(chat), new Date(at).toISOString(), fromMe ? me : friend, text]),
  );
  const path = join(settings.dataDir, "past.csv");
  writeFileSync(path, stringify(rows, { header: true, columns: ["conversation", "timestamp", "sender", "text"] }));
  const encoder = await tryEncoder(settings);
  if (!encoder) settings.encoder = undefined;
  const progress = startProgress("Importing");
  try {
    return (await importArchives(settings.personaDir, [path], { me, encoder, onProgress: progress.update })).added;
  } finally {
    progress.stop();
    encoder?.close();
  }
}

function tally({ chats }: Script, outcomes: Outcome[]) {
  const answered = outcomes.filter(({ reply }) => reply.length > 0);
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
    tooLong: answered.length - scored.length,
    replies: scored.length,
    whole,
    share: scored.length > 0 ? whole / scored.length : null,
    causes,
    spoiled,
  };
}

function describe(report: ReturnType<typeof tally> & { encoder: boolean; utility: string | null }): string {
  const { whole, replies, share, tooLong, utility } = report;
  const summary = [
    `${whole} of ${counted(replies, "reply", "replies")} arrived whole and alone${share === null ? "" : `: ${(100 * share).toFixed(1)}%`}.`,
    `Left out: ${counted(tooLong, "reply", "replies")} over ${LONGEST_REPLY.toLocaleString("en")} characters.`,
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
