import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importArchives } from "../../src/voice/archive/import.js";
import { exchangesOf } from "../../src/voice/hold-out.js";
import { openPersona } from "../../src/voice/persona.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";

/** A scratch folder with a persona folder to come inside it, and ways to import into that and look at the result. */
export function workplace(context) {
  const root = scratchFolder(context);
  const folder = join(root, "data", "persona");
  let files = 0;
  const write = (content, ending = "csv") => {
    const path = join(root, `file-${++files}.${ending}`);
    writeFileSync(path, content);
    return path;
  };
  const persona = () => {
    const opened = openPersona(folder, { warn() {} });
    context.onTestFinished(() => opened.voice?.close());
    return opened;
  };
  return {
    root,
    folder,
    write,
    persona,
    run: (...args) => runCommand(args, { cwd: root }),
    /** Imports sessions as `csvOf` takes them. */
    add: (sessions, options) => importArchives(folder, [write(csvOf(sessions))], { me: OWNER, ...options }),
    /** Every message that this reader may have, as "text" for the friend's and ">text" for the owner's. */
    lines: (reader = { exit: "owner" }) =>
      [...persona().voice.seenBy(reader).all()].map(({ by, text }) => (by === "me" ? `>${text}` : text)),
    /** Every exchange that they may have, as "friend > me" with " / " between bubbles. */
    held(reader = { exit: "owner" }) {
      const view = persona().voice.seenBy(reader);
      const exchanges = [...exchangesOf(view, view.sessions())];
      return exchanges.map(({ said, reply }) => `${said} > ${reply.join("\n")}`.replaceAll("\n", " / "));
    },
    bytes: () => bytesIn(folder),
  };
}

/** Sittings with one friend. */
export const withAna = (...sessions) => sessions.map((lines) => ["Ana Reis", lines]);

/** A distinct word for each number, with nothing for the scrubber to take for a code or a name. */
export const wordFor = (number) => `zoz${[...String(number)].map((digit) => `${"bcdfgklmnp"[digit]}a`).join("")}`;

/** From the friend whose chat was imported first, unless `chats` says otherwise. */
export const cueOf = (text, chats = [0]) => ({
  conversation: [{ by: "friend", text }],
  notes: [],
  chats,
  now: Date.UTC(2026, 0, 1),
});

/** All the files of a persona folder, end to end. */
export function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
}
