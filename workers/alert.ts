// The alert job, one for each alert: texts it to OWNER_NUMBER. It is a job so that no transaction locks two friends.
import { enqueue } from "../src/conversation/outbox.js";
import type { Worker } from "./runner.js";

export const alert: Worker = {
  run: (service, job) =>
    job.commit(async (tx) => {
      const { ownerNumber, twilio } = service.settings;
      const raised = await tx.alerts.byId(Number(job.key));
      if (!raised || raised.textedAt || !ownerNumber || !twilio) return undefined;

      const friend = await tx.friends.ensure(ownerNumber);
      // By SMS, since WhatsApp refuses free text a day after the owner last wrote. A Messaging Service picks its own sender.
      const address =
        (await tx.friends.addresses(friend.id)).find(({ medium }) => medium === "sms") ??
        (await tx.friends.heardAt(
          { friendId: friend.id, medium: "sms", theirs: ownerNumber, ours: twilio.phoneNumber ?? "" },
          0,
        ));
      const purse = raised.kind === "trouble" ? "uncapped" : "kept-back";
      const row = await enqueue(service, tx, { friend, address }, { kind: "alert", text: raised.text, purse });
      if (row) await tx.alerts.update(raised.id, { textedAt: service.clock() });
      else service.log.warn("An alert could not be texted: the budget is used up, or OWNER_NUMBER has opted out.");
      return undefined;
    }),

  giveUp: async () => undefined,
};
