// The service's processes and servers, and the faults that can be injected into them.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import pg from "pg";
import { spawnCommand } from "../../test/support/command.js";
import { startPostgres, startRedis } from "../../test/support/engines.js";
import { ready } from "../../test/support/service.js";

const CATCH_UP_EVERY = 180_000;
/** The owner's alerts go out through "deliver" too. Memories, check-ins and tidying send nothing here. */
const WORK_FOR_FRIENDS = ["reply", "deliver", "photo", "remind", "task"];
const TIMEOUT_MS = 10 * 60_000;
const BACKLOG = `select id from inbox where state = 'waiting'
  union all select id from turns where state = 'open'
  union all select id from outbox where state in ('queued', 'sending', 'unknown')`;

export async function startCluster(context, engine, { env: settings, folder }) {
  const postgres = engine === "scaled" ? await startPostgres(context) : undefined;
  const redis = postgres && (await startRedis(context));
  const env = { ...settings, ...(postgres && { DATABASE_URL: await postgres.newDatabase(), REDIS_URL: redis.url }) };
  const commands = postgres ? ["serve", "work", "work"] : ["start"];
  const running = [];
  const launched = [];
  const log = () => launched.map(({ output }) => output.stdout + output.stderr).join("");

  function launch(index) {
    running[index] = spawnCommand([commands[index]], { env, cwd: folder });
    launched.push(running[index]);
    return ready(running[index], TIMEOUT_MS);
  }
  function kill({ child, finished }) {
    child.kill("SIGKILL");
    return finished;
  }
  const restart = (index) => kill(running[index]).then(() => launch(index));

  async function query(sql) {
    if (!postgres) {
      const file = new Database(join(env.DATA_DIR, "understudy.db"), { readonly: true });
      const rows = file.prepare(sql).all();
      file.close();
      return rows;
    }
    const client = new pg.Client(env.DATABASE_URL);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  context.onTestFinished(async () => {
    await Promise.all(running.map(kill));
    await Promise.all([postgres?.stop(), redis?.stop()]);
  });
  await Promise.all(commands.map((_, index) => launch(index)));

  return {
    log,
    injectors: postgres
      ? {
          "web killed": () => restart(0),
          "worker killed": (random) => restart(random.pick([1, 2])),
          "all killed": () => Promise.all(commands.map((_, index) => restart(index))),
          "Redis wiped": () => redis.wipe(),
          "Redis restarted empty": () => redis.restart(() => sleep(1000)),
          "PostgreSQL restarted": () => postgres.restart(() => sleep(1000)),
        }
      : { "process killed": () => restart(0) },
    /** The end of stderr for each process that ended without being killed. */
    crashes: () =>
      launched
        .filter(({ child }) => !child.killed && (child.exitCode ?? child.signalCode) !== null)
        .map(({ output }) => output.stderr.slice(-1000)),
    /** The sids of the texts whose fate the owner can see: answered, or skipped for a stated reason. */
    async accountedFor() {
      const rows = await query(`
        select inbox."externalId" from inbox left join turns on turns.id = inbox."turnId"
        where inbox.reason is not null or turns.state in ('answered', 'handled') or (turns.state = 'skipped' and turns.problem is not null)`);
      return rows.map(({ externalId }) => externalId);
    },
    /** Waits until each of these texts is stored, and notes on it when that was. */
    untilStored: (texts) =>
      eventually(async () => {
        const rows = await query('select "externalId", "receivedAt" from inbox');
        const times = new Map(rows.map(({ externalId, receivedAt }) => [externalId, Number(receivedAt)]));
        for (const text of texts) text.acknowledgedAt = times.get(text.sid);
        return texts.every(({ acknowledgedAt }) => acknowledgedAt);
      }),
    /** The text of the messages that the owner is shown as perhaps not sent, or as held back behind one. */
    async leftInDoubt() {
      return (
        await query("select text from outbox where state = 'failed' and problem like '%may not have been sent%'")
      ).map(({ text }) => text);
    },
    /** Waits until no more than `count` texts, turns and messages are waiting. Gives false if that does not come. */
    keepUp: (count) => eventually(async () => (await query(BACKLOG)).length <= count),
    /** Waits until nothing is left to do, missed texts included. Gives false if that does not come. */
    async settle({ budgetRunsOut, hasList }) {
      // A STOP suspends reminders, so theirs would never end.
      const jobs = () =>
        query(`select kind, "dueAt", "leaseToken" from jobs
          where not (kind = 'remind' and key in (select cast(id as text) from friends where "optedOut" = 1))`);
      // The drill's reminders are seconds away. One that is minutes away has been put off until there is budget again.
      const awaitsBudget = ({ kind, dueAt }) => budgetRunsOut && kind === "remind" && dueAt > Date.now() + 60_000;
      const isForFriends = (job) => WORK_FOR_FRIENDS.includes(job.kind) && !awaitsBudget(job);
      // First without a restart, which would hide a worker that has stopped taking work.
      if (!(await eventually(async () => !(await jobs()).some(isForFriends)))) return false;

      if (!hasList) return true;

      // Twilio's list is read every three minutes and at each start, so a restart saves that wait.
      const last = commands.length - 1;
      await kill(running[last]);
      const caughtUpAt = Date.now() + CATCH_UP_EVERY;
      await launch(last);
      const isBehind = ({ kind, dueAt, leaseToken }) => kind === "catch-up" && (leaseToken || dueAt < caughtUpAt);
      return eventually(async () => !(await jobs()).some((job) => isForFriends(job) || isBehind(job)));
    },
  };
}

async function eventually(condition) {
  for (const giveUpAt = Date.now() + TIMEOUT_MS; Date.now() < giveUpAt; await sleep(250))
    if (await condition()) return true;
  return false;
}
