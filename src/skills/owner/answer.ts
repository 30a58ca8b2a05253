// Tells the owner's phone what came of a command, and asks what must be asked first: with buttons, or for a code.

import { DAY, HOUR, MINUTE } from "../../clock.js";
import type { NewMessage, Recipient } from "../../delivery/outbox/outbox.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import { cutAtWord } from "../../text/cut.js";
import { usagesOf } from "../friend/help.js";
import { withButtons } from "./buttons.js";
import { CODE_LASTS, LOCKED, newCode } from "./codes.js";
import type { Outcome } from "./outcome.js";

/** Where a text costs money, so that forged ones cannot use up the budget. */
const PAID_ANSWERS = { anHour: 30, aDay: 60 };
const LONGEST_ANSWER = 1400;
const CANCEL = { label: "Cancel", order: { key: "cancel", variables: {} } };

type Parts = Uses<"clock" | "channels" | "outbox" | "skills">;

/** The phone must be locked. */
export async function answerOwner(service: Parts, tx: Queries, to: Recipient, outcome: Outcome) {
  const { choices, offers = [], page = "", about } = outcome;
  const [asked] = choices ?? [];
  const [name, id] = page.split("/");
  const aboutFriendId = about ?? asked?.order.friendId;
  const isAnswerable = name === "conversations" && id && !asked ? 1 : 0;
  const tell = (text: string, more?: Partial<NewMessage>) =>
    send(service, tx, to, { text, aboutFriendId, isAnswerable, ...more });

  if (service.channels.isTrusted(to.address)) {
    const now = service.clock();
    if (!choices) return tell(inWords(service, outcome), withButtons(offers, now + DAY));
    return tell(outcome.say, { ...withButtons([...choices, CANCEL], now + CODE_LASTS), awaitsAnswer: 1 });
  }
  if (!asked?.order.confirmed) return tell(inWords(service, outcome));
  const code = await newCode(service, tx, to.friend.id, asked.order);
  if (!code) return tell(LOCKED);
  const how = `To go ahead, reply ${code} within ${CODE_LASTS / MINUTE} minutes. If you did not ask for this, do nothing.`;
  return tell(`${cutAtWord(outcome.say, LONGEST_ANSWER - how.length - 1)}\n${how}`);
}

/** For the owner's own thread, however they have asked for its erasure. */
export function askToForget(service: Parts, tx: Queries, to: Recipient): Promise<void> {
  const from = { friendId: to.friend.id, addressId: to.address.id };
  const order = { key: "erase", variables: { who: "me" }, confirmed: true, ...from };
  const say = "Erase all messages, pictures and memories of your own thread here? This cannot be undone.";
  return answerOwner(service, tx, to, { say, choices: [{ label: "Erase", order }] });
}

function inWords({ skills }: Parts, { say, choices, examples, link, theme }: Outcome): string {
  if (theme) return "Colours belong to each browser, so change them in the console.";
  if (choices)
    return [
      say,
      ...choices.map(({ label, order }) => `#${order.friendId} ${label}`),
      "Send it again with that #number for the name.",
    ].join("\n");
  const more = examples && examples.length > 1 ? ["As for any friend:", ...usagesOf(skills, "en")] : [];
  const typed = (examples ?? []).map((example) => example.replace(/^\/?/, "/"));
  return [say, link, ...typed, ...more].filter(Boolean).join("\n");
}

/** As an alert, which no model is ever shown. */
async function send(service: Parts, tx: Queries, to: Recipient, message: Omit<NewMessage, "kind">): Promise<void> {
  const now = service.clock();
  const text = cutAtWord(message.text, LONGEST_ANSWER);
  if (!text) return;
  const isPaid = service.channels.policy(to.address).price({ text }) > 0;
  const { anHour, aDay } = PAID_ANSWERS;
  if (isPaid && !(await tx.friends.tryUse(to.friend.id, "command", now, [anHour, now - HOUR], [aDay, now - DAY])))
    return;
  await service.outbox.enqueue(tx, to, { ...message, text, kind: "alert", tier: "kept-back" });
}
