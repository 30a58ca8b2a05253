// One drill: friends text the built program, in rounds, and one fault is injected in each round.
import { setTimeout as sleep } from "node:timers/promises";
import { runCommand } from "../../test/support/command.js";
import { writePlanted } from "../../test/support/planted.js";
import { quietPort } from "../../test/support/service.js";
import { ROBIN, setUp } from "../../test/support/setup.js";
import { CHANNELS } from "./channels.js";
import { check } from "./check.js";
import { startCluster } from "./cluster.js";
import { planTexts } from "./friends.js";
import { PRICE_SETTINGS, unreliableProviders } from "./providers.js";
import { seededRandom } from "./random.js";

const MAX_ROUND_SIZE = 200;
const OUTAGE = 2000;
/** Dollars for so many texts. On a slow machine one reply answers several, so a text can cost as little as a fifth of a cent. */
const BUDGETS = {
  ample: (count) => count,
  tight: (count) => 0.25 + count / 1000,
  tightIfFree: (count) => count * 0.00015,
};

/** `context` needs only `onTestFinished`, which takes what is to be cleaned up. */
export async function drill(
  context,
  { engine, channel: channelName, texts: count, seed, rate, budgetRunsOut = false, onRound },
) {
  const budgetKind = !budgetRunsOut ? "ample" : channelName === "twilio" ? "tight" : "tightIfFree";
  const budget = Number(BUDGETS[budgetKind](count).toFixed(3));
  const channel = await CHANNELS[channelName](context);
  const setup = await prepare(context, channel, budget);
  const fake = setup.twilio ?? channel.fake;
  const providers = unreliableProviders(setup, channel, seededRandom(seed, "providers"));
  const cluster = await startCluster(context, engine, setup);
  const send = await channel.sender(setup, rate);
  const texts = planTexts(count, seededRandom(seed, "texts"));
  for (const text of texts) text.from = channel.addressOf?.(text.from) ?? text.from;
  const injectors = {
    ...channel.injectors,
    ...cluster.injectors,
    "channel down": () => providers.outage("channel", OUTAGE),
    "models down": () => providers.outage("models", OUTAGE),
  };

  // The label is hashed into the sequence, so changing it would change the run that a seed gives.
  const chaos = seededRandom(seed, "blows");
  const roundSize = Math.min(MAX_ROUND_SIZE, Math.floor(count / 8));
  const injected = {};
  const deck = [];
  const startedAt = Date.now();
  let keepsUp = true;
  for (let done = 0; keepsUp && done < count; done += roundSize) {
    // From a shuffled deck, so that even a short drill has every kind.
    if (deck.length === 0) deck.push(...chaos.shuffled(Object.keys(injectors)));
    const name = deck.pop();
    injected[name] = (injected[name] ?? 0) + 1;
    await Promise.all([
      send(texts.slice(done, done + roundSize)),
      sleep((chaos.fraction() * roundSize * 1000) / rate).then(() => injectors[name](chaos)),
      providers.reportDeliveries(),
    ]);
    onRound?.({ done: Math.min(count, done + roundSize), name, sent: fake.sent.length });
    // Backpressure. Otherwise a slow machine would store everything now, and answer it after the last fault.
    keepsUp = await cluster.keepUp(roundSize);
  }
  providers.stopListFaults();
  if (channel.fake) await cluster.untilStored(texts);
  const hasSettled = keepsUp && (await cluster.settle({ budgetRunsOut, hasList: !channel.fake }));
  const asRecords = (messages) =>
    messages.map((one) =>
      channel.fake ? { ...one, isOnApp: true, photo: undefined, mediaUrls: one.photo ? [one.at] : [] } : one,
    );

  const record = {
    texts,
    attempts: asRecords(fake.attempts),
    sent: asRecords(fake.sent),
    isPolled: Boolean(channel.fake),
    leftInDoubt: channel.fake ? await cluster.leftInDoubt() : [],
    accountedFor: await cluster.accountedFor(),
    billed: providers.billed(),
    budget,
    budgetRunsOut,
  };
  const { problems, counts } = check(record);
  return {
    problems: {
      ...problems,
      stalled: [...cluster.crashes(), ...(hasSettled ? [] : ["Work stood still for ten minutes."])],
    },
    counts: {
      texts: count,
      acknowledged: texts.filter(({ acknowledgedAt }) => acknowledgedAt).length,
      ...counts,
      messages: fake.sent.length,
      photos: record.sent.filter(({ mediaUrls }) => mediaUrls.length > 0).length,
      billed: Number(record.billed.toFixed(4)),
      budget,
      seconds: Math.round((Date.now() - startedAt) / 1000),
    },
    injected,
    faultyCalls: providers.faults,
    modelCalls: providers.asked,
    record,
    log: cluster.log(),
  };
}

/** Every model role, an imported voice, check-ins and the owner's alerts. The friends' limits are the defaults. */
async function prepare(context, channel, budget) {
  const port = await quietPort();
  // Where it is about noon, so that the budget's day does not end during the drill.
  const hoursBehind = new Date().getUTCHours() - 12;
  const setup = await setUp(context, {
    ...channel.setUp,
    persona: { ...ROBIN, timezone: `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}` },
    env: ({ openai }) => ({
      PORT: port,
      CONSOLE_PORT: 0,
      // The fake's list never lags, and a drill must end.
      RESEND_AFTER_MS: 8000,
      ...channel.env(port),
      CHECKINS: "on",
      BURST_WAIT_MS: 300,
      BUBBLE_GAP_MS: 200,
      DAILY_BUDGET_USD: budget,
      ...PRICE_SETTINGS,
      ...each(["PERSONA", "VISION", "UTILITY", "IMAGE", "SPEECH"], "TIMEOUT_MS", 8000),
      // No text here asks for a look-up. If one were made all the same, it would stay on this machine.
      ...each(["WIKIPEDIA", "CHRONICLING_AMERICA", "OPEN_CONTEXT", "OPENALEX"], "URL", openai.url),
    }),
  });
  const { code, stderr } = await runCommand(["import", ...writePlanted(setup.folder).args], {
    env: setup.env,
    cwd: setup.folder,
  });
  if (code !== 0) throw new Error(`The import failed:\n${stderr}`);
  return setup;
}

const each = (prefixes, suffix, value) => Object.fromEntries(prefixes.map((prefix) => [`${prefix}_${suffix}`, value]));
