// The screen job, one for each friend: looks for a crisis without waiting for their turn. Each text's phrases were checked
// as it came. This has the encoder read the burst at once, and asks the moderation endpoint if the turn is held up.

import { hasUnseen, ownWords } from "../src/delivery/inbox/contents.js";
import { unfinishedTexts } from "../src/delivery/inbox/turns.js";
import { waitForDiary } from "../src/life/diary.js";
import { reportCrisis } from "../src/people/crisis.js";
import { heldUpAfter } from "../src/turn/record.js";
import type { Worker } from "./runner.js";

export const screen: Worker = {
  async run(service, job) {
    const { store, safety, channels } = service;
    const texts = (await unfinishedTexts(store, Number(job.key))).filter(({ crisis }) => !crisis);
    const friend = texts[0] && (await store.friends.byId(Number(job.key)));
    if (!friend || friend.optedOut || !channels.isWelcome(friend)) return undefined;

    const words = ownWords(texts).join("\n");
    let crisis = await safety.crisisIn(words);
    if (!crisis) {
      if (!(texts.some(({ state }) => state === "waiting") || hasUnseen(texts) || (await waitForDiary(service))))
        return undefined;
      const askAt = Number(texts[0]?.receivedAt) + heldUpAfter(service.settings);
      if (service.clock() < askAt) return askAt;
      crisis = await safety.askAboutCrisis(words);
    }
    if (crisis) await reportCrisis(service, crisis, texts);
    return undefined;
  },

  // The turn itself still asks.
  giveUp: async () => undefined,
};
