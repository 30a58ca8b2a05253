// The alert job, one for each alert: sends it to the owner. It is a job so that no transaction locks a friend and the owner.
import { alertTextForPhone } from "../src/delivery/alerts.js";
import { RESEND_WAITS, type Recipient } from "../src/delivery/outbox/outbox.js";
import { ownersPhones } from "../src/delivery/outbox/owners-phones.js";
import type { Service } from "../src/service.js";
import { withButtons } from "../src/skills/owner/buttons.js";
import { ALERT_LASTS, choicesOn, howToAnswer } from "../src/skills/owner/on-an-alert.js";
import type { Queries } from "../src/store/store.js";
import type { Alert } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

/** Those that hold a friend's own words, so that a reply is to them. */
const ANSWERABLE: Alert["kind"][] = ["trouble", "wanted", "question", "invitation", "relay"];

export const alert: Worker = {
  async run(service, job) {
    await job.commit(async (tx) => {
      const phones = await ownersPhones(service, tx);
      const raised = await tx.alerts.takeToText(Number(job.key), service.clock());
      if (!raised) return;
      let isQueued = false;
      for (const to of phones) {
        // Trouble must not hang on one channel, and a fault may be that very channel's.
        if (isQueued && raised.kind !== "trouble" && raised.kind !== "fault") break;
        if (await queue(service, tx, to, raised)) isQueued = true;
      }
      if (isQueued) return;
      // What a friend wrote has then been read by nobody.
      await tx.alerts.update(raised.id, { textedAt: null, ...(raised.kind === "relay" && { seenAt: null }) });
      service.log.warn("An alert could not be sent: the budget is used up, or the owner has opted out.");
    });
    return undefined;
  },
};

async function queue({ outbox, channels, safety, clock }: Service, tx: Queries, to: Recipient, raised: Alert) {
  const { id: alertId, kind, quote, turnId, friendId: aboutFriendId } = raised;
  const isGroup = Boolean(aboutFriendId && (await tx.friends.byId(aboutFriendId)).isGroup);
  const hasButtons = channels.isTrusted(to.address);
  const how = howToAnswer(raised, { isGroup, hasButtons });
  const [whole, words] = [alertTextForPhone(raised, { how }), alertTextForPhone(raised, { withWords: false, how })];
  const policy = channels.policy(to.address);
  const hasCarrier = policy.answersHelp || policy.price({ text: whole }) > 0;
  const isAnswerable = aboutFriendId && ANSWERABLE.includes(kind) ? 1 : 0;
  const about = { kind: "alert", alertId, aboutFriendId, isAnswerable } as const;

  const shown = turnId && !hasCarrier ? await tx.inbox.ofTurns([turnId]) : [];
  for (const { kind, pictureId } of shown.flatMap(({ attachments }) => attachments))
    if (pictureId && kind !== "held") await outbox.enqueue(tx, to, { ...about, text: "", pictureId });
  return outbox.enqueue(tx, to, {
    ...about,
    ...withButtons(hasButtons ? choicesOn(raised, isGroup) : [], clock() + ALERT_LASTS),
    text: quote && hasCarrier && !(await safety.mayRepeat(quote)) ? words : whole,
    words,
    resendsLeft: kind === "trouble" ? RESEND_WAITS.length : 0,
    tier: kind === "trouble" ? "uncapped" : "kept-back",
  });
}
