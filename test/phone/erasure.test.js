import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { STORES } from "../support/world.js";
import { JO, PLEA, PUB, SAM, startPhone } from "./phone.js";

const WILHELMINA = { id: 13, first_name: "Wilhelmina", username: "mina_w" };

describe.for(STORES)("on %s", (store) => {
  test("erasure takes the username, and one who is let in by it is told so and can write again", async (context) => {
    const world = await startPhone(context, { store, env: { ALLOWED_TELEGRAM: "99, 11, 12, @mina_w" } });
    await world.say(WILHELMINA, "hello");
    await world.say(WILHELMINA, "/forget");
    await world.later(MINUTE);
    expect(await world.store.friends.byHandle("telegram:13")).toMatchObject({ username: null, profileName: null });
    expect(world.telegram.textsTo(WILHELMINA).at(-1)).toMatch(/^Done/);
    await world.say(WILHELMINA, "back again");
    expect(world.telegram.textsTo(WILHELMINA).at(-1)).toMatch(/^ha /);
  });

  test.for([true, false])(
    "erasure takes a member's alerts from a group; the owner has had it: %s",
    async (isHeard, context) => {
      const world = await startPhone(context, { store });
      await world.say(JO, PLEA, PUB);
      if (!isHeard) world.telegram.onSend = () => ({ status: 429, retryAfter: 0.001 });
      await world.say(WILHELMINA, `${PLEA} zebra`, PUB);
      const alerts = async () => (await world.store.alerts.latest(9)).filter(({ kind }) => kind === "trouble");
      expect((await alerts()).map(({ member }) => member)).toEqual(["Wilhelmina", "Jo"]);
      await world.say(WILHELMINA, "/forget", PUB);
      const left = await alerts();
      expect(left.map(({ member }) => member)).toEqual(isHeard ? ["Jo"] : [null, "Jo"]);
      const owner = await world.store.friends.byHandle("telegram:99");
      expect(JSON.stringify([left, await world.store.outbox.latest(owner.id, 20)])).not.toMatch(
        isHeard ? /Wilhelmina|zebra/ : /zebra/,
      );
      expect(JSON.stringify(left)).not.toContain("Wilhelmina");

      world.telegram.onSend = undefined;
      const { me } = await world.later(10 * MINUTE);
      expect(me.filter((text) => text.includes("Wilhelmina may be in trouble"))).toHaveLength(isHeard ? 0 : 1);
    },
  );
});

test("a name cannot reverse the text around it", async (context) => {
  const world = await startPhone(context);
  const trickster = { ...SAM, first_name: "Sa\u202Em\u2067" };
  await world.say(trickster, "hello");
  const { group } = await world.say(trickster, "robin, hello", { ...PUB, title: "Pub\u202E" });
  expect(group).not.toEqual([]);
  const { id } = await world.store.friends.byHandle("telegram:-5");
  const seen = [
    await world.store.records.friends(),
    await world.owner.conversation(id),
    await world.say(trickster, "/forget", PUB),
  ];
  expect(JSON.stringify(seen)).toContain("Done, Sam");
  expect(JSON.stringify(seen)).not.toMatch(/\p{Bidi_Control}/u);
});
