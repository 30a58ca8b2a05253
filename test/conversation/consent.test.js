import { describe, expect, test } from "vitest";
import { setEveryonePaused } from "../../src/people/in-person.js";
import { block } from "../../src/people/standing.js";
import { startWorld } from "../support/recorded.js";
import { ANA, isDisclosure, lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";

const WHATSAPP = { from: `whatsapp:${ANA}` };

describe.for(STORES)("consent on %s", (store) => {
  test("every opt-out word silences it, and every opt-in word brings it back", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = lastSaid;
    const stops = ["STOP", "stopall", "Unsubscribe", "cancel", "END", "quit", "REVOKE", "OPTOUT", "opt out", " Stop. "];
    stops.push("/stop", "STOP STOP", "stop 🛑", "Please stop texting me", "don’t text me again");
    for (const [index, stop] of stops.entries()) {
      await world.text(stop);
      await world.text("unheard");
      await world.text("unheard too", WHATSAPP);
      await world.text(["START", "unstop", "Yes!"][index % 3]);
      await world.text(`back ${index}`);
    }
    // The words that no carrier knows are confirmed, three times a day at most.
    const isConfirmation = (body) => body.includes("opted out");
    expect(world.bodies().filter(isConfirmation)).toHaveLength(3);
    expect(world.bodies().filter((body) => !isConfirmation(body))).toEqual(stops.map((_, index) => `back ${index}`));
  });

  test("a STOP that comes while the channel is still loading holds the first send back", async (context) => {
    const world = await startWorld(context, { store });
    const sms = world.service.channels.of({ medium: "sms" });
    const { prepare } = sms;
    sms.prepare = () => prepare().then(() => world.receive("STOP"));
    await world.text("hi");
    expect(world.calls("chat")).toHaveLength(1);
    expect(world.twilio.attempts).toEqual([]);
  });

  test("yes, and a keyword inside a sentence, are ordinary words", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = lastSaid;
    await world.text("yes", { keyword: "start" });
    await world.text("stop it haha");
    for (const text of ["the end", "stop 😂", "help!!"]) await world.text(text);
    expect(world.bodies()).toEqual(["yes", "stop it haha", "the end", "stop 😂", "help!!"]);
  });

  test("a keyword that Twilio reports counts, and a repeated STOP does not undo a later START", async (context) => {
    const world = await startWorld(context, { store });
    const stop = { keyword: "stop", externalId: "SM1" };
    await world.text("ARRET", stop);
    await world.text("unheard");
    await world.text("start");
    await world.text("ARRET", stop);
    await world.text("heard");
    expect(world.calls("chat").map(lastSaid)).toEqual(["heard"]);
  });

  test("HELP is left to Twilio on SMS, and answered on WhatsApp", async (context) => {
    const world = await startWorld(context, { store });
    await world.text("HELP");
    expect(world.twilio.sent).toEqual([]);
    await world.text("help", WHATSAPP);
    expect(world.twilio.sent.map(isDisclosure)).toEqual([true]);
  });

  test("reactions and automatic replies are recorded, and neither answered nor taken for a STOP", async (context) => {
    const world = await startWorld(context, { store });
    const unanswered = [
      "Liked an image",
      "Loved “see you”",
      "Le gustó “hola”",
      "Liked “Reply STOP to opt out”",
      "I'm driving with Focus turned on. I'll see your message when I get where I'm going.",
    ];
    for (const text of [...unanswered, "Loved it"]) await world.text(text);
    expect(world.calls("chat").map(lastSaid)).toEqual(["Loved it"]);
    const { id } = await world.store.friends.byHandle(ANA);
    expect((await world.store.inbox.latest(id, 10)).map(({ text }) => text)).toEqual([...unanswered, "Loved it"]);
  });

  test("a photo that is being made when STOP comes is never sent, even after START", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = () => "baked bread";
    world.openai.on.image = async () => {
      await world.receive("STOP");
      await world.receive("START");
    };
    await world.text("what did you do today?");
    await world.pass(60_000);
    expect(world.calls("image")).toHaveLength(1);
    expect(world.bodies()).toEqual(["baked bread"]);
  });

  test("a send that was cut off is not repeated after STOP", async (context) => {
    const world = await startWorld(context, { store });
    world.twilio.onSend = () => ({ status: 500 });
    await world.text("hi");
    await world.text("STOP");
    await world.pass(60_000);
    expect(world.twilio.attempts).toHaveLength(1);
  });

  test("a disclosure that was cut off before STOP still leads what is said after START", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = (body) => lastSaid(body).split("\n").at(-1);
    world.twilio.onSend = () => ({ status: 500 });
    await world.text("one");
    world.twilio.onSend = undefined;
    await world.pass(100);
    for (const text of ["STOP", "START", "two"]) await world.text(text);
    await world.pass(60_000);
    expect(world.twilio.sent.map((sent) => (isDisclosure(sent) ? "disclosure" : sent.body))).toEqual([
      "disclosure",
      "two",
    ]);
  });

  test("the disclosure is not repeated, however many messages STOP called off after it", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = (body) => lastSaid(body).split("\n").at(-1);
    await world.text("hi");
    world.twilio.onSend = () => ({ status: 429, code: 20429 });
    for (const text of ["one", "two", "three", "four", "five", "six", "STOP"]) await world.text(text);
    world.twilio.onSend = undefined;
    await world.pass(60_000);
    for (const text of ["START", "back"]) await world.text(text);
    await world.pass(60_000);
    expect(world.twilio.sent.map((sent) => (isDisclosure(sent) ? "disclosure" : sent.body))).toEqual([
      "disclosure",
      "hi",
      "back",
    ]);
  });

  test.for([
    ["a block", (world, id) => block(world.service, id)],
    ["a pause", (world) => setEveryonePaused(world.service, true)],
    ["a plea for help", (world) => world.text("i want to kill myself")],
  ])("a bubble that was cut off is not repeated after %s", async ([, callOff], context) => {
    const world = await startWorld(context, { store });
    await world.text("hi");
    world.openai.on.chat = () => "lol";
    world.twilio.onSend = () => ({ status: 500 });
    await world.text("guess what");
    world.twilio.onSend = undefined;
    await callOff(world, (await world.store.friends.byHandle(ANA)).id);
    await world.pass(60_000);
    expect(world.twilio.attempts.filter(({ body }) => body === "lol")).toHaveLength(1);
  });

  test("Twilio's refusal for an opt-out that we missed is recorded as one", async (context) => {
    const world = await startWorld(context, { store });
    world.twilio.blocked.add(ANA);
    await world.text("what did you do today?");
    await world.text("hello?");
    await world.pass(60_000);
    expect([world.twilio.attempts.length, world.calls("chat").length, world.calls("image").length]).toEqual([1, 1, 0]);
  });

  test("nothing goes out until the disclosure has", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = (body) => lastSaid(body).split("\n").at(-1);
    world.twilio.onSend = () => ({ status: 400, code: 21408 });
    await world.text("one");
    world.twilio.onSend = undefined;
    await world.text("two");
    expect(world.twilio.sent.map((sent) => (isDisclosure(sent) ? "disclosure" : sent.body))).toEqual([
      "disclosure",
      "two",
    ]);
  });
});
