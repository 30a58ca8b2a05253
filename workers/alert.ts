// The alert job, one for each alert: sends it to the owner. It is a job so that no transaction locks two friends.
import type { Worker } from "./runner.js";

export const alert: Worker = {
  async run({ channels: { owner }, outbox, clock, log }, job) {
    if (!owner) return undefined;
    const { handle, ...line } = owner;
    await job.commit(async (tx) => {
      const friend = await tx.friends.ensure(handle);
      const raised = await tx.alerts.takeToText(Number(job.key), clock());
      if (!raised) return;
      const address =
        (await tx.friends.addresses(friend.id)).find(({ medium }) => medium === line.medium) ??
        (await tx.friends.heardAt({ friendId: friend.id, ...line }, 0));
      const tier = raised.kind === "trouble" ? "uncapped" : "kept-back";
      if (
        await outbox.enqueue(
          tx,
          { friend, address },
          { kind: "alert", text: raised.text, aboutFriendId: raised.friendId, tier },
        )
      )
        return;
      await tx.alerts.update(raised.id, { textedAt: null });
      log.warn("An alert could not be sent: the budget is used up, or the owner has opted out.");
    });
    return undefined;
  },

  giveUp: async () => undefined,
};
