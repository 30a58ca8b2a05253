import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { Kysely, Migrator, sql } from "kysely";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { readSettings } from "../../src/settings/settings.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { MIGRATIONS } from "../../src/store/migrate.js";
import { sqliteDialect } from "../../src/store/sqlite.js";
import { openDatabase, openStore } from "../../src/store/store.js";
import { scratchFolder } from "../support/command.js";
import { ANA, BEN, idlePort, postgresFor } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { live } from "./live.js";

async function emptyTarget(context, store = "sqlite") {
  const DATABASE_URL = store === "postgres" ? await (await postgresFor(context)).emptyDatabase() : undefined;
  return readSettings({ DATA_DIR: scratchFolder(context), DATABASE_URL, PORT: await idlePort(context) });
}

/** An owner with some history: texts, a photo in and a photo out. */
async function owner(context, store) {
  const world = await live(context, { store, env: { PORT: await idlePort(context) } });
  const bytes = await sharp({ create: { width: 80, height: 60, channels: 3, background: "red" } })
    .jpeg()
    .toBuffer();
  await world.receive("look '\"; \\ \u2028 😀\nsecond line", { media: [{ bytes, type: "image/jpeg" }] });
  await world.receive("what did you do today?", { from: BEN });
  await world.settle();
  const { settings } = world.service;
  const file = join(scratchFolder(context), "one.backup");
  const restore = (options) => restoreBackup(settings, file, { force: true, now: world.now(), ...options });
  return { ...world, settings, file, restore, backUp: () => writeBackup(settings, file, { now: world.now() }) };
}

async function withDb(settings, use) {
  const { db } = await openDatabase(settings);
  return use(db).finally(() => db.destroy());
}

/** Every row, by the engine's own list of tables. */
function dump(settings) {
  return withDb(settings, async (db) => {
    const tables = {};
    for (const { name } of await db.introspection.getTables()) {
      const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
      tables[name] = rows.map((row) => JSON.stringify(row)).sort();
    }
    return tables;
  });
}

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "base64")]));
}

function rewrite(file, change) {
  writeFileSync(file, gzipSync(change(gunzipSync(readFileSync(file)).toString())));
}

test("moves from SQLite to PostgreSQL and back, row for row, and ids carry on", async (context) => {
  const world = await owner(context, "sqlite");
  mkdirSync(join(world.personaDir, "photos"));
  writeFileSync(join(world.personaDir, "photos", "café 1.jpg"), randomBytes(1_200_000));
  writeFileSync(join(world.personaDir, "empty"), "");
  const erasedId = await world.store.pictures.add({ createdAt: 1, jpeg: Buffer.from("x") });
  await withDb(world.settings, (db) => db.deleteFrom("pictures").where("id", "=", erasedId).execute());
  const { marks, jobs, ...original } = await dump(world.settings);
  expect(original.pictures).toHaveLength(2);

  let from = world.settings;
  for (const [step, store] of ["postgres", "sqlite"].entries()) {
    const to = await emptyTarget(context, store);
    await writeBackup(from, world.file, { force: true });
    await restoreBackup(to, world.file);
    const { marks, jobs, ...restored } = await dump(to);
    expect(restored).toEqual(original);
    expect(filesIn(to.personaDir)).toEqual(filesIn(world.personaDir));
    await withDb(to, async (db) => {
      const picture = db.insertInto("pictures").values({ createdAt: 1, jpeg: Buffer.from("x") });
      const { id } = await picture.returning("id").executeTakeFirst();
      expect(id).toBe(erasedId + step + 1);
      await db.deleteFrom("pictures").where("id", "=", id).execute();
    });
    from = to;
  }
  expect(statSync(world.file).mode & 0o777).toBe(0o600);
});

