import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Archive, ReadOptions } from "./archive.js";
import { assemble } from "./assemble.js";
import { type ArchiveInfo, Collector } from "./collector.js";
import { filesIn, withZip } from "./containers.js";
import { readIMessage } from "./imessage.js";
import { rostersOf } from "./owner.js";
import { damaged, explainFileError, printable, problem, shortList } from "./problems.js";
import { OpenQuestion, type Roster } from "./questions.js";
import { recognise, type Streamed, type Thread } from "./recognise.js";
import { fileSource, headOf, type Source, withProgress } from "./source.js";

/** Where an iPhone backup keeps the Messages database. */
const BACKUP_DATABASE = "3d0d7e5fb2ce288813306e4d4636395e047a3d28";
/** How much of the progress bar is reading. The rest is sorting. */
const READING_SHARE = 0.9;
const FORMATS =
  "Understudy reads chat.db, an iPhone backup, a WhatsApp export, SMS Backup & Restore XML, JSON from Telegram, " +
  "Messenger, Instagram or DiscordChatExporter, imessage-exporter's text, iMazing CSV, and CSV with the columns conversation, timestamp, sender and text.";
const CHOOSE_JSON =
  "If it is from Telegram, Messenger, Instagram or Discord, export it again and choose JSON as the format.";
const ENCRYPTED =
  'is from an encrypted iPhone backup. Make a backup with "Encrypt local backup" turned off, or export CSV with iMazing.';

/** Reads a message archive, telling its format by its content. Close the result when done. */
export async function openArchive(path: string, options: ReadOptions): Promise<Archive> {
  const collector = new Collector(path, (fraction) => options.onProgress?.(fraction * READING_SHARE));
  try {
    const info = await readPath(path, collector);
    const archive = await settle(collector, info, options);
    options.onProgress?.(1);
    return archive;
  } catch (error) {
    collector.sorter.close();
    throw explainFileError(path, error);
  }
}

/** Who is in each chat of an archive that does not show its owner. */
export async function rostersIn(path: string): Promise<Roster[]> {
  const collector = new Collector(path, () => {});
  try {
    const { marksOwner, owner } = await readPath(path, collector);
    return marksOwner || owner ? [] : rostersOf(collector);
  } catch (error) {
    throw explainFileError(path, error);
  } finally {
    collector.sorter.close();
  }
}

async function settle(collector: Collector, info: ArchiveInfo, options: ReadOptions): Promise<Archive> {
  try {
    return assemble(collector, info, options);
  } catch (error) {
    const answer = error instanceof OpenQuestion && (await options.answer?.(error, collector.notices));
    if (!answer) throw error;
    return settle(collector, info, { ...options, [error.option]: answer });
  }
}

async function readPath(path: string, collector: Collector): Promise<ArchiveInfo> {
  return ((await stat(path)).isDirectory() ? readFolder : readFile)(path, collector);
}

async function readFile(path: string, collector: Collector): Promise<ArchiveInfo> {
  const file = await stat(path);
  if (!file.isFile()) throw problem(path, "is a pipe or a device. Save it as a file, and give that file's path.");
  if (file.size === 0) throw problem(path, "is empty. Export or copy it again.");
  const source = fileSource(path, file.size);
  const format = recognise(await headOf(source));
  switch (format.kind) {
    case "streamed":
      return readStreamed(source, format, collector);
    case "thread":
      return format.read(withProgress([source], collector.onProgress), collector);
    case "foreign":
      throw problem(path, format.why);
    case "sqlite":
      return readIMessage(path, collector);
    case "zip":
      return withZip(path, (files) => readBundle(path, "a zip file", files, collector));
    case "html":
      throw problem(path, `is a web page. ${CHOOSE_JSON}`);
    case "wrapped":
      throw problem(path, "has other text before its JSON. Remove all that is outside the outermost braces.");
    case "binary":
      if (basename(path) === BACKUP_DATABASE) throw problem(path, ENCRYPTED);
      throw problem(path, `is not a database, a zip file or UTF-8 text. If it is text, save it as UTF-8. ${FORMATS}`);
    case "unknown":
      throw problem(path, `is not a database or a message archive in a known format. ${FORMATS}`);
  }
}

