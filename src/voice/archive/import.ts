import type { Embedder } from "../../models/encoder/reading.js";
import { addOne } from "../../text/tally.js";
import { TOPICS, type Topic } from "../topics.js";
import { Intake } from "./intake.js";
import { type Exclusions, sealExclusions } from "./protect/exclusions.js";
import type { Reason } from "./protect/screen.js";
import { readContacts } from "./protect/vcard.js";
import type { Archive, ReadOptions } from "./read/archive.js";
import { comparable, meansOwner } from "./read/names.js";
import { openArchive } from "./read/open.js";
import { VoiceChange } from "./store/replace.js";
import { screenStaged } from "./store/screen-staged.js";

export interface ImportOptions extends ReadOptions {
  /** vCard files. */
  contacts?: string[];
  /** What is left out unless it is asked for. */
  keep?: (Topic | "groups")[];
  exclude?: Partial<Exclusions>;
  /** Without it, only the phrases screen. */
  encoder?: Embedder;
  /** How many exchanges it may read. */
  screenAtMost?: number;
}

export interface ImportReport {
  files: ({ path: string } & Pick<Archive, "format" | "count" | "skipped" | "notices">)[];
  changed: boolean;
  /** The name in persona.yaml, if this import wrote that file. */
  createdAs: string | undefined;
  /** Counts of exchanges. `removed` were in the voice, and have now turned out to be private, named or excluded. */
  added: number;
  alreadyHeld: number;
  removed: number;
  leftOut: Map<Reason, number>;
  /** Counts of messages. */
  groupMessages: number;
  unpaired: number;
  /** Those with the most exchanges kept, first. `romantic` counts those left out as dating or sex. */
  contacts: { label: string; kept: number; romantic: number }[];
  /** People to exclude who are in no chat, which may be a misspelling. */
  unknownPeople: string[];
}

/** The persona's name when the archives do not give one. */
export const UNNAMED = "Me";
/** What a table or an app writes where the owner's name would be. */
const LABEL =
  /^(?:i|you|(?:the|account|phone) owner|(?:\w+ )?user|assistant|sender|sent|outgoing|unknown|yo|moi|ich|eu|io|ik|jag|jeg|du|я|我|私|自分|나)[ _]?\d*$/;
/** How the progress bar is divided. */
const SHARES = { reading: 0.1, screening: 0.1, encoder: 0.7, writing: 0.1 };

/** Adds archives to the voice in a persona folder. If anything fails, the folder stays as it was. */
export async function importArchives(
  folder: string,
  paths: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { keep = [], onProgress = () => {} } = options;
  const exclusions = { people: [], words: [], dates: [], ...options.exclude };
  const change = new VoiceChange(folder);
  const { manifest } = change.staging;
  manifest.exclude(sealExclusions(exclusions, manifest.seal));
  for (const person of exclusions.people) manifest.learnName(person);
  for (const contact of (options.contacts ?? []).flatMap(readContacts)) manifest.addContact(contact);

  const topics = TOPICS.filter((topic) => keep.includes(topic));
  const intake = new Intake(change.staging, { groups: keep.includes("groups"), topics });
  const files: ImportReport["files"] = [];
  let owner: string | undefined;
  for (const path of paths) {
    const progress = (share: number): void =>
      onProgress((files.length * (SHARES.reading + SHARES.screening) + share) / paths.length);
    const archive = await openArchive(path, { ...options, onProgress: (done) => progress(done * SHARES.reading) });
    try {
      intake.take(archive, (done) => progress(SHARES.reading + done * SHARES.screening));
    } finally {
      archive.close();
    }
    const { format, count, skipped, notices } = archive;
    files.push({ path, format, count, skipped, notices });
    if (archive.owner && isName(archive.owner)) owner ??= archive.owner;
  }

  const name = [owner, options.me].find((one) => one && isName(one)) ?? UNNAMED;
  const found =
    options.encoder &&
    (await screenStaged(options.encoder, change.staging, folder, {
      most: options.screenAtMost,
      onProgress: (done) => onProgress(SHARES.reading + SHARES.screening + done * SHARES.encoder),
    }));
  const counts = { added: 0, alreadyHeld: 0, removed: 0 };
  const keptByChat = new Map<number, number>();
  const { changed, createdProfile } = change.save(name, {
    screened: found?.screened,
    onProgress: (done) => onProgress(1 - SHARES.writing * (1 - done)),
    onExchange({ chat, wasHeld, wasRead, fingerprint }, leftOut) {
      if (leftOut && wasHeld) counts.removed++;
      if (!wasRead) return;
      const topic = found?.topics.get(fingerprint);
      if (topic === "dating" || topic === "sex") addOne(intake.romantic, chat);
      if (leftOut) return addOne(intake.leftOut, topic ?? leftOut);
      counts[wasHeld ? "alreadyHeld" : "added"]++;
      addOne(keptByChat, chat);
    },
  });

  const { leftOut, groupMessages, unpaired } = intake;
  const contacts = [...intake.labels]
    .map(([chat, label]) => ({ label, kept: keptByChat.get(chat) ?? 0, romantic: intake.romantic.get(chat) ?? 0 }))
    .filter(({ kept }) => kept > 0)
    .sort((a, b) => b.kept - a.kept);
  const unknownPeople = exclusions.people.filter((person) => manifest.chatsNamed(person) === 0);
  const createdAs = createdProfile ? name : undefined;
  return { files, changed, createdAs, ...counts, leftOut, groupMessages, unpaired, contacts, unknownPeople };
}

function isName(sender: string): boolean {
  return /^\p{L}[^@]{0,39}$/u.test(sender) && !meansOwner(sender) && !LABEL.test(comparable(sender));
}
