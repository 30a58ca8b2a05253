// The screen job, one for each friend: looks for a crisis in texts whose turn is held up, by a model or for want of a slot.
// Each text's own words were checked as it came. This reads a burst as a whole, and asks the moderation endpoint.

import { reportCrisis } from "../src/friends/crisis.js";
import { unfinishedTexts } from "../src/inbox/turns.js";
import { hasUnseen, ownWords } from "../src/inbox/words.js";
import { waitForDiary } from "../src/life/diary.js";
import type { Worker } from "./runner.js";

export const screen: Worker = {
  async run(service, job) {
    const { store, safety, channels } = service;
    const texts = (await unfinishedTexts(store, Number(job.key))).filter(({ crisis }) => !crisis);
    const isHeldUp = texts.some(({ state }) => state === "waiting") || hasUnseen(texts);
    if (texts.length === 0 || !(isHeldUp || (await waitForDiary(service)))) return undefined;
    const friend = await store.friends.byId(Number(job.key));
    if (friend.optedOut || !channels.isWelcome(friend)) return undefined;

    const words = ownWords(texts).join("\n");
    const crisis = (await safety.crisisIn(words)) ?? (await safety.askAboutCrisis(words));
    if (crisis) await reportCrisis(service, crisis, texts);
    return undefined;
  },

  // The turn itself still asks.
  giveUp: async () => undefined,
};
