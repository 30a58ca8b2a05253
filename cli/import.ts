import { join } from "node:path";
import { UserError } from "../src/errors.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { counted } from "../src/text/counted.js";
import {
  type ImportOptions,
  type ImportReport,
  importArchives,
  SCREENED_AT_IMPORT,
  UNNAMED,
} from "../src/voice/archive/import.js";
import { LEFT_OUT } from "../src/voice/archive/protect/screen.js";
import { TOPICS } from "../src/voice/topics.js";
import { openVoice } from "../src/voice/voice.js";
import type { ArchiveFlags } from "./archive-options.js";
import { askConsole, isUnderConsole, tellConsole } from "./console-link.js";
import { tryEncoder } from "./encoder.js";
import { withProgress } from "./progress.js";
import { chatName, countLines, printable, SENSITIVE, sampleText, section, tallyMarks } from "./voice-text.js";

interface ImportFlags extends ArchiveFlags {
  contacts?: string[];
  keep?: string[];
  excludePerson?: string[];
  excludeWord?: string[];
  excludeDates?: string[];
}

const KEEPABLE = ["groups", ...TOPICS] as const;
const NOTHING_KEPT = "Nothing was kept. A voice is made of your chats with friends.";
const TOP_CHATS = 10;
const WHO_GETS_WHAT = `Who can get what:
- A chat is kept whole, with its names and jokes, for the one friend whom it is linked to. \`understudy invite NAME\` links it.
  The model that answers them is sent parts of it, even if that model is hosted.
- A sensitive message comes up only if that friend raises it, and only if all your models are private.
  It never goes to a hosted model, a guest link, the quiz, a dataset, a note or a fact.
- Every friend gets your habits and small talk, and the facts that you approve. \`understudy facts\` drafts some.`;

export async function runImport(paths: string[], flags: ImportFlags): Promise<void> {
  const settings = loadSettings();
  const { personaDir } = settings;
  const { me, dateOrder, contacts, excludePerson = [], excludeWord = [], excludeDates = [] } = flags;
  const exclude = { people: excludePerson, words: excludeWord, dates: excludeDates };
  const ask = isUnderConsole ? askConsole : undefined;
  const options = { me, dateOrder, contacts, keep: readKeep(flags.keep ?? []), exclude, ask };

  const report = await importWithEncoder(settings, paths, options);
  if (report.removed > 0) await (await import("./voice.js")).purgeExamples();
  console.log(describe(report, personaDir, settings.encoder !== undefined));
  for (const warning of warningsOf(report, personaDir)) console.error(`\n${printable(withoutFlags(warning))}`);
  if (report.added + report.alreadyHeld + report.removed === 0) throw new UserError(NOTHING_KEPT);
}

/** The console has no flags to give. */
const hint = (words: string): string => (isUnderConsole ? "" : ` (${words})`);
const withoutFlags = (notice: string): string =>
  isUnderConsole ? notice.replace(/(?<=\.) [^."]*--[a-z][^.]*\.$/, "") : notice;

export async function importWithEncoder(settings: Settings, paths: string[], options: ImportOptions) {
  const encoder = await tryEncoder(settings);
  const report = await withProgress("Importing", (onProgress) =>
    importArchives(settings.personaDir, paths, { ...options, encoder, onProgress }),
  ).finally(() => encoder?.close());
  return { ...report, hadEncoder: encoder !== undefined };
}

function readKeep(lists: string[]): ImportOptions["keep"] {
  const asked = lists.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  return asked.flatMap((name) => {
    if (name === "private") return [...TOPICS];
    const known = KEEPABLE.find((one) => one === name);
    if (!known) throw new UserError(`--keep does not know "${name}". Choose from ${KEEPABLE.join(", ")} and private.`);
    return [known];
  });
}

function describe(report: ImportReport, folder: string, isScreened: boolean): string {
  const voice = openVoice(folder);
  const { spans } = voice.seenBy({ exit: "owner" });
  const sizes = spans.map(({ chat, first, last }) => [chatName(voice, chat), last - first + 1] as const);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  const waiting = isScreened ? voice.backlog.count() : 0;
  // Until a large archive has been screened, its counts would be those of the phrases alone.
  const marks = report.changed && waiting <= SCREENED_AT_IMPORT ? [...tallyMarks(voice)] : [];
  const sample = sampleText(voice);
  voice.close();

  const outcome = [
    !report.changed && "Nothing new: the voice is unchanged.",
    report.changed && (report.added > 0 || report.reactions === 0) && `Added ${counted(report.added, "message")}.`,
    report.reactions > 0 && `Added ${counted(report.reactions, "reaction")} of yours to messages that it had.`,
    report.alreadyHeld > 0 && `It had ${report.alreadyHeld.toLocaleString("en")} of these already.`,
    report.removed > 0 && `Removed ${counted(report.removed, "older message")} that the rules now leave out.`,
    `The voice${isUnderConsole ? "" : ` in ${folder}`} holds ${counted(total, "message")} in ${counted(spans.length, "chat")}.`,
    waiting > 0 &&
      `The running service will screen ${waiting.toLocaleString("en")} of them, linked chats first. Until then they count as sensitive.`,
  ]
    .filter(Boolean)
    .join(" ");
  void tellConsole({ summary: outcome });
  return [
    ...report.files.map(({ path, format, count, skipped }) =>
      [
        `Read ${counted(count, "message")} from ${printable(path)} (${format}).${skipped.size > 0 ? " Skipped:" : ""}`,
        ...countLines(skipped),
      ].join("\n"),
    ),
    ...section(
      "Never stored:",
      countLines([
        [`in group chats${hint("--keep groups")}`, report.groupMessages],
        ...[...report.leftOut].map(([reason, count]) => [LEFT_OUT[reason], count] as const),
      ]),
    ),
    ...section(
      "Kept, and marked as sensitive:",
      countLines(
        marks.map(([mark, count]) => [
          `${SENSITIVE[mark]}${TOPICS.some((topic) => topic === mark) ? hint(`--keep ${mark}`) : ""}`,
          count,
        ]),
      ),
    ),
    ...section(
      `The largest chats${hint("`understudy voice remove --person NAME` takes one out")}:`,
      countLines(sizes).slice(0, TOP_CHATS),
    ),
    ...section(`A sample${hint("`understudy voice show --all` prints everything")}:`, [sample]),
    ...(isUnderConsole ? [] : [WHO_GETS_WHAT, outcome]),
  ].join("\n\n");
}

function warningsOf(report: ImportReport, folder: string): string[] {
  const profile = join(folder, "persona.yaml");
  return [
    ...report.files.flatMap(({ notices }) => notices),
    report.files.some(({ format }) => format === "Telegram") &&
      "Telegram's terms, as others report them, bar training a model on its data. Read them before you train one.",
    ...report.unknownPeople.map((person) => `No chat is with "${person}". Check the spelling, or give their number.`),
    report.createdAs === UNNAMED &&
      `Created ${profile}. Put your name in it: the persona is called "${UNNAMED}" for now.`,
    report.createdAs !== UNNAMED && report.createdAs && `Created ${profile} for ${report.createdAs}.`,
  ].filter((warning) => typeof warning === "string");
}
