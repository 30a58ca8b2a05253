import { join } from "node:path";
import { UserError } from "../src/errors.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { counted } from "../src/text/counted.js";
import { type ImportOptions, type ImportReport, importArchives, UNNAMED } from "../src/voice/archive/import.js";
import { LEFT_OUT } from "../src/voice/archive/protect/screen.js";
import { VOICE_FILE } from "../src/voice/file.js";
import { TOPICS } from "../src/voice/topics.js";
import { openVoice } from "../src/voice/voice.js";
import type { ArchiveFlags } from "./archive-options.js";
import { tryEncoder } from "./encoder.js";
import { withProgress } from "./progress.js";
import { countLines, printable, sampleText, section } from "./voice-text.js";

interface ImportFlags extends ArchiveFlags {
  contacts?: string[];
  keep?: string[];
  excludePerson?: string[];
  excludeWord?: string[];
  excludeDates?: string[];
}

const KEEPABLE = ["groups", ...TOPICS] as const;
const TOP_CONTACTS = 10;

export async function runImport(paths: string[], flags: ImportFlags): Promise<void> {
  const settings = loadSettings();
  const { personaDir } = settings;
  const { me, dateOrder, contacts, excludePerson = [], excludeWord = [], excludeDates = [] } = flags;
  const exclude = { people: excludePerson, words: excludeWord, dates: excludeDates };
  const options = { me, dateOrder, contacts, keep: readKeep(flags.keep ?? []), exclude };

  const report = await importWithEncoder(settings, paths, options);
  if (report.removed > 0) await (await import("./voice.js")).purgeExamples();
  console.log(describe(report, personaDir, settings.encoder !== undefined));
  for (const warning of warningsOf(report, flags, personaDir)) console.error(`\n${printable(warning)}`);
}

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
  const voice = openVoice(join(folder, VOICE_FILE));
  const waiting = isScreened ? voice.screening().unscreened().length : 0;
  const total = voice.sessions().reduce((sum, { size }) => sum + size, 0);
  const sample = sampleText(voice);
  voice.close();

  const outcome = [
    report.changed ? `Added ${counted(report.added, "exchange")}.` : "Nothing new: the voice is unchanged.",
    report.alreadyHeld > 0 && `It had ${report.alreadyHeld.toLocaleString("en")} of these already.`,
    report.removed > 0 && `Removed ${counted(report.removed, "older exchange")} that the rules now leave out.`,
    `The voice in ${folder} holds ${counted(total, "exchange")}.`,
    waiting > 0 && `${waiting.toLocaleString("en")} of them are not used until the running service has screened them.`,
  ];
  return [
    ...report.files.map(({ path, format, count, skipped }) =>
      [
        `Read ${counted(count, "message")} from ${printable(path)} (${format}).${skipped.size > 0 ? " Skipped:" : ""}`,
        ...countLines(skipped),
      ].join("\n"),
    ),
    ...section(
      "Messages left out:",
      countLines([
        ["in group chats (--keep groups)", report.groupMessages],
        ["that answer nothing, or got no answer", report.unpaired],
      ]),
    ),
    ...section(
      "Exchanges left out:",
      countLines(
        [...report.leftOut].map(([reason, count]) => {
          const flag = TOPICS.some((topic) => topic === reason) ? ` (--keep ${reason})` : "";
          return [`${LEFT_OUT[reason]}${flag}`, count];
        }),
      ),
    ),
    ...section(
      "Top contacts, by exchanges kept (`understudy voice remove --person NAME` takes one out):",
      countLines(report.contacts.slice(0, TOP_CONTACTS).map(({ label, kept }) => [label, kept])),
    ),
    ...section("A sample of what was kept (`understudy voice show --all` prints it all):", [sample]),
    "A chat's exchanges are shown only to the friend whose number or email address it is with, or to whom you link it in the console. Everyone gets your habits and small talk, and the facts that you approve: `understudy facts` drafts some.",
    outcome.filter(Boolean).join(" "),
  ].join("\n\n");
}

function warningsOf(report: ImportReport, flags: ImportFlags, folder: string): string[] {
  const profile = join(folder, "persona.yaml");
  const nameless = report.contacts.filter(({ label }) => /^[+\d\s().-]+$|@/.test(label)).length;
  return [
    ...report.files.flatMap(({ notices }) => notices),
    ...report.unknownPeople.map((person) => `No chat is with "${person}". Check the spelling, or give their number.`),
    ...report.contacts
      .filter(({ kept, romantic }) => romantic >= Math.max(3, kept / 50))
      .slice(0, TOP_CONTACTS)
      .map(
        ({ label }) =>
          `The chat with ${label} often turns to dating or sex, and hints slip through. Consider removing it.`,
      ),
    report.added + report.alreadyHeld === 0 && "Nothing was kept. A voice is made of your replies to friends.",
    nameless > 0 &&
      !flags.contacts &&
      `Names cannot be scrubbed for ${counted(nameless, "chat")} known only by a number or an address. Import again with --contacts FILE.vcf.`,
    report.createdAs === UNNAMED &&
      `Created ${profile}. Put your name in it: the persona is called "${UNNAMED}" for now.`,
    report.createdAs !== UNNAMED && report.createdAs && `Created ${profile} for ${report.createdAs}.`,
  ].filter((warning) => typeof warning === "string");
}
