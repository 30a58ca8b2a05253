// A sender can be forged, but a forger does not get our answer. So all that could do harm waits for a code in that answer.

import { randomInt } from "node:crypto";
import { DAY, MINUTE } from "../../clock.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Order } from "./outcome.js";

export const CODE_LASTS = 10 * MINUTE;
const TRIES = 3;
const WRONG_A_DAY = 12;
export const LOCKED =
  "Too many wrong codes came today, so no more are taken. Somebody may be forging your number. Use the console.";

type Parts = Uses<"clock">;

/** It takes the place of this phone's last one. Undefined while codes are locked. */
export async function newCode(service: Parts, tx: Queries, friendId: number, order: Order, lasts = CODE_LASTS) {
  if (await isLocked(service, tx, friendId)) return undefined;
  const code = String(randomInt(100_000, 1_000_000));
  await tx.codes.set({
    friendId,
    code,
    command: JSON.stringify(order),
    triesLeft: TRIES,
    expiresAt: service.clock() + lasts,
  });
  return code;
}

/** Gives the command that this code stands for, once, or else the words that say why not. */
export async function spendCode(service: Parts, tx: Queries, friendId: number, code: string): Promise<Order | string> {
  const waiting = await tx.codes.of(friendId);
  if (await isLocked(service, tx, friendId)) return LOCKED;
  if (!waiting || waiting.triesLeft === 0 || service.clock() > waiting.expiresAt)
    return "That code is used up or too old, so nothing was done. Send the command again.";
  const triesLeft = code === waiting.code ? 0 : waiting.triesLeft - 1;
  await tx.codes.set({ ...waiting, triesLeft, ...(triesLeft === 0 && { command: "" }) });
  if (code === waiting.code) return JSON.parse(waiting.command);
  await tx.friends.addUse({ friendId, kind: "wrong-code", count: 1, at: service.clock() });
  return `That is not the code, so nothing was done. ${triesLeft > 0 ? "Try again." : "Send the command again."}`;
}

async function isLocked({ clock }: Parts, tx: Queries, friendId: number): Promise<boolean> {
  return (await tx.friends.usedSince(friendId, "wrong-code", clock() - DAY)) >= WRONG_A_DAY;
}
