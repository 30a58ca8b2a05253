// Times the console over 100,000 invented messages. Run it as: npm run bench:console [-- embedded | scaled]
import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import { openDatabase } from "../dist/src/store/store.js";
import { startService } from "../test/support/service.js";

const FRIENDS = 500;
/** Each is one text and one reply. Half of them are with the first friend. */
const TURNS = 50_000;
const REPEATS = 9;
const DAY = 86_400_000;

async function fill({ env }) {
  const { db } = await openDatabase({ dataDir: env.DATA_DIR, databaseUrl: env.DATABASE_URL });
  const now = Date.now();
  const friends = Array.from({ length: FRIENDS }, (_, index) => ({ id: index + 1, handle: `+1415555${1000 + index}` }));
  const turns = Array.from({ length: TURNS }, (_, index) => {
    const at = Math.round(now - 60 * DAY * (1 - index / TURNS));
    // Friends come and go, so that most were last heard from long ago.
    const friendId = index % 2 ? 1 : 2 + Math.floor((index / TURNS) * (FRIENDS - 1));
    return { turnId: index + 1, friendId, at, day: new Date(at).toISOString().slice(0, 10), failed: index % 500 === 0 };
  });
  const trace = JSON.stringify({
    intent: null,
    steps: [{ label: "Examples", lines: Array(6).fill("how was it → long, but the soup helped") }],
  });
  const text = "the ferry was late again so i walked the long way round";
  const tables = {
    friends: friends.map(({ handle }) => ({
      handle,
      name: `Friend ${handle.slice(-3)}`,
      standing: "allowed",
      lastTextAt: now,
    })),
    addresses: friends.map(({ id, handle }) => ({
      friendId: id,
      medium: "sms",
      theirs: handle,
      ours: "+14155550100",
      lastTextAt: now,
    })),
    turns: turns.map(({ friendId, at }) => ({
      friendId,
      state: "answered",
      trace,
      startedAt: at,
      finishedAt: at + 900,
    })),
    inbox: turns.map(({ turnId, friendId, at }) => ({
      externalId: `in${turnId}`,
      friendId,
      addressId: friendId,
      text,
      state: "taken",
      turnId,
      receivedAt: at,
    })),
    outbox: turns.map(({ turnId, friendId, at, failed }) => ({
      ...{ token: randomBytes(16).toString("hex"), friendId, addressId: friendId, turnId, kind: "reply", text },
      ...{ state: "sent", delivery: failed ? "failed" : "delivered", changedAt: at + 1000, createdAt: at + 900 },
    })),
    charges: turns.flatMap(({ turnId, friendId, day }) =>
      ["reply", "texts"].map((kind) => ({ day, kind, amount: 900, friendId, turnId })),
    ),
    moments: [...new Set(turns.map(({ day }) => day))].flatMap((day) =>
      ["09:00", "13:00", "18:00"].map((time) => ({ day, time, text })),
    ),
  };
  await db.transaction().execute(async (tx) => {
    for (const [table, rows] of Object.entries(tables)) {
      for (let from = 0; from < rows.length; from += 1000)
        await tx
          .insertInto(table)
          .values(rows.slice(from, from + 1000))
          .execute();
    }
  });
  // As autovacuum would have done long before a history grew this large.
  if (env.DATABASE_URL) await sql`analyze`.execute(db);
  await db.destroy();
}

async function measure(engine) {
  const endings = [];
  const context = { onTestFinished: (end) => endings.unshift(end) };
  try {
    const service = await startService(context, { engine, twilio: false, openai: false, before: fill });
    const read = async (path) => {
      const response = await fetch(service.consoleUrl + path, { headers: service.signedIn });
      if (!response.ok) throw new Error(`${path} gave ${response.status}`);
      return response.text();
    };
    const paths = [
      "overview",
      "attention",
      "friends",
      "friends?order=name",
      "friends?search=123",
      "friends/1",
      "friends/1/conversation",
      "friends/1/conversation?before=2000-2000",
      "friends/2/conversation",
      "journal",
      "spending",
      "friends/1/export.csv",
      "friends/1/export.json",
    ];
    const rows = {};
    for (const path of [...paths.map((each) => `/api/console/${each}`), "/metrics"]) {
      const times = [];
      while (times.length < (path.includes("export") ? 1 : REPEATS)) {
        const start = performance.now();
        await read(path);
        times.push(Math.round(performance.now() - start));
      }
      times.sort((a, b) => a - b);
      rows[path] = { "least ms": times[0], "median ms": times[times.length >> 1] };
    }
    console.log(engine);
    console.table(rows);
    console.log(
      `Memory afterwards: ${Math.round(/^process_resident_memory_bytes (\d+)/m.exec(await read("/metrics"))[1] / 1e6)} MB`,
    );
    endings.push(() => service.postgres?.stop());
  } finally {
    for (const end of endings) await end();
  }
}

for (const engine of process.argv.length > 2 ? process.argv.slice(2) : ["embedded", "scaled"]) await measure(engine);
