import { HOUR } from "../clock.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";

export const NO_MODEL =
  "There is no model yet, so it cannot write replies. Choose one under Set-up in the console, or run `npx understudy download persona`.";

/** The owner hears it each time, and what to do. A friend hears it once an hour, and the owner hears of that. */
export async function tellOfNoModel(
  { outbox, channels, alerts, clock }: Uses<"outbox" | "channels" | "alerts" | "clock">,
  tx: Queries,
  to: Recipient,
  turnId: number,
): Promise<void> {
  const isOwner = channels.isOwner(to.friend);
  if (!isOwner) {
    await alerts.ofFault("no-model", `A friend wrote and was not answered. ${NO_MODEL}`, tx);
    if (!(await tx.friends.tryUse(to.friend.id, "no-model-notice", clock(), [1, clock() - HOUR]))) return;
  }
  await outbox.enqueue(tx, to, { kind: "notice", text: outbox.notice(to.friend, "no-model", { isOwner }), turnId });
}
