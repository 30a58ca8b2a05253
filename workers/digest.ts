// The digest job: "all" sends it each evening on which there is something, and an address's id answers `/digest` there.

import { z } from "zod";
import { DAY, HOUR, localTime, SECOND } from "../src/clock.js";
import { askUtility } from "../src/delivery/ask-utility.js";
import { ownWords } from "../src/delivery/inbox/contents.js";
import type { Recipient } from "../src/delivery/outbox/outbox.js";
import { ownersPhones } from "../src/delivery/outbox/owners-phones.js";
import { describeError } from "../src/errors.js";
import { type Digest, LONGEST_SPAN, latestSpan, mayQuote, readDigest, threadsIn } from "../src/people/digest.js";
import type { Job, Service } from "../src/service.js";
import { withButtons } from "../src/skills/owner/buttons.js";
import { digestInWords } from "../src/skills/owner/digest-in-words.js";
import { SEND_WAITING } from "../src/skills/owner/on-the-day.js";
import type { Queries } from "../src/store/store.js";
import { cut } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";
import { isGeneric } from "../src/voice/small-talk.js";
import type { Worker } from "./runner.js";

/** For all of the model's reading. After that the digest goes with what the phrases find. */
const TIME_TO_READ = { asked: 20 * SECOND, evening: 180 * SECOND };
const MOST = { texts: 40, characters: 200, picks: 3 };

const shape = z.object({ news: z.array(z.number()) });
type Span = Pick<Digest, "since" | "until">;

export const digest: Worker = {
  async run(service, job) {
    if (job.key === "all") return inTheEvening(service, job);
    const address = await service.store.friends.address(Number(job.key));
    await send(service, job, await latestSpan(service), TIME_TO_READ.asked, async (tx, found) => {
      const friend = await tx.friends.lock(address.friendId);
      if (service.channels.isOwnersPhone(friend)) await queue(service, tx, { friend, address }, found);
    });
    return undefined;
  },
  giveUp: async ({ clock }, { key }) => (key === "all" ? clock() + HOUR : undefined),
};

/** One that was missed goes late that evening, or else with the next. */
async function inTheEvening(service: Service, job: Job): Promise<number> {
  const { store, settings, clock, persona } = service;
  const now = clock();
  if (settings.digestHour === "off") return now + HOUR;
  const last = await store.keyValues.begin("digest-at", now);
  const dueAt = localTime(now, persona().profile.timezone)
    .set({ hour: settings.digestHour })
    .startOf("hour")
    .toMillis();
  if (last < dueAt && dueAt <= now) {
    const span = { since: Math.max(last, now - LONGEST_SPAN), until: now };
    await send(service, job, span, TIME_TO_READ.evening, async (tx, found) => {
      for (const to of found.friends.length > 0 ? await ownersPhones(service, tx) : [])
        if (await queue(service, tx, to, found)) break;
      await tx.keyValues.set("digest-at", now);
    });
  }
  // Within the hour, since the time zone may change.
  return Math.min(dueAt > now ? dueAt : Infinity, (Math.floor(now / HOUR) + 1) * HOUR);
}

async function send(
  service: Service,
  job: Job,
  span: Span,
  ms: number,
  work: (tx: Queries, found: Digest) => Promise<void>,
) {
  await pickNews(service, span, AbortSignal.any([job.signal, AbortSignal.timeout(ms)])).catch((error) => {
    job.signal.throwIfAborted();
    service.log.warn(`The digest goes without the model's picks. ${describeError(error)}`);
  });
  const erasedAt = await service.store.records.lastErasure();
  const found = await readDigest(service, span);
  await job.commit(async (tx) => {
    if ((await tx.records.lastErasure()) !== erasedAt)
      throw new Error("A friend was erased while the digest was read.");
    await work(tx, found);
  });
}

async function queue(service: Service, tx: Queries, to: Recipient, found: Digest): Promise<boolean> {
  const { outbox, channels, clock } = service;
  const isPaid = channels.policy(to.address).price({ text: "ok" }) > 0;
  const { text, withoutWords: words } = await digestInWords(service, found, isPaid);
  const order = { key: SEND_WAITING.key, variables: {} };
  const choices = found.waiting.length > 0 && channels.isTrusted(to.address) ? [{ label: "Answer them", order }] : [];
  const message = { kind: "alert", isDigest: 1, words, ...withButtons(choices, clock() + 3 * DAY) } as const;
  // A long one must not take the money that is kept back for alerts.
  const row =
    (await outbox.enqueue(tx, to, { ...message, text })) ??
    (await outbox.enqueue(tx, to, { ...message, text: words, tier: "kept-back" }));
  return row !== undefined;
}

/** The model only points at texts, one friend's at a time, and reads each once. It is shown no reply. */
async function pickNews(service: Service, span: Span, signal: AbortSignal): Promise<void> {
  if (!service.models.utility) return;
  for await (const { friend, texts } of threadsIn(service, span)) {
    const unread = texts.filter((text) => text.isNews === null && mayQuote(text) && !isGeneric(ownWords([text])));
    for (let at = 0; at < unread.length && !friend.optedOut; at += MOST.texts) {
      const batch = unread.slice(at, at + MOST.texts);
      const lines = batch.map(
        (text, index) => `${index + 1}. ${cut(oneLine(ownWords([text]).join(" ")), MOST.characters)}`,
      );
      const question = {
        name: "digest",
        shape,
        instructions: fillPrompt("digest"),
        material: lines.join("\n"),
        maxTokens: 60,
      };
      const charge = { kind: "memory", friendId: null, turnId: null } as const;
      const answer = await askUtility(service, charge, { ...question, canWait: true }, signal);
      if (!answer) return;
      // A small model may pick every text, so too many picks count as none.
      const picked =
        new Set(answer.news).size > MOST.picks ? [] : answer.news.flatMap((number) => batch[number - 1] ?? []);
      await service.store.inbox.update(picked, { isNews: 1 });
      await service.store.inbox.update(
        batch.filter((text) => !picked.includes(text)),
        { isNews: 0 },
      );
    }
  }
}
