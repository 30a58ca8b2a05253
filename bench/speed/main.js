// `npm run bench`, or `npm run bench -- NAME...`: see "Speed" in docs/measurements.md.
import { cpus } from "node:os";
import { withContext } from "../../test/support/script.js";
import { cost } from "./cost.js";
import { crowd, workers } from "./crowd.js";
import { soak, startUp, startUpByMeaning } from "./footprint.js";
import { importing, importingByMeaning } from "./importing.js";
import { beside, drafts, inTurn, newcomers, warm } from "./local-model.js";
import { firstBubble, firstBubbleByMeaning, firstBubbleOfFour, onTelegram, stored } from "./reply-time.js";
import { senses } from "./senses.js";
import { tidying } from "./tidying.js";
import { webhooks, webhooksByMeaning } from "./webhooks.js";

const BENCHES = {
  webhooks,
  "first-bubble": firstBubble,
  telegram: onTelegram,
  crowd,
  workers,
  stored,
  tidying,
  importing,
  "importing-encoder": importingByMeaning,
  "start-up": startUp,
  "webhooks-encoder": webhooksByMeaning,
  "first-bubble-encoder": firstBubbleByMeaning,
  "first-bubble-drafts": firstBubbleOfFour,
  "start-up-encoder": startUpByMeaning,
  cost,
  "local-model": beside,
  "local-warm": warm,
  "local-friends": inTurn,
  "local-drafts": drafts,
  "local-crowd": newcomers,
  senses,
  soak,
};

const asked = process.argv.slice(2);
if (!asked.every((name) => name in BENCHES)) {
  console.error(`The benchmarks are ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(1);
}
console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHES)) {
  console.log(`\n${name}`);
  await withContext(async (context) => {
    for await (const { text, met } of await BENCHES[name](context)) {
      console.log(`  ${text}${met === undefined ? "" : met ? ": met" : ": MISSED"}`);
      if (met === false) process.exitCode = 1;
    }
  });
}
// A PostgreSQL that two benchmarks share ends with this process.
process.exit();
