// The reply job, one for each friend: waits out the burst, and runs the turn in src/turn.
import { HOUR, SECOND } from "../src/clock.js";
import { closeTurn, endOfBurst, gatherTurn } from "../src/delivery/inbox/turns.js";
import { Fault, isWorthWaitingOut } from "../src/errors.js";
import { prepareNextTurn } from "../src/turn/prepare.js";
import { runTurn } from "../src/turn/turn.js";
import type { Worker } from "./runner.js";

const WAIT = { forCredit: 40 * SECOND, forModel: 10 * SECOND, atMost: 6 * HOUR };

export const reply: Worker = {
  async run(service, job) {
    const { store, settings, clock } = service;
    const friendId = Number(job.key);
    const waiting = await store.inbox.waiting(friendId);
    const quietAt = waiting.length > 0 ? endOfBurst(waiting, settings.burstWaitMs) : 0;
    if (quietAt > clock()) return quietAt;

    const turn = await job.commit((tx) => gatherTurn(tx, friendId, settings, clock()), "unsynced");
    if (!turn) return undefined;
    const again = await runTurn(service, job, turn).catch(async (error) => {
      if (error instanceof Fault && !job.signal.aborted)
        await store.turns.updateOpen(turn.id, { problem: error.message });
      if (!isWorthWaitingOut(error)) throw error;
      const newest = (await store.inbox.ofTurns([turn.id])).at(-1)?.receivedAt ?? 0;
      if (clock() > newest + WAIT.atMost) throw error;
      return clock() + (error.cause === "no-credit" ? WAIT.forCredit : WAIT.forModel);
    });
    if (again === undefined) void prepareNextTurn(service, friendId);
    await service.budget.watch();
    // Texts past the hourly limit are still waiting for a turn of their own.
    return again ?? ((await store.inbox.waiting(friendId)).length > 0 ? clock() : undefined);
  },

  async giveUp({ alerts, clock }, job, problem) {
    const stillWaiting = await job.commit(async (tx) => {
      const { id } = await tx.friends.lock(Number(job.key));
      const turn = await tx.turns.open(id);
      if (turn) await closeTurn(tx, turn, { state: "failed", problem }, clock());
      return turn && (await tx.inbox.waiting(id)).length > 0;
    });
    await alerts.ofFault("replies", problem);
    return stillWaiting ? clock() : undefined;
  },
};
