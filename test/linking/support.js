// Chats that can each be told by one word, and a console that says which of them a friend's prompt holds.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../src/clock.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { startConsole } from "../console/console.js";
import { csvOf, OWNER } from "../support/planted.js";

export const NOW = Date.parse("2026-06-10T14:00:00Z");
export const YEAR = 365 * DAY;
export const OWNERS_PHONE = "+14155550199";
const MARKERS = /banjo|kettle|turnip|canoe/g;

export const markersIn = (value) => [...new Set(JSON.stringify(value).match(MARKERS))].sort();

export function telegramExport(name, id, marker, type = "personal_chat") {
  const message = (at, from, account, text) => ({
    ...{ id: at, type: "message", date_unixtime: String(1_600_000_000 + at * 60) },
    ...{ from, from_id: `user${account}`, text },
  });
  const messages = [message(1, name, id, "what did you find"), message(2, OWNER, 1, `an old ${marker} in the shed`)];
  return JSON.stringify({ name, type, id, messages });
}

/** `chats` gives each label its marker. */
export function addChats({ folder, personaDir }, chats, at = NOW - 30 * DAY) {
  const sessions = Object.entries(chats).map(([label, marker]) => [
    label,
    ["what did you find", `>an old ${marker} in the shed`],
  ]);
  writeFileSync(join(folder, "chats.csv"), csvOf(sessions, at));
  return importArchives(personaDir, [join(folder, "chats.csv")], { me: OWNER });
}

export async function startLinking(context, chats, { at, ...options } = {}) {
  const world = await startConsole(context, {
    env: { ALLOWED_NUMBERS: "*", OWNER_NUMBER: OWNERS_PHONE, TEXTS_PER_CONTACT_PER_HOUR: "999", BOT_TURNS: "0" },
    before: (setup) => addChats(setup, chats, at),
    ...options,
  });
  world.openai.on.chat = () => "ok";
  const { owner } = world;
  const idOf = async (who) => who.id ?? (await world.store.friends.ensure(who)).id;
  const keyOf = async (search) => (await owner.get(`chats?${new URLSearchParams({ search })}`)).chats[0].key;
  const put = async (who, chat, body) =>
    owner.call("PUT", `friends/${await idOf(who)}/chats`, { key: await keyOf(chat), ...body });
  return {
    ...world,
    idOf,
    keyOf,
    link: (who, chat, more) => put(who, chat, { linked: true, ...more }),
    unlink: (who, chat) => put(who, chat, { linked: false }),
    chatsOf: async (who) => owner.get(`friends/${await idOf(who)}/chats`),
    /** The markers in the prompt for a text from this number or guest. */
    async hears(who, text = "evening") {
      const before = world.calls("chat").length;
      if (who.send) await who.send(text).then(() => world.pass(0));
      else await world.text(text, { from: who });
      await world.pass(60_000);
      const prompts = world.calls("chat").slice(before);
      if (prompts.length === 0) throw new Error("The persona was not asked.");
      return markersIn(prompts);
    },
    /** What "Needs you" asks, as "friend: chat, reason". */
    asked: async () =>
      (await owner.get("attention")).links.map(({ friend, chat }) => `${friend.label}: ${chat.name}, ${chat.reason}`),
  };
}
