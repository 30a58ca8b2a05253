// What the owner or a friend wrote is stored apart from our wording around it.

import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { replyInPerson } from "../../src/people/in-person.js";
import { erase } from "../../src/people/standing.js";
import { turnsIn } from "../support/reply.js";
import { ANA } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

test("the persona reads the owner's own reply without its mark, also when it had to be sent again", async (context) => {
  const world = await startWorld(context);
  await world.text("hello there");
  const friend = await world.store.friends.byHandle(ANA);
  await replyInPerson(world.service, friend.id, "(sorry) running late");
  await world.store.transaction(async (tx) => {
    const [row] = await tx.outbox.unfinished(friend.id);
    await tx.outbox.update(row.id, { state: "failed" });
    await world.service.outbox.enqueueAgain(tx, friend, row, "kept-back");
  });
  await world.pass(0);
  expect(world.bodies().at(-1)).toMatch(/^\(\w+, in person\) \(sorry\) running late$/);
  await world.pass(30 * MINUTE);
  await world.text("no worries mate");
  const turns = turnsIn(world.calls("chat").at(-1));
  const said = turns.map(({ content }) => content).join("\n");
  expect(said).toContain("(sorry) running late");
  expect(said).not.toContain("in person");
});

test.for(STORES)("a friend's message is an alert's quote, which is erased with them, on %s", async (store, context) => {
  const world = await startWorld(context, { store });
  await world.text('/human he said: "late"');
  const [alert] = await world.store.alerts.latest(1);
  expect([alert.summary, alert.quote]).toEqual([`${ANA} left you a message`, 'he said: "late"']);
  await erase(world.service, alert.friendId);
  expect(await world.store.alerts.latest(1)).toEqual([]);
});
