import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importArchives } from "../../src/voice/archive/import.js";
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
    voicePath: join(folder, "voice.db"),
    write,
    persona,
    run: (...args) => runCommand(args, { cwd: root }),
    /** Imports sessions as `csvOf` takes them. */
    add: (sessions, options) => importArchives(folder, [write(csvOf(sessions))], { me: OWNER, ...options }),
    /** Every exchange in the voice, as "friend > me" with " / " between bubbles. */
    held() {
      const { voice } = persona();
      const rows = voice.sessions().flatMap(({ id }) => voice.rowsOf(id));
      return rows.map(({ friend, me }) => `${friend} > ${me}`.replaceAll("\n", " / "));
    },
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