async function readFolder(path: string, collector: Collector): Promise<ArchiveInfo> {
  const names = await readdir(path);
  // These two come with many gigabytes of other files, which there is no need to look through.
  if (names.includes("chat.db")) return readFile(join(path, "chat.db"), collector);
  if (names.includes(BACKUP_DATABASE)) return readFile(join(path, BACKUP_DATABASE), collector);
  if (names.includes("3d") && (await readdir(join(path, "3d"))).includes(BACKUP_DATABASE)) {
    return readFile(join(path, "3d", BACKUP_DATABASE), collector);
  }
  if (names.includes("Manifest.plist") || names.includes("Manifest.db")) {
    throw problem(path, "is an iPhone backup without a Messages database. Make the backup again, to its end.");
  }
  return readBundle(path, "a folder", filesIn(path), collector);
}

/** Finds the archive among the files of a folder or a zip: all the threads of one app, or else one file. */
async function readBundle(path: string, what: string, files: AsyncIterable<Source>, collector: Collector) {
  const threads = new Map<Thread["read"], Source[]>();
  let foreign: Error | undefined;
  const archives: { source: Source; format: Streamed }[] = [];
  const hints = new Map<string, string>();
  const packed: Source[] = [];
  for await (const source of files) {
    const format = recognise(await headOf(source));
    // Office documents are zip files too.
    if (format.kind === "sqlite" || (format.kind === "zip" && /\.zip$/i.test(source.name))) packed.push(source);
    if (format.kind === "foreign") foreign ??= problem(source.name, format.why);
    if (format.kind === "thread") {
      if (!threads.has(format.read)) threads.set(format.read, []);
      threads.get(format.read)?.push(source);
    } else if (/^message_\d+\.json$/.test(basename(source.name)) && format.kind !== "streamed") {
      throw damaged(source.name, "it does not start as a thread does");
    } else if (format.kind === "streamed") archives.push({ source, format });
    else hints.set(format.kind, printable(source.name, 500));
  }
  const streamed = archives.map(({ source }) => source);
  const namesOf = (sources: Source[]): string =>
    shortList(
      sources.map(({ name }) => printable(name, 500)),
      10,
    );
  const passOver = (others: Source[]): void => {
    const notice = `Not read, though they may be archives. Give the path of each, to read it:${namesOf(others)}`;
    if (others.length > 0) collector.notices.push(notice);
  };
  const [most, ...fewer] = [...threads].sort(([, a], [, b]) => b.length - a.length);
  if (most) {
    const [read, sources] = most;
    passOver([...fewer.flatMap(([, others]) => others), ...streamed, ...packed]);
    return read(withProgress(sources, collector.onProgress), collector);
  }

  // Documents that were sent in a WhatsApp chat lie beside it, and may be archives themselves.
  const chats = archives.filter(({ source }) => /^(?:_chat|.*WhatsApp.*)\.txt$/.test(basename(source.name)));
  const [only, another] = what === "a zip file" && chats.length === 1 ? chats : archives;
  if (another)
    throw problem(path, `holds ${archives.length} archives. Give the path of each, unzipped:${namesOf(streamed)}`);
  if (only) {
    passOver(packed);
    return readStreamed(only.source, only.format, collector);
  }
  if (foreign) throw foreign;
  const inner = hints.get("sqlite") ?? hints.get("zip");
  const otherwise = hints.has("html") ? CHOOSE_JSON : FORMATS;
  const fix = inner ? `If you mean ${inner}, give its own path, outside any zip file.` : otherwise;
  throw problem(path, `is ${what}, not a database, and no message export was found in it. ${fix}`);
}

function readStreamed(source: Source, format: Streamed, collector: Collector): Promise<ArchiveInfo> {
  return format.read(withProgress([source], collector.onProgress)[0] as Source, collector);
}
