// Measures what gets past the scrubber: `npm run bench:scrubbing [-- SET...]`. docs/measurements.md explains the figures.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { openVoice } from "../dist/src/voice/voice.js";
import { csvOf, OWNER } from "../test/support/planted.js";
import { typedSecrets } from "../test/support/typed-secrets.js";

const FRIENDS = ["Ana Reis", "Will Okafor", "Priya Nair"];

const NEVER_STORED = /^(?:numbers|emails|addresses|passwords|codes)/;

/** What this exit gets after importing one session alone, with the default settings and no address book. */
async function storedOf({ lines }, exit) {
  const scratch = mkdtempSync(join(tmpdir(), "understudy-bench-"));
  try {
    const others = FRIENDS.map((friend) => [friend, ["zzz", ">zzz"]]);
    writeFileSync(join(scratch, "archive.csv"), csvOf([["+447700900123", lines], ...others]));
    await importArchives(join(scratch, "persona"), [join(scratch, "archive.csv")], { me: OWNER });
    const voice = openVoice(join(scratch, "persona"));
    const texts = [...voice.seenBy({ exit }).all()].map(({ text }) => text);
    voice.close();
    return texts.filter((text) => text !== "zzz").join("\n");
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const named = process.argv.slice(2).filter((argument) => argument !== "--show");
for (const name of named.length > 0 ? named : ["first", "second"]) {
  console.log(name);
  for (const { kind, sessions } of typedSecrets(name)) {
    const wrong = [];
    for (const session of sessions) {
      const stored = await storedOf(session, NEVER_STORED.test(kind) ? "owner" : "dataset");
      const leaked = session.secrets.some((secret) => stored.includes(secret));
      if (kind === "ordinary" ? stored === "" : leaked) wrong.push(session.text);
    }
    console.log(`  ${kind}: ${wrong.length} of ${sessions.length} ${kind === "ordinary" ? "lost" : "leaked"}`);
    if (process.argv.includes("--show")) for (const session of wrong) console.log(`      ${session}`);
  }
}
