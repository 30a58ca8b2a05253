// The check-in job, one for each friend who has asked for it: follows up an open thread, or shares a moment.

import { DAY, HOUR, localDay } from "../src/clock.js";
import { closeTurn } from "../src/delivery/inbox/turns.js";
import type { Recipient } from "../src/delivery/outbox/outbox.js";
import { nextCheckIn, TIME_TO_SEND } from "../src/life/check-in-time.js";
import { addDays, momentNote } from "../src/life/day.js";
import { freshMoment, recallDays } from "../src/life/diary.js";
import { blocksOn } from "../src/people/blocks.js";
import { speakUnasked } from "../src/reply/unasked.js";
import type { Job, Service } from "../src/service.js";
import { zoneOf } from "../src/skills/when/zones.js";
import type { Queries } from "../src/store/store.js";
import type { Memory, Trace } from "../src/store/tables.js";
import { fillPrompt } from "../src/text/prompts.js";
import type { Worker } from "./runner.js";

const LOOK_AGAIN = 3 * HOUR;
/** With nothing to say for this long after their last text, it waits for the next. */
const GIVE_UP_AFTER = 30 * DAY;
/** There is one check-in for each silence, so it is saved for a thread that is this near. */
const WORTH_WAITING_DAYS = 7;

export const checkIn: Worker = {
  async run(service, job) {
    const { store, channels } = service;
    const now = service.clock();
    const friend = await store.friends.byId(Number(job.key));
    const [address] = await store.friends.addresses(friend.id);
    const at = address && nextCheckIn(service, friend, address, zoneOf(service, friend), now);
    if (!address || at === undefined || friend.optedOut || now > friend.lastTextAt + GIVE_UP_AFTER) return undefined;
    if (at > now) return at;
    if ((await blocksOn(service, store, friend)).length > 0) return now + LOOK_AGAIN;

    const day = localDay(now, zoneOf(service, friend));
    const threads = (await store.memories.of(friend.id)).filter(({ askOn }) => askOn !== null);
    const dueBy = (last: string) => threads.findLast(({ askOn }) => String(askOn) <= last);
    if (!dueBy(day) && dueBy(addDays(day, WORTH_WAITING_DAYS)) && !channels.policy(address).replyWindow)
      return now + LOOK_AGAIN;
    return textFirst(service, job, { friend, address }, dueBy(day));
  },
};

async function textFirst(
  service: Service,
  job: Job,
  to: Recipient,
  thread: Memory | undefined,
): Promise<number | undefined> {
  const { clock } = service;
  const expiresAt = clock() + TIME_TO_SEND;
  const [lastSent] = await service.store.outbox.latest(to.friend.id, 1);
  const days = await recallDays(service, "", to.friend);
  const moment = await freshMoment(service, to.friend.id, days.moments.toReversed());
  const reason = thread ? fillPrompt("notes/follow-up", thread) : moment && momentNote("tell", moment, service.today());
  if (!reason) return clock() + LOOK_AGAIN;
  const bubbles = await speakUnasked(service, job, { purpose: "check-in", friend: to.friend, note: reason });
  if (!bubbles) return clock() + DAY;

  return job.commit(async (tx) => {
    const friend = await tx.friends.lock(to.friend.id);
    // Whatever they or the owner have done meanwhile comes first.
    const isAsItWas = JSON.stringify(friend) === JSON.stringify(to.friend) && !(await tx.turns.open(friend.id));
    const isStillQuiet = (await tx.outbox.latest(friend.id, 1))[0]?.id === lastSent?.id;
    if (!isAsItWas || !isStillQuiet || (await blocksOn(service, tx, friend)).length > 0) return clock() + LOOK_AGAIN;

    if (!(await queueOpeningTurn(service, tx, to, { bubbles, reason, expiresAt }))) return clock() + DAY;
    await tx.friends.update(friend.id, { checkedInAt: clock() });
    if (thread) await tx.memories.update(friend.id, thread.id, { askOn: null });
    return undefined;
  });
}

/** Queues a turn that answers no text, and says whether any bubble was queued. The friend must be locked. */
export async function queueOpeningTurn(
  { outbox, clock }: Service,
  tx: Queries,
  to: Recipient,
  { bubbles, reason, expiresAt }: { bubbles: string[]; reason: string; expiresAt: number },
): Promise<boolean> {
  const turn = await tx.turns.start(to.friend.id, clock());
  let sent = 0;
  for (const text of bubbles) {
    if (!(await outbox.enqueue(tx, to, { kind: "reply", text, turnId: turn.id, expiresAt }))) break;
    sent++;
  }
  const trace: Trace = { intent: null, steps: [{ label: "Texted first", lines: [reason] }] };
  await closeTurn(tx, turn, { state: sent > 0 ? "answered" : "skipped", trace }, clock());
  return sent > 0;
}
