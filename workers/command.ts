// The command job, one for each of the owner's phones: carries out their commands, buttons and replies, in order.

import { ownId } from "../src/channels/channels.js";
import { DAY, HOUR, SECOND } from "../src/clock.js";
import { asksToForget } from "../src/delivery/inbox/keywords.js";
import type { Recipient } from "../src/delivery/outbox/outbox.js";
import { describeError, Fault, UserError } from "../src/errors.js";
import type { Job, Service } from "../src/service.js";
import { answerOwner, askToForget } from "../src/skills/owner/answer.js";
import { readPress } from "../src/skills/owner/buttons.js";
import { spendCode } from "../src/skills/owner/codes.js";
import { pageInWords } from "../src/skills/owner/in-words.js";
import { codeIn } from "../src/skills/owner/is-command.js";
import type { Outcome } from "../src/skills/owner/outcome.js";
import { runReply } from "../src/skills/owner/replies.js";
import { runOwnerCommand, runOwnerText } from "../src/skills/owner/run-command.js";
import type { TextWithAttachments } from "../src/store/inbox.js";
import type { Queries } from "../src/store/store.js";
import type { Gesture, Text } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

/** Past so many texts, a command must be in one of the forms that need no model. */
const MODEL_CALLS_AN_HOUR = 15;
const TIME_TO_SIGNAL = 3 * SECOND;

export const command: Worker = {
  async run(service, job) {
    const { store, clock } = service;
    for (;;) {
      const next = await store.inbox.nextCommand(Number(job.key), clock() - DAY);
      const [text] = await store.inbox.withAttachments(next ? [next] : []);
      if (!text) return undefined;
      const gesture: Gesture | null = JSON.parse(text.gesture ?? "null");
      const code = codeIn(text.text);
      if (gesture)
        await (gesture.kind === "press" ? press(service, job, text, gesture) : reply(service, job, text, gesture));
      else await (code ? confirm(service, job, text, code) : begin(service, job, text));
    }
  },
};

async function begin(service: Service, job: Job, text: Text): Promise<void> {
  const { store, clock } = service;
  const { id: textId, friendId, addressId } = text;
  const mayAskModel = (await store.friends.usedSince(friendId, "text", clock() - HOUR)) < MODEL_CALLS_AN_HOUR;
  const from = { addressId, textId, mayAskModel };
  const outcome = asksToForget(text.text)
    ? undefined
    : await outcomeOf(service, runOwnerText(service, text.text, from));
  await job.commit(async (tx) => {
    const to = await take(tx, text);
    await tx.friends.addUse({ friendId, kind: "text", count: 1, at: clock() });
    await (outcome ? answerOwner(service, tx, to, outcome) : askToForget(service, tx, to));
  });
}

/** The code is spent before its command runs, so that nothing is ever done twice. */
async function confirm(service: Service, job: Job, text: Text, code: string): Promise<void> {
  const order = await job.commit(async (tx) => {
    const to = await take(tx, text);
    const found = await spendCode(service, tx, text.friendId, code);
    return typeof found === "string" ? answerOwner(service, tx, to, { say: found }).then(() => undefined) : found;
  });
  if (!order) return;
  const outcome = await outcomeOf(service, runOwnerCommand(service, order));
  await service.store.transaction(async (tx) => answerOwner(service, tx, await take(tx, text), outcome));
}

/** The buttons are spent afterwards, so that a crash loses no press. What they stand for is safe to do twice. */
async function press(service: Service, job: Job, text: Text, { value, under }: Extract<Gesture, { kind: "press" }>) {
  const { friendId, addressId, receivedAt } = text;
  const found = await readPress(service, friendId, value, receivedAt);
  const outcome =
    typeof found === "string"
      ? { say: found }
      : await outcomeOf(service, runOwnerCommand(service, { ...found.order, addressId }));
  const to = await job.commit(async (tx) => {
    const to = await take(tx, text);
    // After a refusal they stay, to be pressed once it is put right.
    if (typeof found !== "string" && !outcome.isRefused) await tx.outbox.update(found.row.id, { orders: null });
    return answerOwner(service, tx, to, outcome).then(() => to);
  });
  if (under && !outcome.isRefused) await signal(service, to, under);
}

async function reply(
  service: Service,
  job: Job,
  text: TextWithAttachments,
  gesture: Exclude<Gesture, { kind: "press" }>,
) {
  const outcome = await outcomeOf(service, runReply(service, text, gesture));
  const phone = await recipientOf(service.store, text);
  // In the middle of a conversation, a receipt for each line would bury the friend's.
  const isMarked = outcome.isRoutine && (await signal(service, phone, text.externalId, "👌"));
  await job.commit(async (tx) => {
    const to = await take(tx, text);
    if (!isMarked) await answerOwner(service, tx, to, outcome);
  });
}

/** Puts an emoji on a message, or else takes its buttons away. Says whether that worked, since it is tried once. */
async function signal({ channels }: Service, { address }: Recipient, externalId: string, emoji?: string) {
  const channel = channels.of(address);
  if (!channel) return false;
  const message = {
    medium: address.medium,
    from: address.ours,
    to: address.theirs,
    messageId: ownId(channel, externalId),
  };
  const deadline = AbortSignal.timeout(TIME_TO_SIGNAL);
  const done = emoji ? channel.react?.({ ...message, emoji }, deadline) : channel.removeButtons?.(message, deadline);
  return Boolean(await done?.then(() => true).catch(() => false));
}

async function take(tx: Queries, text: Text): Promise<Recipient> {
  await tx.friends.lock(text.friendId);
  await tx.inbox.update([text], { answered: 1 });
  return recipientOf(tx, text);
}

async function recipientOf(tx: Queries, { friendId, addressId }: Text): Promise<Recipient> {
  return { friend: await tx.friends.byId(friendId), address: await tx.friends.address(addressId) };
}

/** With any page in words, and any refusal as what to say. */
async function outcomeOf(service: Service, running: Promise<Outcome>): Promise<Outcome & { isRefused?: true }> {
  try {
    const outcome = await running;
    const shown = outcome.isToShow && outcome.page ? `\n${await pageInWords(service, outcome.page)}` : "";
    return { ...outcome, say: outcome.say + shown };
  } catch (error) {
    if (!(error instanceof UserError || error instanceof Fault)) throw error;
    return { say: `That was not done. ${describeError(error)}`, isRefused: true };
  }
}
