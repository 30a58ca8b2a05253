import { once } from "node:events";
import { counted } from "../src/text/counted.js";
import type { Archive } from "../src/voice/archive/read/archive.js";
import { openArchive } from "../src/voice/archive/read/open.js";
import { printable } from "../src/voice/archive/read/problems.js";
import type { ArchiveFlags } from "./archive-options.js";
import { withProgress } from "./progress.js";
import { countLines, section } from "./voice-text.js";

const TOP_CONVERSATIONS = 10;
const WRITE_SIZE = 64 * 1024;

/** Opens an archive with a progress bar, and prints its notices. Close it when done. */
export async function readArchive(file: string, flags: ArchiveFlags): Promise<Archive> {
  const archive = await withProgress("Reading", (onProgress) => openArchive(file, { ...flags, onProgress }));
  for (const notice of archive.notices) console.error(notice);
  return archive;
}

export async function inspect(file: string, flags: ArchiveFlags & { json?: boolean }): Promise<void> {
  const archive = await readArchive(file, flags);
  try {
    if (flags.json) {
      for (const [reason, count] of archive.skipped) console.error(`Skipped ${reason}: ${figure(count)}`);
      await printMessages(archive);
    } else console.log(summaryOf(archive));
  } finally {
    archive.close();
  }
}

async function printMessages(archive: Archive): Promise<void> {
  let lines = "";
  for (const { conversation, at, sender, fromMe, text } of archive.messages) {
    lines += `${JSON.stringify({ conversation, at: new Date(at).toISOString(), sender, fromMe, text })}\n`;
    if (lines.length < WRITE_SIZE) continue;
    await writeJson(lines);
    lines = "";
  }
  await writeJson(lines);
}

export async function writeJson(json: string): Promise<void> {
  // JSON.stringify leaves the upper control characters as they are, and a terminal acts on some of them.
  const escaped = json.replace(/[\x7F-\x9F\u2028\u2029]/g, (control) => {
    return `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
  if (!process.stdout.write(escaped)) await once(process.stdout, "drain");
}

function summaryOf(archive: Archive): string {
  const conversations = new Map<string, { messages: number; group: boolean }>();
  let [mine, first, last] = [0, Infinity, -Infinity];
  for (const { conversation, at, fromMe, group } of archive.messages) {
    const tally = conversations.get(conversation) ?? { messages: 0, group };
    if (tally.messages++ === 0) conversations.set(conversation, tally);
    if (fromMe) mine++;
    first = Math.min(first, at);
    last = Math.max(last, at);
  }
  const groups = [...conversations.values()].filter(({ group }) => group).length;
  const unnamed = archive.count > 0 ? "marked in the archive" : "unknown";
  const facts = [
    `Format         ${archive.format}`,
    `Owner          ${printable(archive.owner ?? unnamed)}`,
    `Messages       ${figure(archive.count)} (${figure(mine)} yours)`,
    `Conversations  ${figure(conversations.size)} (${counted(groups, "group")})`,
    ...(archive.count > 0 ? [`Dates          ${localDate(first)} to ${localDate(last)}`] : []),
  ];
  const sizes = [...conversations].map(([name, { messages, group }]): [string, number] => [
    printable(name) + (group ? " (group)" : ""),
    messages,
  ]);
  return [
    facts.join("\n"),
    ...section("Top conversations", countLines(sizes).slice(0, TOP_CONVERSATIONS)),
    ...section("Skipped", countLines(archive.skipped)),
  ].join("\n\n");
}

function figure(count: number): string {
  return count.toLocaleString("en");
}

function localDate(at: number): string {
  return new Date(at).toLocaleDateString("en-GB", { dateStyle: "medium" });
}
