// The built service with up to four friends, each with a real chat linked and a live thread that is past its budget.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { plainCrisisIn } from "../../dist/src/care/crisis.js";
import { MAIN, runCommand } from "../../test/support/command.js";
import { needSample } from "../../test/support/needs.js";
import { csvOf, OWNER } from "../../test/support/planted.js";
import { startService } from "../../test/support/service.js";
import { friend } from "./line.js";

const CHATS = ["nicolas-nebraas", "vanessa-nicolas", "akib-muhhamed", "kevin-elise"];
const CHAT_LINES = 150;
const THREAD_TURNS = 45;
const PATIENCE = 900_000;

/** Statements that ask for nothing and look back at nothing, so that each gets a reply in words. */
const isPlain = (text) =>
  /^[A-Za-z ,.'’!]{30,110}$/.test(text) &&
  !/remember|again|last|today|^wh|remind|pic|photo|send|real|bot|human/i.test(text) &&
  !plainCrisisIn(text);

export async function startFriends(context, count) {
  const friends = CHATS.slice(0, count).map((_, index) => friend(index));
  const chats = CHATS.map((name) =>
    parse(readFileSync(needSample(context, "friendships", `${name}.csv`)), { columns: true }),
  );
  const unused = [...new Set(chats.flatMap((rows) => rows.slice(CHAT_LINES).map(({ text }) => text)).filter(isPlain))];
  // Round again, if a long run uses them up.
  const nextLine = () => unused[unused.push(unused.shift()) - 1];
  const service = await startService(context, {
    // record-calls.js patches a module, which it cannot do inside the bundle.
    program: MAIN.replace(/main\.js$/, "unbundled.js"),
    env: {
      ...{ ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "1000", TEXTS_PER_CONTACT_PER_HOUR: "10000", BOT_TURNS: "0" },
      ...{ UTILITY_MODEL: "off", PERSONA_TIMEOUT_MS: String(PATIENCE), JOB_LEASE_MS: "60000", LOG_LEVEL: "debug" },
    },
    async before({ env, folder, openai }) {
      const linesOf = (rows) =>
        rows.slice(0, CHAT_LINES).map(({ sender, text }) => (sender === rows[0].sender ? text : `>${text}`));
      const sessions = chats.map((rows, index) => [friend(index), linesOf(rows)]);
      writeFileSync(join(folder, "chats.csv"), csvOf(sessions, Date.now() - 30 * 86_400_000));
      const { code, stderr } = await runCommand(["import", "chats.csv", "--me", OWNER], { env, cwd: folder });
      if (code !== 0) throw new Error(stderr);
      openai.on.chat = nextLine;
    },
  });
  const printed = (pattern) => [...service.processes()[0].output.stdout.matchAll(pattern)];
  const calls = () => printed(/^CALL (.+)$/gm).map(([, json]) => JSON.parse(json));
  // The shared start is shorter than any of these threads.
  const readsAhead = () => printed(/"promptTokens":\d{4}.*read ahead/g).length;

  /** Gives the milliseconds to the first bubble, and the model's calls. With `rests` it then lets the model read ahead. */
  async function turn(from, { rests } = {}) {
    const [replies, called, read] = [service.replies(from).length, calls().length, readsAhead()];
    const sentAt = Date.now();
    await service.text(nextLine(), { from });
    const { at } = await service.until(() => service.replies(from)[replies], PATIENCE);
    if (rests) await service.until(() => readsAhead() > read, PATIENCE);
    await sleep(100);
    return { from, ms: at - sentAt, calls: calls().slice(called) };
  }
  for (let round = 0; round < THREAD_TURNS; round++) await Promise.all(friends.map((from) => turn(from)));

  return {
    service,
    friends,
    nextLine,
    async turns(writers, rounds, options) {
      const all = [];
      for (let round = 0; round < rounds; round++) for (const from of writers) all.push(await turn(from, options));
      return all;
    },
    /** With the model in the process, once it has read their threads. */
    async restartWith(path, env = {}) {
      console.error("  (reading the threads)");
      await service.stop();
      const NODE_OPTIONS = `--import ${new URL("record-calls.js", import.meta.url)}`;
      await service.launch({ PERSONA_MODEL: path, NODE_OPTIONS, BURST_WAIT_MS: "0", DRAFTS: "1", ...env });
      await service.until(() => printed(/ runs on /g).length > 0, 120_000);
      await service.until(() => readsAhead() >= friends.length, PATIENCE);
      console.error("  (timing)");
    },
    async restartServed() {
      await service.stop();
      await service.launch({ PERSONA_MODEL: "", NODE_OPTIONS: "", BURST_WAIT_MS: "0", DRAFTS: "1" });
    },
  };
}
