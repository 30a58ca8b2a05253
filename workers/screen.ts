// The screen job, one for each friend: looks for a crisis without waiting for their turn. Each text's certain phrases
// were checked as it came. This has the encoder and the second look read the burst while it is still being waited out,
// and asks the moderation endpoint if the turn is held up. A model in this process then drafts the reply.
// If this job is given up, the turn itself still asks.

import { isCrisis } from "../src/care/judge.js";
import { DAY, MINUTE } from "../src/clock.js";
import { hasUnseen, wordsForOwner } from "../src/delivery/inbox/contents.js";
import { unfinishedTexts } from "../src/delivery/inbox/turns.js";
import { reportCrisis } from "../src/people/crisis.js";
import { reportOverheard } from "../src/people/groups.js";
import type { Service } from "../src/service.js";
import type { TextWithAttachments } from "../src/store/inbox.js";
import type { Friend } from "../src/store/tables.js";
import { prepareTurn } from "../src/turn/prepare.js";
import { detect, lookAgain } from "../src/turn/screen.js";
import type { Worker } from "./runner.js";

/** A text that the encoder has missed for longer than this is left. */
export const READ_WITHIN = DAY;

/** A text that has had no turn for this long is shown to the moderation endpoint without one. */
function heldUpAfter({ burstWaitMs }: { burstWaitMs: number }): number {
  return Math.min(burstWaitMs + 500, 2500);
}

export const screen: Worker = {
  async run(service, job) {
    const { store, channels, clock } = service;
    const friendId = Number(job.key);
    const texts = (await unfinishedTexts(store, friendId)).filter(({ crisis }) => !crisis);
    const unread = await store.inbox.unread(clock() - READ_WITHIN, friendId);
    const friend = texts.length + unread.length > 0 && (await store.friends.byId(friendId));
    if (!friend) return undefined;
    if (friend.optedOut || !channels.isWelcome(friend))
      return store.inbox.update(unread, { verdict: null }).then(() => undefined);

    const again = await screenBurst(service, friend, texts);
    const others = await store.inbox.withAttachments(unread.filter(({ id }) => !texts.some((text) => text.id === id)));
    for (const burst of new Set(others.map(burstOf)))
      await screenLater(
        service,
        friend,
        others.filter((text) => burstOf(text) === burst),
      );
    return again;
  },
};

/** Texts that were fetched too late for a turn are read together too. */
function burstOf({ turnId, reason, id }: TextWithAttachments): string {
  return turnId ? `turn ${turnId}` : reason === "late" ? reason : `text ${id}`;
}

/** Gives a time if the turn may yet be held up. */
async function screenBurst(service: Service, friend: Friend, texts: TextWithAttachments[]) {
  if (!texts[0]) return undefined;
  const isHeldUp = texts.some(({ state }) => state === "waiting") || hasUnseen(texts);
  const askAt = texts[0].receivedAt + heldUpAfter(service.settings);
  const withModeration = isHeldUp && service.clock() >= askAt;
  let hasCrisis = false;
  for (const hit of await detect(service, texts)) {
    const { verdict } = await lookAgain(service, friend, [hit], { withModeration });
    hasCrisis ||= isCrisis(verdict);
    if (isCrisis(verdict)) await reportCrisis(service, verdict, hit.texts);
  }
  if (!hasCrisis) void prepareTurn(service, friend, texts);
  return isHeldUp && !withModeration ? askAt : undefined;
}

/** Texts that get no turn, such as those overheard in a group, or whose turn came while the encoder was down. */
async function screenLater(service: Service, friend: Friend, texts: TextWithAttachments[]): Promise<void> {
  const { store } = service;
  for (const hit of await detect(service, texts)) {
    const first = hit.texts[0] as TextWithAttachments;
    const [isLate, staysUnread] = [first.reason === "late", !hit.detection.isRead && service.encoder.isOn];
    if (staysUnread && !isLate) return;
    const { verdict } = await lookAgain(service, friend, [hit], { withModeration: isLate });
    if (isCrisis(verdict) && first.reason === "overheard") {
      await store.transaction(async (tx) =>
        reportOverheard(
          service,
          tx,
          await tx.friends.lock(friend.id),
          { ...first, text: wordsForOwner([first], { withSpeakers: false }) },
          verdict,
        ),
      );
    } else if (isCrisis(verdict)) {
      // Another text of the same stretch may have had the helpline for them all.
      const isAnswered =
        !friend.isGroup && (await store.friends.byId(friend.id)).troubleAt >= first.receivedAt - MINUTE;
      if (!isAnswered || verdict === "emergency") await reportCrisis(service, verdict, hit.texts);
    }
    if (!staysUnread || isCrisis(verdict))
      await store.inbox.update(hit.texts, { verdict: verdict === "low" ? verdict : null });
  }
}
