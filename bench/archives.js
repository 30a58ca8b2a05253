// Writes a large archive in each format, reads it in a fresh process, prints what that cost, and deletes it.
// Usage, after `npm run build`: node bench/archives.js [--messages 1000000] [--gigabytes 3] [FORMAT...]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { OWNER, smsBackup, WRITERS, writePieces } from "../test/archive/read/writers.js";

const WORDS = "ok so are we still on for dinner tonight haha yes, no maybe café running late sorry 😂 see you".split(
  " ",
);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    messages: { type: "string", default: "1000000" },
    gigabytes: { type: "string", default: "3" },
    read: { type: "string" },
  },
});

function* messagesOf(count, seed) {
  let state = seed + 1;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  for (let index = 0; index < count; index++) {
    const text = Array.from({ length: 1 + random(16) }, () => WORDS[random(WORDS.length)]).join(" ");
    yield { at: Date.UTC(2016, 0, 1) + index * 240_000, fromMe: random(2) === 0, text };
  }
}

function chatsOf(messages, chats) {
  return Array.from({ length: chats }, (_, index) => ({
    friend: `Friend ${index}`,
    number: `+1202555${String(index).padStart(4, "0")}`,
    messages: messagesOf(messages / chats, index),
  }));
}

function write(format, folder) {
  if (format !== "attachments") {
    return WRITERS[format](folder, chatsOf(Number(values.messages), format.startsWith("whatsapp") ? 1 : 200));
  }
  // Two attachments. At the default size, each is longer than a JavaScript string can be.
  const video = () => Array(Number(values.gigabytes) * 500).fill("QUJD".repeat(250_000));
  return writePieces(join(folder, "sms.xml"), smsBackup(chatsOf(20, 1), video));
}

async function read(path) {
  const { openArchive } = await import("../dist/src/voice/archive/read/open.js");
  const archive = await openArchive(path, { me: OWNER });
  let messages = 0;
  for (const _ of archive.messages) messages++;
  archive.close();
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
  console.log(`${messages} messages, ${seconds} s of CPU, ${Math.round((maxRSS * 1024) / 1e6)} MB at most`);
}

function measure(format) {
  const folder = mkdtempSync(join(tmpdir(), "understudy-bench-"));
  try {
    const path = write(format, folder);
    const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size);
    const megabytes = Math.round(files.reduce((sum, size) => sum + size) / 1e6);
    const cost = execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--read", path]);
    console.log(`${format} (${megabytes} MB): ${String(cost).trim()}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (values.read) await read(values.read);
else
  for (const format of positionals.length > 0 ? positionals : [...Object.keys(WRITERS), "attachments"]) measure(format);
