// Buttons, for a phone whose sender cannot be forged. An app can send any value as a press, so a value only names a
// message of ours, and what its buttons do is stored with that message.

import { randomBytes } from "node:crypto";
import type { NewMessage } from "../../delivery/outbox/outbox.js";
import type { Uses } from "../../service.js";
import type { Outgoing } from "../../store/tables.js";
import type { Choice, Order } from "./outcome.js";

export const BUTTON = /^order ([\da-f]{32}) (\d)$/;

interface Orders {
  until: number;
  each: Order[];
}

/** The fields of a message that has these buttons. One of them can be pressed, once, until then. */
export function withButtons(choices: Choice[], until: number): Pick<NewMessage, "token" | "buttons" | "orders"> {
  if (choices.length === 0) return {};
  const token = randomBytes(16).toString("hex");
  const buttons = choices.map(({ label }, index) => ({ label, value: `order ${token} ${index}` }));
  const orders: Orders = { until, each: choices.map(({ order }) => order) };
  return { token, buttons: JSON.stringify(buttons), orders: JSON.stringify(orders) };
}

/** The order that a press on this phone stands for and its message, or else the words that say why there is none. */
export async function readPress(
  { store }: Uses<"store">,
  phoneId: number,
  value: string,
  pressedAt: number,
): Promise<{ order: Order; row: Outgoing } | string> {
  const [, token = "", index] = BUTTON.exec(value) ?? [];
  const row = await store.outbox.byToken(token);
  if (row?.friendId !== phoneId) return "That message is no longer stored, so nothing was done.";
  const orders: Orders | null = JSON.parse(row.orders ?? "null");
  const order = orders?.each[Number(index)];
  if (!order) return "Those buttons have been used, so nothing more was done.";
  return pressedAt > orders.until ? "That button is too old, so nothing was done." : { order, row };
}
