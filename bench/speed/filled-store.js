import { randomBytes } from "node:crypto";
import { openStore } from "../../dist/src/store/store.js";
import { sentence, WORDS } from "../generated-chat.js";
import { friend } from "./line.js";

const FRIENDS = 20;

/** Answered turns of one text and one bubble, and pictures of 500 KB, over the last year, shared evenly among the friends. */
export async function fill(dataDir, messages, pictures = 0) {
  const store = await openStore({ dataDir }, () => {});
  const turns = messages / 2;
  const timeOf = (index, count) => Math.round(Date.now() - ((count - index) / count) * 365 * 86_400_000);
  await store.transaction(async (tx) => {
    for (let index = 0; index < turns; index++) {
      const at = timeOf(index, turns);
      const theirs = friend(index % FRIENDS);
      const { id: friendId } = await tx.friends.heardFrom(theirs, at);
      const { id: addressId } = await tx.friends.heardAt({ friendId, medium: "sms", theirs, ours: "+14155550100" }, at);
      const { id: turnId } = await tx.turns.start(friendId, at);
      const row = () => ({ friendId, addressId, turnId, text: sentence(WORDS, 8) });
      await tx.inbox.add({ ...row(), externalId: `in${index}`, state: "taken", receivedAt: at }, []);
      const sent = { token: `out${index}`, externalId: `out${index}`, state: "sent", changedAt: at, createdAt: at };
      await tx.outbox.add({ ...row(), ...sent, kind: index < FRIENDS ? "disclosure" : "reply" });
      const day = new Date(at).toISOString().slice(0, 10);
      await tx.ledger.reserve(day, Number.MAX_SAFE_INTEGER, [{ kind: "texts", amount: 8300, friendId, turnId }]);
      await tx.turns.updateOpen(turnId, { state: "answered", finishedAt: at });
    }
    const jpeg = randomBytes(500_000);
    for (let index = 0; index < pictures; index++)
      await tx.pictures.add({ friendId: 1 + (index % 2), jpeg, createdAt: timeOf(index, pictures) });
  });
  await store.close();
}
