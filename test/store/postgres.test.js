import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, sql } from "kysely";
import { expect, test } from "vitest";
import { postgresDialect } from "../../src/store/postgres.js";
import { openDatabase, openStore } from "../../src/store/store.js";
import { startPooler } from "../fakes/pooler.js";
import { scratchFolder } from "../support/command.js";
import { needProgram } from "../support/needs.js";
import { gate, postgresFor } from "../support/setup.js";

const firstValue = async (query, db) => Object.values((await query.execute(db)).rows[0])[0];

test("with every connection busy, work waits its turn and leases are still renewed", async (context) => {
  const databaseUrl = await (await postgresFor(context)).newDatabase();
  const store = await openStore({ databaseUrl }, () => {});
  const busy = gate();
  context.onTestFinished(() => {
    busy.open();
    return store.close();
  });
  await store.jobs.schedule("reply", 1, 0);
  const lease = await store.jobs.claim("reply", "1", 0, 10);

  const work = Promise.all(Array.from({ length: 30 }, () => store.transaction(() => busy.opened)));
  expect(await store.jobs.renew(lease, 20)).toBe(true);
  // Longer than a server gets to answer.
  await sleep(5500);
  busy.open();
  expect(await work).toHaveLength(30);
});

test("a server that never answers is given up long before a turn in the queue would be", async (context) => {
  const silent = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  context.onTestFinished(() => void silent.close());
  const databaseUrl = `postgres://nobody@127.0.0.1:${silent.address().port}/none`;
  await expect(openStore({ databaseUrl }, () => {})).rejects.toThrow(/timeout expired. Check DATABASE_URL/);
});

test("it starts behind PgBouncer, and keeps neither a setting nor a lock in the session", async (context) => {
  const databaseUrl = await startPooler(context, await (await postgresFor(context)).emptyDatabase());
  const opened = await Promise.all([1, 2, 3].map(() => openDatabase({ databaseUrl })));
  try {
    const { db } = opened[0];
    for (const limit of [sql`show idle_in_transaction_session_timeout`, sql`show statement_timeout`]) {
      expect(await db.transaction().execute((tx) => firstValue(limit, tx))).toBe("30s");
      expect(await firstValue(limit, db)).toBe("0");
    }
    const locks = sql`select count(*) from pg_locks join pg_database on oid = database
      where locktype = 'advisory' and datname = current_database()`;
    expect(await firstValue(locks, db)).toBe(0);
  } finally {
    await Promise.all(opened.map(({ db }) => db.destroy()));
  }
});

test.for([
  ["alone", (db, query) => query.execute(db)],
  ["in a transaction", (db, query) => db.transaction().execute((tx) => query.execute(tx))],
])("a connection whose query timed out %s is not used again", async ([, run], context) => {
  const url = await (await postgresFor(context)).emptyDatabase();
  const db = new Kysely({ dialect: postgresDialect(`${url}?query_timeout=1000`, 1) });
  context.onTestFinished(() => db.destroy());
  const connection = () => firstValue(sql`select pg_backend_pid()`, db);
  const first = await connection();
  await expect(run(db, sql`select 1 / 0`)).rejects.toThrow("division by zero");
  expect(await connection()).toBe(first);
  await expect(run(db, sql`select pg_sleep(5)`)).rejects.toThrow("timeout");
  expect(await connection()).not.toBe(first);
});

test("a certificate that cannot be trusted is refused with a fix that works", async (context) => {
  const folder = scratchFolder(context);
  const [key, cert] = [join(folder, "key.pem"), join(folder, "ca.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=db.example -days 2".split(" ");
  execFileSync(needProgram(context, ["openssl"]), [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const url = await startPooler(context, await (await postgresFor(context)).newDatabase(), tls);
  const open = (ending) => openDatabase({ databaseUrl: url + ending }).then(({ db }) => db.destroy());
  const fixIn = ({ message }) => /\?\S+$/.exec(message)[0].replace("/path/to/ca.pem", encodeURIComponent(cert));

  const unknown = await open("?sslmode=require").catch((error) => error);
  expect(unknown.message).toMatch(/unknown authority.*psql/);
  const misnamed = await open(fixIn(unknown)).catch((error) => error);
  expect(misnamed.message).toContain("another host name");
  await open(fixIn(misnamed));
});
