// The command job, one for each of the owner's phones: carries out their slash commands, in order.

import { DAY, HOUR, MINUTE } from "../src/clock.js";
import { asksToForget } from "../src/delivery/inbox/keywords.js";
import { describeError, Fault, UserError } from "../src/errors.js";
import type { Job, Service } from "../src/service.js";
import { usagesOf } from "../src/skills/friend/help.js";
import { CODE_LASTS, LOCKED, newCode, spendCode } from "../src/skills/owner/codes.js";
import { pageInWords } from "../src/skills/owner/in-words.js";
import { codeIn } from "../src/skills/owner/is-command.js";
import type { Order, Outcome } from "../src/skills/owner/outcome.js";
import { runOwnerCommand, runOwnerText } from "../src/skills/owner/run-command.js";
import type { Queries } from "../src/store/store.js";
import type { Text } from "../src/store/tables.js";
import { cutAtWord } from "../src/text/cut.js";
import type { Worker } from "./runner.js";

/** Where a text costs money, so that forged ones cannot use up the budget. */
const PAID_ANSWERS = { anHour: 30, aDay: 60 };
/** Past so many texts, a command must be in one of the forms that need no model. */
const MODEL_CALLS_AN_HOUR = 15;
const LONGEST_ANSWER = 1400;

export const command: Worker = {
  async run(service, job) {
    for (;;) {
      const text = await service.store.inbox.nextCommand(Number(job.key), service.clock() - DAY);
      if (!text) return undefined;
      const code = codeIn(text.text);
      await (code ? confirm(service, job, text, code) : begin(service, job, text));
    }
  },
  giveUp: async () => undefined,
};

async function begin(service: Service, job: Job, text: Text): Promise<void> {
  const { store, clock } = service;
  const { friendId, addressId } = text;
  const mayAskModel = (await store.friends.usedSince(text.friendId, "text", clock() - HOUR)) < MODEL_CALLS_AN_HOUR;
  const running = asksToForget(text.text)
    ? runOwnerCommand(service, { key: "erase", variables: { who: "me" }, friendId, addressId })
    : runOwnerText(service, text.text, { addressId, mayAskModel });
  const outcome = await running.catch(asOutcome);
  await job.commit(async (tx) => {
    await take(tx, text);
    await tx.friends.addUse({ friendId: text.friendId, kind: "text", count: 1, at: clock() });
    const [choice] = outcome.choices ?? [];
    if (!choice?.order.confirmed) return answer(service, tx, text, inWords(service, outcome));
    const code = await newCode(service, tx, text.friendId, choice.order);
    if (!code) return answer(service, tx, text, LOCKED);
    const how = `To go ahead, reply ${code} within ${CODE_LASTS / MINUTE} minutes. If you did not ask for this, do nothing.`;
    const question = cutAtWord(outcome.say, LONGEST_ANSWER - how.length - 1);
    await answer(service, tx, text, `${question}\n${how}`, choice.order.friendId);
  });
}

/** The code is spent before its command runs, so that nothing is ever done twice. */
async function confirm(service: Service, job: Job, text: Text, code: string): Promise<void> {
  const order = await job.commit(async (tx): Promise<Order | undefined> => {
    await take(tx, text);
    const found = await spendCode(service, tx, text.friendId, code);
    return typeof found === "string" ? answer(service, tx, text, found).then(() => undefined) : found;
  });
  if (!order) return;

  const outcome = await runOwnerCommand(service, order).catch(asOutcome);
  const shown = outcome.isToShow && outcome.page ? `\n${await pageInWords(service, outcome.page)}` : "";
  await service.store.transaction(async (tx) => {
    await tx.friends.lock(text.friendId);
    await answer(service, tx, text, inWords(service, outcome) + shown, order.friendId);
  });
}

async function take(tx: Queries, text: Text): Promise<void> {
  await tx.friends.lock(text.friendId);
  await tx.inbox.update([text], { answered: 1 });
}

function asOutcome(error: unknown): Outcome {
  if (error instanceof UserError || error instanceof Fault)
    return { say: `That was not done. ${describeError(error)}` };
  throw error;
}

function inWords({ skills }: Service, { say, choices, examples, link, theme }: Outcome): string {
  if (theme) return "Colours belong to each browser, so change them in the console.";
  if (choices)
    return [
      say,
      ...choices.map(({ label, order }) => `#${order.friendId} ${label}`),
      "Send it again with that #number for the name.",
    ].join("\n");
  const more = examples && examples.length > 1 ? ["As for any friend:", ...usagesOf(skills, "en")] : [];
  return [say, link, ...(examples ?? []).map((example) => `/${example}`), ...more].filter(Boolean).join("\n");
}

/** As an alert, which no model is ever shown. */
async function answer(service: Service, tx: Queries, text: Text, words: string, aboutFriendId?: number): Promise<void> {
  const { friendId } = text;
  const now = service.clock();
  const to = { friend: await tx.friends.byId(friendId), address: await tx.friends.address(text.addressId) };
  const isPaid = service.channels.policy(to.address).price({ text: words }) > 0;
  const { anHour, aDay } = PAID_ANSWERS;
  if (isPaid && !(await tx.friends.tryUse(friendId, "command", now, [anHour, now - HOUR], [aDay, now - DAY]))) return;
  const message = { kind: "alert", text: cutAtWord(words, LONGEST_ANSWER), aboutFriendId, tier: "kept-back" } as const;
  await service.outbox.enqueue(tx, to, message);
}
