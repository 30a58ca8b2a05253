// Writes a year's use straight into the database, since living through it would take longer than the benchmark.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import Database from "better-sqlite3";
import sharp from "sharp";
import { openStore } from "../../dist/src/store/store.js";
import { sentence, WORDS } from "../generated-chat.js";
import { friend } from "../speed/line.js";

const DAY = 86_400_000;
const TRACE = JSON.stringify({
  intent: null,
  steps: [{ label: "Examples", lines: Array(6).fill("how was it → long, but the soup helped") }],
});

/** Grainy, so that it takes about as many bytes as a real one. */
export async function photoOf(megapixels) {
  const [width, height] = [4, 3].map((side) => Math.round(side * Math.sqrt((megapixels * 1e6) / 12)));
  const raw = { width: 200, height: 150, channels: 3 };
  return sharp(randomBytes(90_000), { raw }).resize(width, height).jpeg({ quality: 60 }).toBuffer();
}

/** The first two friends each have a quarter of the messages. The last is the owner's paired Telegram. */
export async function writeHistory(dataDir, size, ownersPhone) {
  await (await openStore({ dataDir }, () => {})).close();
  const [now, count, jpeg] = [Date.now(), size.stored / 2, await photoOf(1)];
  const timeOf = (index, all) => Math.round(now - 3_600_000 - 365 * DAY * (1 - index / all));
  const dayOf = (at) => new Date(at).toISOString().slice(0, 10);
  const db = new Database(join(dataDir, "understudy.db"));
  const statements = {};
  function add(table, row) {
    const columns = Object.keys(row);
    statements[table] ??= db.prepare(`insert into ${table} (${columns}) values (${columns.map(() => "?")})`);
    return statements[table].run(Object.values(row)).lastInsertRowid;
  }
  db.transaction(() => {
    const lastTextAt = timeOf(1, 1);
    for (let index = 0; index <= size.friends; index++) {
      const isPaired = Number(index === size.friends);
      const [medium, theirs, ours] = isPaired
        ? ["telegram", `${ownersPhone}`, ""]
        : ["sms", friend(index), "+14155550100"];
      const [handle, name] = isPaired ? [`telegram:${theirs}`, null] : [theirs, index ? `Friend ${index}` : "Ana"];
      const friendId = add("friends", {
        handle,
        name,
        standing: "allowed",
        isPaired,
        lastTextAt,
        rememberedTurnId: count,
      });
      add("addresses", { friendId, medium, theirs, ours, lastTextAt });
      for (let notes = 0; notes < 10 && !isPaired; notes++)
        add("memories", { friendId, kind: "fact", text: sentence(WORDS, 6), createdAt: lastTextAt });
    }
    for (let index = 0; index < count; index++) {
      const [at, friendId] = [timeOf(index, count), index % 4 < 2 ? 1 + (index % 4) : 3 + (index % (size.friends - 2))];
      const turnId = add("turns", { friendId, state: "answered", trace: TRACE, startedAt: at, finishedAt: at + 900 });
      const row = () => ({ friendId, addressId: friendId, turnId, text: sentence(WORDS, 8) });
      add("inbox", { ...row(), externalId: `in${index}`, state: "taken", receivedAt: at });
      const hasPicture = index % Math.ceil(count / size.photos) === 0;
      const pictureId = hasPicture ? add("pictures", { friendId, jpeg, createdAt: at }) : null;
      const sent = {
        state: "sent",
        delivery: index % 500 ? "delivered" : "failed",
        changedAt: at,
        createdAt: at + 900,
      };
      add("outbox", { ...row(), ...sent, token: `out${index}`, kind: "reply", pictureId });
      for (const kind of ["reply", "texts"]) add("charges", { day: dayOf(at), kind, amount: 900, friendId, turnId });
    }
    for (let back = 1; back <= 365; back++)
      for (const time of ["09:00", "13:00", "18:00"])
        add("moments", { day: dayOf(now - (back + 1) * DAY), time, text: sentence(WORDS, 8) });
    for (let index = 0; index < size.photos; index++) {
      const taken = { day: dayOf(timeOf(index, size.photos) - 2 * DAY), time: "12:00" };
      add("cameraRoll", { hash: `photo${index}`, audience: "friends", caption: sentence(WORDS, 5), ...taken, jpeg });
    }
  })();
  db.close();
}
