// Someone in trouble, and someone who needs the real person.
import { randomUUID } from "node:crypto";
import { parsePhoneNumberFromString } from "libphonenumber-js";
import { DAY, HOUR } from "../../clock.js";
import { type Crisis, crisisFromCategories } from "../../safety/crisis.js";
import { helplineFor } from "../../safety/helplines.js";
import type { Queries } from "../../store/store.js";
import type { Friend } from "../../store/tables.js";
import { callOff, enqueue, isInCharacter, notice } from "../outbox.js";
import type { Recipient, Service } from "../service.js";
import { limitOf, today } from "../spending.js";
import { canTextOwner, hasAlertedLately, nameForOwner, raiseAlert } from "./alerts.js";
import { flagsOnText } from "./moderation.js";

export type { Crisis };

/** No cap applies to these messages, so they have limits of their own. */
const HELPLINES = { anHour: 3, aDay: 8 };
const CALLS_AN_HOUR = 3;
/** Enough for the owner's alert, the friend's notice and a disclosure. */
const SEGMENTS_TO_CALL_OWNER = 4;

export async function troubleByEndpoint(service: Service, words: string): Promise<Crisis | undefined> {
  return words ? crisisFromCategories(await flagsOnText(service, words)) : undefined;
}

/** Drops the act: calls off whatever the persona had on its way, gives a helpline, and alerts the owner. */
export async function answerTrouble(
  service: Service,
  tx: Queries,
  to: Recipient,
  turnId: number,
  trouble: Crisis,
): Promise<void> {
  const { friend } = to;
  const now = service.clock();
  await tx.friends.update(friend.id, { troubleAt: now });
  await callOff(tx, friend.id, "They may be in trouble.", now, isInCharacter);

  const inHour = await tx.friends.usedSince(friend.id, "trouble", now - HOUR);
  const inDay = await tx.friends.usedSince(friend.id, "trouble", now - DAY);
  if (inHour >= HELPLINES.anHour || inDay >= HELPLINES.aDay) return;
  await tx.friends.addUse({ friendId: friend.id, kind: "trouble", count: 1, at: now });

  const text = notice(service, `crisis/${trouble}`, {
    ...helplineFor(countryOf(service, friend)),
    texted: await reachesOwner(service, tx),
  });
  await enqueue(service, tx, to, { kind: "notice", text, turnId, purse: "uncapped" });
  if (await hasAlertedLately(service, tx, friend, "trouble")) return;
  const alert = `${nameForOwner(friend)} may be in trouble (${trouble}) and was given a helpline. Please contact them yourself.`;
  await raiseAlert(service, tx, { kind: "trouble", key: randomUUID(), friendId: friend.id, text: alert });
}

/** Alerts the owner that a friend wants them, and gives the words that tell the friend just what was done. */
export async function callOwner(service: Service, tx: Queries, friend: Friend): Promise<string | undefined> {
  const now = service.clock();
  const calls = await tx.friends.usedSince(friend.id, "wanted", now - HOUR);
  if (calls >= CALLS_AN_HOUR) return undefined;
  await tx.friends.addUse({ friendId: friend.id, kind: "wanted", count: 1, at: now });
  if (await hasAlertedLately(service, tx, friend, "wanted")) return notice(service, "owner-called", { already: true });

  const text = `${nameForOwner(friend)} wants to hear from the real you.`;
  await raiseAlert(service, tx, { kind: "wanted", key: randomUUID(), friendId: friend.id, text });
  const price = SEGMENTS_TO_CALL_OWNER * service.settings.messagePrices.smsSegment;
  const isAffordable = (await tx.ledger.spentOn(today(service))) + price <= limitOf(service, "kept-back");
  return notice(service, "owner-called", { texted: isAffordable && (await reachesOwner(service, tx)) });
}

async function reachesOwner(service: Service, tx: Queries): Promise<boolean> {
  return canTextOwner(service) && !(await tx.friends.byHandle(String(service.settings.ownerNumber)))?.optedOut;
}

/** By their number. With none, as in the browser, the owner's country is the best guess. */
function countryOf({ settings }: Service, { handle }: Friend): string | undefined {
  const number = [handle, settings.ownerNumber, settings.twilio?.phoneNumber].find((each) => each?.startsWith("+"));
  const parsed = number ? parsePhoneNumberFromString(number) : undefined;
  return parsed?.country ?? parsed?.getPossibleCountries()[0];
}
