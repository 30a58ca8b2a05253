// Checks the likeness measures on real people, with no model, for docs/measurements.md.
// Usage: SAMPLES_DIR=... npm run bench:likeness [-- told-apart | style]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { lensFor } from "../dist/src/tuning/likeness/features.js";
import { friendsTurn, gatherMaterial, ownersTurn } from "../dist/src/tuning/likeness/material.js";
import { sample, seededRandom } from "../dist/src/tuning/likeness/random.js";
import { aucText } from "../dist/src/tuning/likeness/report/figures.js";
import { interval, likeness, likenessAtSize } from "../dist/src/tuning/likeness/score.js";
import { toldApart } from "../dist/src/tuning/likeness/told-apart.js";
import { exchangesOf } from "../dist/src/voice/hold-out.js";
import { openVoice } from "../dist/src/voice/voice.js";
import { runCommand } from "../test/support/command.js";
import { exchangesIn, fileOf, OWNERS } from "./tuning/replies.js";
import { against, againstThemselves } from "./tuning/validation.js";

const PEOPLE = ["a", "b", "c"];
const COVERAGE_RUNS = Number(process.env.RUNS ?? 100);
const [only] = process.argv.slice(2);

if (!process.env.SAMPLES_DIR) {
  console.error(
    "Set SAMPLES_DIR to a folder that holds friendships/, and voices/ with voice-a.csv, voice-b.csv and voice-c.csv.",
  );
  process.exit(1);
}
const archive = (person) => resolve(process.env.SAMPLES_DIR, "voices", `voice-${person}.csv`);
const othersThan = (me) => PEOPLE.filter((person) => person !== me);
const folder = mkdtempSync(join(tmpdir(), "understudy-bench-"));

async function understudy(person, ...args) {
  const { code, stdout, stderr } = await runCommand(args, { cwd: folder, env: { DATA_DIR: person } });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

function printTable(header, rows) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(1) : value);
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.map(cell).join(" | ")} |`);
  console.log();
}

/** How often the interval from about 100 exchanges holds the score from all of them. The friends play the persona. */
function coverage(voice, { view }) {
  const seen = voice.seenBy({ exit: "review" });
  const sessions = seen.sessions().map((session) => [...exchangesOf(seen, [session])]);
  const sides = (exchanges) => [ownersTurn, friendsTurn].map((turn) => exchanges.map(turn).map(view));
  const truth = likeness(...sides(sessions.flat()));
  const random = seededRandom();
  let hits = 0;
  for (let run = 0; run < COVERAGE_RUNS; run++) {
    const drawn = [];
    for (const session of sample(sessions, sessions.length, random)) if (drawn.length < 100) drawn.push(...session);
    const [low, high] = interval(...sides(drawn));
    if (low <= truth && truth <= high) hits++;
  }
  return `${hits} of ${COVERAGE_RUNS}`;
}

/** What the score makes of the owner's earlier replies after each kind of tampering. */
function stress(me, materials) {
  const { real: realReplies, earlier } = materials[me];
  const { view } = lensFor(earlier);
  const real = realReplies.map(view);
  const score = (replies) => likeness(real, replies.map(view));
  const own = sample(earlier, 300, seededRandom());
  const other = othersThan(me).at(-1);
  const stranger = sample(materials[other].earlier, own.length, seededRandom());
  const mixed = (share) => own.map((reply, index) => (index < share * own.length ? stranger[index] : reply));
  const altered = (change) => own.map((reply) => ({ ...reply, bubbles: change(reply) }));
  const strangers = materials[other].earlier.map(view);
  const steps = (values) => values.map((value) => value.toFixed(0)).join(", ");
  return {
    "0, 25, 50, 75 and 100% of the replies from someone else": steps([0, 0.25, 0.5, 0.75, 1].map(mixed).map(score)),
    "Someone else, in batches of 20, 100 and 300": steps([20, 100, 300].map((n) => likenessAtSize(real, strangers, n))),
    "A full stop after every bubble": score(altered(({ bubbles }) => bubbles.map((text) => `${text}.`))),
    "The best single reply, repeated": Math.max(...own.map((reply) => likeness(real, Array(20).fill(view(reply))))),
    "Five of the owner's replies in rotation": score(own.map((_, index) => own[index % 5])),
    "The friend's text handed back": score(altered(({ friend }) => friend.split("\n"))),
    "Empty replies": score(altered(() => [])),
  };
}

/** toldApart where the answer is known: 0.5 for a person against themselves, and near 1 against somebody else. */
function checkToldApart() {
  const friends = Object.entries(OWNERS).map(([name, chats]) => [
    name,
    chats.flatMap((chat) => exchangesIn(fileOf(process.env.SAMPLES_DIR, chat), name)),
  ]);
  const people = [...friends, ...PEOPLE.map((name) => [name, exchangesIn(archive(name), "owner")])];
  const random = seededRandom();
  const runs = (exchanges, change) => {
    const all = Array.from({ length: COVERAGE_RUNS }, () =>
      toldApart(againstThemselves(exchanges, random).map(change)),
    );
    const mean = (figure) => (all.reduce((sum, one) => sum + figure(one), 0) / all.length).toFixed(3);
    const held = all.filter(({ low, high }) => low <= 0.5 && high >= 0.5).length;
    return `${mean(({ auc }) => auc)} ±${mean(({ low, high }) => (high - low) / 2)}, held in ${held} of ${all.length}`;
  };
  printTable(
    ["Owner", "Against themselves", "The same, as one conversation", "Copied", "Copied, shuffled"],
    people.map(([name, own]) => [
      name,
      runs(own, (pair) => pair),
      runs(own, (pair) => ({ ...pair, session: 0 })),
      ...[own, sample(own.slice(-100), 100, random)].map((copies) => aucText(toldApart(against(own, copies)))),
    ]),
  );
  printTable(
    ["Owner", "Against", "Latest 100", "The 100 before"],
    friends.flatMap(([name, own], at) =>
      friends
        .slice(at + 1)
        .map(([other, theirs]) => [
          ...[name, other],
          ...[undefined, -100].map((end) => aucText(toldApart(against(own.slice(0, end), theirs.slice(0, end))))),
        ]),
    ),
  );
}

async function checkStyle() {
  const [pairs, alone, materials] = [[], [], {}];
  for (const me of PEOPLE) {
    await understudy(me, "import", archive(me), "--me", "owner");
    const measure = async (...args) => JSON.parse(await understudy(me, "likeness", "--json", ...args));
    for (const other of othersThan(me)) {
      const { ceiling, floor } = await measure("--against", archive(other), "--against-me", "owner");
      pairs.push([me, other, ceiling, floor, ceiling - floor]);
    }
    const { heldOut, floor, score, interval: range } = await measure();
    const voice = openVoice(join(folder, me, "persona"));
    materials[me] = gatherMaterial(voice, { replies: 100 });
    const held = coverage(voice, lensFor(materials[me].earlier));
    voice.close();
    alone.push([
      me,
      `${heldOut.replies} in ${heldOut.sittings}`,
      floor,
      `${score} (${range.low} to ${range.high})`,
      held,
    ]);
  }
  printTable(["Owner", "Against", "Ceiling", "Floor", "Gap"], pairs);
  printTable(
    ["Owner", "Held-out replies, in conversations", "Floor from friends", "No-model persona", "Interval held"],
    alone,
  );
  const columns = PEOPLE.map((me) => stress(me, materials));
  printTable(
    ["Scored in place of the persona", ...PEOPLE],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  );
}

try {
  if (only !== "style") checkToldApart();
  if (only !== "told-apart") await checkStyle();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
