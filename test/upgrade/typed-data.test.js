// Rows as 0.2.0 worded them get their typed columns, in place and through a backup.

import { join } from "node:path";
import { expect, test } from "vitest";
import { alertTextForPhone } from "../../src/delivery/alerts.js";
import { readSettings } from "../../src/settings/settings.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { confirmedCall } from "../../src/skills/run.js";
import { openDatabase } from "../../src/store/store.js";
import { scratchFolder } from "../support/command.js";
import { ANA, idlePort, postgresFor } from "../support/setup.js";
import { databaseOfSecondRelease } from "./released.js";

const DOUBT = "It may or may not have been sent, so it was not sent again. It timed out.";
const BUDGET =
  "Today's budget (DAILY_BUDGET_USD), or this friend's share (BUDGET_PERCENT_PER_CONTACT), is used up until midnight.";

/** Each is a row as it was stored, and the columns that it gains. */
const ROWS = {
  outbox: [
    [{ kind: "owner", text: "(Jo (dad) B, in person) (sorry) see you" }, { words: "(sorry) see you" }],
    [{ kind: "owner", text: "(Jo, persönlich) bis bald" }, { words: "bis bald" }],
    [{ kind: "link", token: "aa", text: "my lunch https://old.example.com/media/aa.jpg" }, { words: "my lunch" }],
    [{ kind: "link", token: "bb", text: "https://old.example.com/media/bb.jpg" }, { words: "" }],
    [
      { kind: "reply", text: "(really) you?" },
      { words: null, awaitsAnswer: 0, mayHaveGone: 0 },
    ],
    [{ kind: "notice", text: "What should I call you? Try: /name Sam" }, { awaitsAnswer: 1 }],
    [{ kind: "notice", text: '1. "eat" today\n/reminders cancel 1 (or all) cancels.' }, { awaitsAnswer: 1 }],
    [{ kind: "notice", text: 'I\'ll remind you today: "why?"\nElsewhere? Use /timezone.' }, { awaitsAnswer: 0 }],
    [{ kind: "reply", text: "hi", state: "failed", problem: DOUBT }, { mayHaveGone: 1 }],
    [{ kind: "reply", text: "hi", state: "failed", problem: "It was refused." }, { mayHaveGone: 0 }],
  ],
  turns: [
    [{ state: "skipped", problem: BUDGET }, { overBudget: 1 }],
    [{ state: "answered", problem: `Cut short. ${BUDGET}` }, { overBudget: 0 }],
  ],
  alerts: [
    [
      {
        kind: "question",
        text: 'Understudy: Ana asked something that it does not know. You can answer in the console.\n"is "Bo" ok?"',
      },
      { summary: "Ana asked something that it does not know.", quote: 'is "Bo" ok?' },
    ],
    [
      { kind: "wanted", key: "message 1", text: 'Understudy: Ana left you a message: "he said: "late""' },
      { summary: "Ana left you a message", quote: 'he said: "late"', isCall: 0 },
    ],
    [
      { kind: "wanted", text: "Understudy: Ana wants to hear from the real you." },
      { quote: null, isCall: 1 },
    ],
    [
      { kind: "fault", text: 'Understudy: No such model: "x"' },
      { summary: 'No such model: "x"', quote: null },
    ],
    [
      {
        kind: "trouble",
        key: "emergency 1",
        text: "Understudy: Ana may be in trouble (emergency) and was given a helpline.",
      },
      { crisis: "emergency", member: null, isOverheard: 0 },
    ],
    [
      {
        kind: "trouble",
        key: "abuse 1",
        text: "Understudy: Bo in Pub (group) may be in trouble (abuse) and was given a helpline.",
      },
      { crisis: "abuse", member: "Bo", isOverheard: 0 },
    ],
    [
      {
        kind: "trouble",
        key: "self-harm 1",
        text: "Understudy: Cy may be in trouble (self-harm), by what they said in Pub (group).",
      },
      { crisis: "self-harm", member: "Cy", isOverheard: 1 },
    ],
  ],
};

async function emptyPlace(context, engine) {
  const DATABASE_URL = engine === "postgres" ? await (await postgresFor(context)).emptyDatabase() : undefined;
  return readSettings({ DATA_DIR: scratchFolder(context), DATABASE_URL, PORT: await idlePort(context) });
}

async function storeAsBefore(place) {
  const db = await databaseOfSecondRelease(place);
  const add = (table, row) => db.insertInto(table).values(row).execute();
  await add("friends", {
    handle: ANA,
    lastTextAt: 1,
    awaitingYes: '/pizza {"topping":"olives, \\"big\\""}',
    awaitingYesUntil: 9,
  });
  await add("addresses", { friendId: 1, medium: "sms", theirs: ANA, ours: "", lastTextAt: 1 });
  const usual = (index) => ({
    outbox: { token: `t${index}`, addressId: 1, state: "sent", changedAt: 1, createdAt: 1 },
    turns: { startedAt: 1 },
    alerts: { key: `k${index}`, createdAt: 1 },
  });
  for (const [table, rows] of Object.entries(ROWS))
    for (const [index, [row]] of rows.entries()) await add(table, { friendId: 1, ...usual(index)[table], ...row });
  await db.destroy();
}

test.for([
  ["sqlite", "in place"],
  ["postgres", "in place"],
  ["sqlite", "through a backup"],
  ["postgres", "through a backup"],
])("on %s, %s", async ([engine, how], context) => {
  const old = await emptyPlace(context, engine);
  await storeAsBefore(old);
  const place = how === "in place" ? old : await emptyPlace(context, engine);
  if (place !== old) {
    const file = join(scratchFolder(context), "old.backup");
    await writeBackup(old, file, { now: 5 });
    await restoreBackup(place, file);
  }

  const { db } = await openDatabase(place);
  context.onTestFinished(() => db.destroy());
  const read = (table) => db.selectFrom(table).selectAll().orderBy("id").execute();
  for (const [table, rows] of Object.entries(ROWS))
    expect(await read(table), table).toMatchObject(rows.map(([stored, gained]) => ({ ...stored, ...gained })));
  // Double quotes inside a quotation are now sent as single ones, and how to answer is added when an alert is sent.
  for (const alert of await read("alerts"))
    expect(alertTextForPhone(alert)).toBe(
      alert.text.replace(/"(Bo|late)"/, "'$1'").replace(" You can answer in the console.", ""),
    );

  const [friend] = await read("friends");
  const skills = new Map([["pizza", { key: "pizza" }]]);
  expect(confirmedCall({ skills, clock: () => 5 }, friend, ["yes"])).toEqual({
    skill: { key: "pizza" },
    values: { topping: 'olives, "big"' },
    isSure: true,
  });
});
