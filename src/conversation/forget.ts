import type { Queries } from "../store/store.js";
import { callOff } from "./outbox.js";
import type { Service } from "./service.js";
import { closeTurn } from "./turns.js";

/**
 * Erases a friend, who must be locked. Work in flight for them finds its rows gone, and writes nothing.
 * If they asked for it themselves in `askingTurnId`, texts that they have sent since are kept and answered.
 */
export async function forget(service: Service, tx: Queries, friendId: number, askingTurnId?: number): Promise<void> {
  const now = service.clock();
  const since = askingTurnId === undefined ? [] : await tx.inbox.waiting(friendId);
  // First, so that the money held for them goes back.
  const open = await tx.turns.open(friendId);
  if (open) await closeTurn(tx, open, { state: "skipped" }, now);
  await callOff(tx, friendId, "Erased.", now);
  await tx.erasure.friend(friendId, now, since[0]?.id);
  await tx.jobs.schedule("tidy", "all", now);
}
