// The alert job, one for each alert: sends it to the owner. It is a job so that no transaction locks a friend and the owner.
import { alertTextForPhone } from "../src/delivery/alerts.js";
import { RESEND_WAITS } from "../src/delivery/outbox/outbox.js";
import { ownersPhones } from "../src/delivery/outbox/owners-phones.js";
import type { Worker } from "./runner.js";

export const alert: Worker = {
  async run({ alerts, outbox, channels, safety, clock, log }, job) {
    await job.commit(async (tx) => {
      const phones = await ownersPhones({ alerts }, tx);
      const raised = await tx.alerts.takeToText(Number(job.key), clock());
      if (!raised) return;
      const { kind, quote, friendId: aboutFriendId } = raised;
      const words = quote ? alertTextForPhone(raised, { withWords: false }) : raised.text;
      const isForbidden = quote && !(await safety.mayRepeat(quote));
      const resendsLeft = kind === "trouble" ? RESEND_WAITS.length : 0;
      const tier = kind === "trouble" ? "uncapped" : "kept-back";
      let isQueued = false;
      for (const to of phones) {
        // Trouble must not hang on one channel, and a fault may be that very channel's.
        if (isQueued && kind !== "trouble" && kind !== "fault") break;
        const policy = channels.policy(to.address);
        const hasCarrier = policy.answersHelp || policy.price(raised) > 0;
        const text = isForbidden && hasCarrier ? words : raised.text;
        if (await outbox.enqueue(tx, to, { kind: "alert", text, words, aboutFriendId, resendsLeft, tier }))
          isQueued = true;
      }
      if (isQueued) return;
      await tx.alerts.update(raised.id, { textedAt: null });
      log.warn("An alert could not be sent: the budget is used up, or the owner has opted out.");
    });
    return undefined;
  },

  giveUp: async () => undefined,
};
