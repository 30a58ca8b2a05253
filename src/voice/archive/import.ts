import { join } from "node:path";
import { UserError } from "../../errors.js";
import type { Embedder } from "../../models/encoder/reading.js";
import { oneLine } from "../../text/subjects.js";
import { addOne } from "../../text/tally.js";
import { readProfile } from "../profile.js";
import { TOPICS, type Topic } from "../topics.js";
import { openVoice } from "../voice.js";
import { type Ask, LABEL, questionAnswerer } from "./find-owner.js";
import { Intake } from "./intake.js";
import { screenAll } from "./protect/by-meaning.js";
import type { Exclusions } from "./protect/exclusions.js";
import type { Reason } from "./protect/screen.js";
import { readContacts } from "./protect/vcard.js";
import type { Archive, ReadOptions } from "./read/archive.js";
import { comparable, meansOwner } from "./read/names.js";
import { openArchive } from "./read/open.js";
import { printable, shortList } from "./read/problems.js";
import { VoiceChange } from "./store/replace.js";

export interface ImportOptions extends ReadOptions {
  /** vCard files. */
  contacts?: string[];
  /** Group chats are left out unless they are asked for. A subject that is named here is not sensitive. */
  keep?: (Topic | "groups")[];
  exclude?: Partial<Exclusions>;
  /** Without it, only the phrases screen. */
  encoder?: Embedder;
  /** With more messages than this to screen, it leaves them all to the service. */
  screenAtMost?: number;
  /** For what the archives leave open. Without it, the owner is worked out, and anything else is refused. */
  ask?: Ask;
}

export interface ImportReport {
  files: ({ path: string } & Pick<Archive, "format" | "count" | "skipped" | "notices">)[];
  changed: boolean;
  /** The name in persona.yaml, if this import wrote that file. */
  createdAs: string | undefined;
  /** Counts of messages. `removed` were in the voice, and have now turned out to be secret or excluded. */
  added: number;
  alreadyHeld: number;
  removed: number;
  /** The owner's, on messages that it held without them. */
  reactions: number;
  leftOut: Map<Reason, number>;
  groupMessages: number;
  /** People to exclude who are in no chat, which may be a misspelling. */
  unknownPeople: string[];
}

/** The persona's name when the archives do not give one. */
export const UNNAMED = "Me";
/** About a minute's work. The service does a larger archive in the background, and starts with the chats that friends need. */
export const SCREENED_AT_IMPORT = 10_000;
/** How the progress bar is divided. */
const SHARES = { reading: 0.3, intake: 0.3, writing: 0.2, encoder: 0.2 };

/** Adds archives to the voice in a persona folder. If anything fails, the folder stays as it was. */
export async function importArchives(
  folder: string,
  paths: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { encoder, screenAtMost = SCREENED_AT_IMPORT, onProgress = () => {} } = options;
  const change = new VoiceChange(folder);
  const answer = questionAnswerer(paths, personaName(folder), options.ask);
  const report = await addArchives(change, paths, { ...options, answer }).finally(() => change.close());
  if (!encoder) return report;

  const voice = openVoice(folder);
  try {
    const waiting = voice.backlog.count();
    const progress = (done: number): void => onProgress(1 - SHARES.encoder * (1 - done / Math.max(1, waiting)));
    if (waiting > 0 && waiting <= screenAtMost) await screenAll(encoder, { voice, folder }, progress);
  } finally {
    voice.close();
  }
  return report;
}

async function addArchives(change: VoiceChange, paths: string[], options: ImportOptions): Promise<ImportReport> {
  const { keep = [], onProgress = () => {} } = options;
  const { staging } = change;
  const exclusions = { people: [], words: [], dates: [], ...options.exclude };
  staging.manifest.excludeAsTyped(exclusions);
  const intake = new Intake(staging, {
    groups: keep.includes("groups"),
    topics: TOPICS.filter((topic) => keep.includes(topic)),
    contacts: (options.contacts ?? []).flatMap(readContacts),
  });

  const files: ImportReport["files"] = [];
  let owner: string | undefined;
  for (const path of paths) {
    const progress = (share: number): void =>
      onProgress((files.length * (SHARES.reading + SHARES.intake) + share) / paths.length);
    const archive = await openArchive(path, { ...options, onProgress: (done) => progress(done * SHARES.reading) });
    try {
      intake.take(archive, (done) => progress(SHARES.reading + done * SHARES.intake));
    } finally {
      archive.close();
    }
    const { format, count, skipped, notices } = archive;
    files.push({ path, format, count, skipped, notices });
    if (archive.owner && isName(archive.owner)) owner ??= archive.owner;
  }

  if (files.length > 0 && files.every(({ count }) => count === 0)) throw foundNothing(files);
  for (const { path, count, notices } of files)
    if (count === 0) notices.push(`${printable(path, 500)} holds no typed messages.`);

  const name = oneLine([owner, options.me].find((one) => one && isName(one)) ?? UNNAMED);
  const asBefore = [...intake.unchanged].filter((chat) => !staging.touched.has(chat));
  const alreadyHeld = asBefore.reduce((sum, chat) => sum + staging.sizeOf(chat), 0);
  const counts = { added: 0, alreadyHeld, removed: 0, reactions: 0 };
  const leftOut = new Map<Reason, number>();
  const { changed, createdProfile } = change.save(name, {
    onProgress: (done) => onProgress(SHARES.reading + SHARES.intake + done * SHARES.writing),
    onChat(_chat, messages) {
      for (const { isNew, wasRead, hasNewReaction, leftOut: reason } of messages) {
        if (hasNewReaction && !isNew && !reason) counts.reactions++;
        if (reason && !isNew) counts.removed++;
        if (wasRead && reason) addOne(leftOut, reason);
        else if (wasRead) counts[isNew ? "added" : "alreadyHeld"]++;
      }
    },
  });

  const unknownPeople = exclusions.people.filter((person) => staging.manifest.chatsNamed(person) === 0);
  const { groupMessages } = intake;
  const createdAs = createdProfile ? name : undefined;
  return { files, changed, createdAs, ...counts, leftOut, groupMessages, unknownPeople };
}

/** Undefined if there is none yet, or persona.yaml needs fixing, which does not stand in an import's way. */
function personaName(folder: string): string | undefined {
  try {
    const { name } = readProfile(join(folder, "persona.yaml")).profile;
    return name === UNNAMED ? undefined : name;
  } catch {
    return undefined;
  }
}

function foundNothing(files: ImportReport["files"]): UserError {
  const lines = files.map(({ path, format, skipped }) => {
    const reasons = [...skipped].map(([reason, count]) => `${reason}: ${count}`).join(", ");
    return `${printable(path, 500)} (${format})${reasons && `. Skipped ${reasons}`}`;
  });
  const fix = "Check the chats and dates that were exported.";
  return new UserError(`No typed messages were found, so nothing was imported. ${fix}${shortList(lines, 10)}`);
}

function isName(sender: string): boolean {
  return /^\p{L}[^@]{0,39}$/u.test(sender) && !meansOwner(sender) && !LABEL.test(comparable(sender));
}
