// Times every feature by each way that it is called, and prints a Markdown table.
// After `npm run build`: node bench/features/main.js [NAME...]. A name is any part of a feature's.
// SIZE=small or large runs only that half, and SEED repeats a run's texts.
import { randomInt } from "node:crypto";
import { cpus } from "node:os";
import { withContext } from "../../test/support/script.js";
import { reseed } from "../generated-chat.js";
import { FEATURES } from "./features.js";
import { openWorld, SIZES } from "./world.js";

const WAYS = ["command", "console", "channel", "library"];

const asked = process.argv.slice(2).map((name) => name.toLowerCase());
const isCalled = (feature, name) => feature.name.toLowerCase().includes(name);
if (!asked.every((name) => FEATURES.some((feature) => isCalled(feature, name)))) {
  console.error(`The features are:\n${FEATURES.map(({ name }) => name).join("\n")}`);
  process.exit(1);
}
const features = FEATURES.filter((feature) => asked.length === 0 || asked.some((name) => isCalled(feature, name)));
const seed = Number(process.env.SEED ?? randomInt(1, 2 ** 31 - 1));
reseed(seed);

const shown = (ms) => (ms < 10 ? ms.toFixed(1) : Number(ms.toPrecision(ms < 100 ? 2 : 3)).toLocaleString("en"));
const rows = new Map(features.map((feature) => [feature, WAYS.map(() => [])]));
for (const size of Object.values(SIZES).filter(({ name }) => name === (process.env.SIZE ?? name)))
  await withContext(async (context) => {
    const world = await openWorld(context, size);
    for (const [feature, cells] of rows)
      for (const [column, way] of WAYS.entries()) {
        if (!feature[way]) continue;
        const time = await feature[way](world).then(shown, (error) => {
          console.error(error.message);
          process.exitCode = 1;
          return "**failed**";
        });
        cells[column].push(time);
        console.error(`${size.name}, ${feature.name}, ${way}: ${time}`);
      }
  });

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
console.log(
  `Milliseconds, small / large. Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}, seed ${seed}.\n`,
);
line(["Feature", "Input, small / large", "Command", "Console", "Channel", "Library"]);
line(["---", "---", ...WAYS.map(() => "--:")]);
for (const [{ name, input }, cells] of rows) line([name, input ?? "", ...cells.map((times) => times.join(" / "))]);
process.exit();
