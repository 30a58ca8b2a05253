// The reply job, one for each friend: waits out the burst, decides what a turn calls for, and commits that as one.
import { alertOfFault } from "../../src/conversation/safeguards/alerts.js";
import { watchBudget } from "../../src/conversation/spending.js";
import { closeTurn, endOfBurst, gatherTurn } from "../../src/conversation/turns.js";
import { Fault } from "../../src/errors.js";
import type { Worker } from "../runner.js";
import { commitTurn } from "./conclude.js";
import { decide } from "./decide.js";

export const reply: Worker = {
  async run(app, job) {
    const { store, settings, clock } = app;
    const friendId = Number(job.key);
    const waiting = await store.inbox.waiting(friendId);
    const quietAt = waiting.length > 0 ? endOfBurst(waiting, settings.burstWaitMs) : 0;
    if (quietAt > clock()) return quietAt;

    const turn = await job.commit((tx) => gatherTurn(app, tx, friendId), "unsynced");
    if (!turn) return undefined;
    try {
      const decision = await decide(app, job, turn);
      if ("waitUntil" in decision) return decision.waitUntil;
      // Bubbles are synced before they are sent. A command, such as an erasure, may send none.
      await job.commit((tx) => commitTurn(app, tx, turn, decision), decision.calls?.length ? "synced" : "unsynced");
    } catch (error) {
      if (error instanceof Fault) await store.turns.updateOpen(turn.id, { problem: error.message });
      throw error;
    }
    await watchBudget(app);
    // Texts past the hourly limit are still waiting for a turn of their own.
    return (await store.inbox.waiting(friendId)).length > 0 ? clock() : undefined;
  },

  async giveUp(app, job, problem) {
    const stillWaiting = await job.commit(async (tx) => {
      const { id } = await tx.friends.lock(Number(job.key));
      const turn = await tx.turns.open(id);
      if (turn) await closeTurn(tx, turn, { state: "failed", problem }, app.clock());
      return turn && (await tx.inbox.waiting(id)).length > 0;
    });
    await alertOfFault(app, problem);
    return stillWaiting ? app.clock() : undefined;
  },
};
