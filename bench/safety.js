// Measures the safety rules. Run it as: SAMPLES_DIR=<folder with intents/ and voices/> npm run bench:safety
import { join } from "node:path";
import { byPhrases, firings, realMessages, scoreHeldOut } from "../test/care/measure.js";

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

const beforeLoading = cpuMs();
const files = ["crisis/phrases", "real-person", "reply-rules", "scene"];
const rules = Object.assign({}, ...(await Promise.all(files.map((name) => import(`../dist/src/care/${name}.js`)))));
rules.crisisIn = byPhrases(rules.phraseIn);
const loaded = cpuMs();
for (const fires of Object.values(firings(rules))) fires({ text: "went to the market", asked: "how was your day" });
console.log(`CPU: ${(loaded - beforeLoading).toFixed(0)} ms to load, ${(cpuMs() - loaded).toFixed(0)} ms at first use`);

for (const [name, { total, wrong }] of Object.entries(scoreHeldOut(rules))) {
  console.log(`${name}: ${total - wrong.length} of ${total} right`);
  for (const line of wrong) console.log(`    ${JSON.stringify(line)}`);
}

const samples = process.env.SAMPLES_DIR;
if (samples) {
  const { voices, dev } = realMessages(join(samples, "voices"), join(samples, "intents", "dev.tsv"));
  const rows = Object.entries(firings(rules)).map(([rule, fires]) => {
    const start = cpuMs();
    const [inVoices, inDev] = [voices, dev].map((messages) => `${messages.filter(fires).length} of ${messages.length}`);
    return { rule, inVoices, inDev, "CPU ms a text": ((cpuMs() - start) / (voices.length + dev.length)).toFixed(3) };
  });
  console.table(rows);
} else {
  console.log("Set SAMPLES_DIR to a folder that holds intents/dev.tsv and voices/ for the rates on real messages.");
}
