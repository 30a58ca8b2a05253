// A model in the process: GGUF names its file, and ROUNDS how often each of four friends writes.
import { setTimeout as sleep } from "node:timers/promises";
import { startFriends } from "./friends.js";
import { friend, median, megabytes, percentile } from "./line.js";
import { featuresIn, SERVERS } from "./local-servers.js";

const { GGUF, ROUNDS = 4 } = process.env;
const BURST_WAIT_MS = 2500;
const USUAL_TOKENS = 25;
const RESTS = { rests: true };

const WITH_WAIT = { BURST_WAIT_MS: String(BURST_WAIT_MS) };

/** These take minutes, so each result is printed as it comes. */
const withModel =
  (bench, friends = 4) =>
  async (context) =>
    GGUF
      ? bench(await startFriends(context, friends), context)
      : [{ text: "Set GGUF to a model's file. docs/measurements.md says how to build one." }];

const middle = (turns) => median(turns.map(({ ms }) => ms));
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const times = (turns, less = 0) =>
  `${seconds(middle(turns) - less)}, at worst ${seconds(Math.max(...turns.map(({ ms }) => ms)) - less)}`;

/** A reply's length is chance, and swamps the rest. This is the turn's time had it written the usual number of tokens. */
function atUsualLength({ ms, calls }) {
  const sum = (name) => calls.reduce((all, call) => all + call[name], 0);
  return ms + sum("writingMs") * (USUAL_TOKENS / sum("writtenTokens") - 1);
}

function described(turns, less) {
  const calls = turns.flatMap((turn) => turn.calls);
  const [prompt, read, written] = [
    (call) => call.promptTokens,
    (call) => call.promptTokens - call.reusedTokens,
    (call) => call.writtenTokens,
  ].map((of) => median(calls.map(of)));
  return `${times(turns, less)}; ${calls.length} calls in ${turns.length} turns, reading ${read} of ${prompt} tokens and writing ${written}`;
}

/** With no burst wait. Each server is given the very prompts, through the same service, and writes as many tokens. */
export const beside = withModel(async function* (line, context) {
  const { friends } = line;
  await line.restartWith(GGUF);
  const [first, turns] = [await line.turns(friends, 1, RESTS), await line.turns(friends, ROUNDS, RESTS)];
  yield { text: `in the process (${featuresIn(first[0].calls[0].features)}), in ${megabytes(line.service)} MB` };
  yield { text: `  ${described(turns)}` };

  await line.restartServed();
  // Ollama keeps one prompt, so only the last of the untimed round could help it.
  for (const [name, target, untimed] of [
    ["Ollama", 3, first.slice(-1)],
    ["llama-server", 1, first],
  ]) {
    const server = await SERVERS[name](context, GGUF);
    if (!server) {
      yield { text: `${name} is not on the PATH` };
      continue;
    }
    const served = [];
    for (const { from, calls } of [...untimed, ...turns]) {
      const left = [...calls];
      line.service.openai.on.chat = async () => {
        for (const { prompt, writtenTokens } of left.splice(0)) await server.complete(prompt, writtenTokens);
        return line.nextLine();
      };
      served.push(...(await line.turns([from], 1)));
    }
    await server.stop();
    const timed = served.slice(untimed.length);
    const ratio = middle(timed) / middle(turns);
    yield { text: `${name} (${server.features()})` };
    yield { text: `  ${times(timed)}: ${ratio.toFixed(2)} times ours (${target})`, met: ratio >= target };
  }
});

/** For a large model, which takes minutes to read four threads. */
export const warm = withModel(async function* (line) {
  await line.restartWith(GGUF);
  const turns = await line.turns(line.friends, 4 * ROUNDS, RESTS);
  yield { text: `with no burst wait: ${described(turns)} (under 8 s)`, met: middle(turns) < 8000 };
}, 1);

/** What the other friends cost, and what reading between texts and drafting in the burst wait each gain. */
export const inTurn = withModel(async function* (line) {
  const { friends } = line;
  await line.restartWith(GGUF);
  const [alone, rested] = [[], []];
  // Mixed, so that a slow minute costs both.
  for (let round = 0; round < ROUNDS; round++) {
    rested.push(...(await line.turns(friends, 1, RESTS)));
    alone.push(...(await line.turns(friends.slice(-1), friends.length, RESTS)));
    // So that another is last, and the next to write is not the one who just has.
    friends.push(friends.shift());
  }
  const ratio = median(rested.map(atUsualLength)) / median(alone.map(atUsualLength));
  yield { text: `after a text of their own: ${described(alone)}` };
  yield { text: `four in turn: ${described(rested)}` };
  yield { text: `  ${ratio.toFixed(2)} times, for a reply of ${USUAL_TOKENS} tokens (1.3)`, met: ratio <= 1.3 };
  yield { text: `with no pause between texts: ${described(await line.turns(friends, ROUNDS))}` };
  await line.restartWith(GGUF, WITH_WAIT);
  yield {
    text: `from the end of the burst wait: ${described(await line.turns(friends, ROUNDS, RESTS), BURST_WAIT_MS)}`,
  };
});

/** The ratios are with no burst wait, which hides some of the writing. */
export const drafts = withModel(async function* (line) {
  const turnsWith = async (DRAFTS, PERSONA_CACHE_MB) => {
    await line.restartWith(GGUF, { DRAFTS, PERSONA_CACHE_MB });
    return line.turns(line.friends, 4 * ROUNDS, RESTS);
  };
  const one = await turnsWith("1", "0");
  yield { text: `one draft: ${described(one)}` };
  // With no memory for further sequences, they are written in turn.
  for (const [how, memory] of Object.entries({ together: "16384", "in turn": "0" })) {
    const four = await turnsWith("4", memory);
    const ratio = middle(four) / middle(one);
    yield { text: `four ${how}: ${described(four)}: ${ratio.toFixed(2)} times (2)`, met: ratio <= 2 };
  }
  await line.restartWith(GGUF, { ...WITH_WAIT, DRAFTS: "4", PERSONA_CACHE_MB: "16384" });
  const waited = await line.turns(line.friends, 4 * ROUNDS, RESTS);
  yield { text: `four together, from the end of the burst wait: ${described(waited, BURST_WAIT_MS)}` };
}, 1);

/** Ten new friends at once. */
export const newcomers = withModel(async function* ({ service, nextLine, restartWith }) {
  await restartWith(GGUF);
  const began = Date.now();
  const crowd = Array.from({ length: 10 }, (_, index) => friend(100 + index));
  await Promise.all(crowd.map((from) => service.text(nextLine(), { from })));
  const answered = () => crowd.filter((from) => service.replies(from).length > 0).length;
  const waits = [];
  for (; answered() < crowd.length && Date.now() < began + 600_000; await sleep(50)) {
    const sentAt = performance.now();
    // STOP is stored like any text, and needs no model.
    await service.text("STOP", { from: friend(1000 + waits.length) });
    waits.push(performance.now() - sentAt);
  }
  const p99 = percentile(waits, 0.99);
  yield { text: `${answered()} of ten answered, in ${seconds(Date.now() - began)}`, met: answered() === crowd.length };
  yield { text: `webhook p99 meanwhile: ${p99.toFixed(0)} ms of ${waits.length} (under 100)`, met: p99 < 100 };
}, 1);