describe.for(STORES)("on %s", (store) => {
  test("a backup taken during writes is of one moment", async (context) => {
    const world = await owner(context, store);
    let isWriting = true;
    let written = 0;
    const writing = (async () => {
      while (isWriting) {
        await world.receive("hi", { from: `+1415556${String(written++).padStart(4, "0")}` });
        await new Promise(setImmediate);
      }
    })();
    writeFileSync(join(world.personaDir, "large.jpg"), randomBytes(4_000_000));
    await world.backUp();
    isWriting = false;
    await writing;

    const target = await emptyTarget(context);
    await restoreBackup(target, world.file);
    const { friends, addresses, inbox } = await dump(target);
    expect(friends.length).toBeLessThan(written + 2);
    expect([addresses.length, inbox.length]).toEqual([friends.length, friends.length]);
  });

  test("restores a backup of the first migration, and then migrates it", async (context) => {
    const old = await emptyTarget(context);
    const db = new Kysely({ dialect: sqliteDialect(join(old.dataDir, "understudy.db")) });
    const [[name, up]] = Object.entries(MIGRATIONS);
    const provider = { getMigrations: async () => ({ [name]: { up: (tx) => up(tx, "sqlite") } }) };
    await new Migrator({ db, provider }).migrateToLatest();
    await db.insertInto("friends").values({ handle: ANA, lastTextAt: 5, optedOut: 1 }).execute();
    const file = join(old.dataDir, "old.backup");
    await writeBackup(old, file, { now: DAY });
    expect((await sql`select * from kysely_migration`.execute(db)).rows).toHaveLength(1);
    await db.destroy();

    const target = await emptyTarget(context, store);
    await restoreBackup(target, file);
    const restored = await openStore(target, () => {});
    context.onTestFinished(() => restored.close());
    expect(await restored.friends.byHandle(ANA)).toMatchObject({ optedOut: 1, keywordAt: 0 });
    expect(await restored.keyValues.get("read-from")).toBeLessThan(DAY);
    expect(existsSync(target.personaDir)).toBe(false);
  });

  test("a restore sends nothing again, answers nothing old, and undoes no STOP", async (context) => {
    const world = await owner(context, store);
    await world.hear("waiting at the time of the backup");
    await world.hear("help", { from: `whatsapp:${ANA}` });
    await world.backUp();
    await world.settle();
    world.wait(MINUTE);
    await world.receive("STOP", { from: "+14155550177" });
    world.miss("STOP", { from: `whatsapp:${BEN}` });
    world.wait(2 * DAY);
    await world.hear("answered since");
    await world.settle();
    world.wait(HOUR);
    const sentBefore = world.twilio.sent.length;
    // As if on a new machine: only Twilio remembers Ben's STOP.
    await withDb(world.settings, (db) =>
      db.updateTable("friends").set({ optedOut: 0 }).where("handle", "=", BEN).execute(),
    );

    expect(await world.restore()).toMatchObject({ calledOff: 2 });
    expect(await world.isOptedOut("+14155550177")).toBe(true);
    await world.restart();
    expect(world.twilio.sent).toHaveLength(sentBefore);
    expect(await world.isOptedOut(BEN)).toBe(true);
    expect((await world.stored()).slice(1)).toEqual([
      "waiting at the time of the backup: late",
      "help: keyword",
      "answered since: late",
    ]);

    await world.hear("and now?");
    await world.settle();
    expect(world.twilio.sent.length).toBeGreaterThan(sentBefore);
  });

  test("a refused or failed restore changes nothing", async (context) => {
    const world = await owner(context, store);
    await world.backUp();
    const good = readFileSync(world.file);
    await world.receive("newer than the backup");
    world.writePersona({ name: "Newer" });
    const state = async () => {
      const { marks, ...tables } = await dump(world.settings);
      return [tables, filesIn(world.personaDir), readdirSync(world.personaDir)];
    };
    const before = await state();
    await expect(world.restore({ force: false })).rejects.toThrow(/holds conversations.*holds a persona.*--force/);

    const flipped = Buffer.from(good);
    flipped[flipped.length - 6] ^= 1;
    const named = (name) => (text) => text.replaceAll('"persona.yaml"', JSON.stringify(name));
    for (const [spoil, complaint] of [
      [good.subarray(0, good.length - 200), /damaged/],
      [flipped, /damaged/],
      [Buffer.from("hello"), /not a file made by/],
      [Buffer.alloc(0), /not a file made by/],
      [(text) => text.replace('{"end":true}\n', ""), /cut short/],
      [(text) => text.replace('"version":1', '"version":2'), /newer Understudy/],
      [(text) => text.replace(/"\]\}\n/, '","999-future"]}\n'), /newer Understudy/],
      [named("../escaped"), /outside the persona/],
      [named(join(world.folder, "escaped")), /outside the persona/],
      [(text) => text.replace('"table":"uses"', '"table":"other"'), /not as expected/],
      [(text) => text.replace(/^\{"row".*\n/m, "$&$&"), /unique/i],
    ]) {
      writeFileSync(world.file, Buffer.isBuffer(spoil) ? spoil : good);
      if (!Buffer.isBuffer(spoil)) rewrite(world.file, spoil);
      await expect(world.restore()).rejects.toThrow(complaint);
      expect(await state()).toEqual(before);
    }
    expect(readdirSync(world.folder, { recursive: true }).join()).not.toContain("escaped");
  });
});

test("leaves another program's tables in PostgreSQL alone", async (context) => {
  const world = await owner(context, "postgres");
  await withDb(world.settings, (db) => sql`create table theirs as select 'not ours' as words`.execute(db));
  await world.backUp();
  expect(gunzipSync(readFileSync(world.file)).toString()).not.toContain("not ours");
  await world.restore();
  expect((await dump(world.settings)).theirs).toHaveLength(1);
});

test("refuses to overwrite a backup, to back up nothing, and a persona folder that holds other things", async (context) => {
  const world = await owner(context, "sqlite");
  await world.backUp();
  await expect(world.backUp()).rejects.toThrow(/exists.*--force/);
  await expect(writeBackup(await emptyTarget(context), `${world.file}2`)).rejects.toThrow(/no database and no persona/);
  await expect(writeBackup(world.settings, join(world.personaDir, "b"))).rejects.toThrow(/inside the persona folder/);
  const tooWide = { ...world.settings, personaDir: world.settings.dataDir };
  await expect(restoreBackup(tooWide, world.file, { force: true })).rejects.toThrow(/folder of its own/);
});
