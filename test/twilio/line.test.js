// What Twilio would refuse or charge more for, from the settings and the persona's words to the request.
import { expect, test } from "vitest";
import { countSegments } from "../../src/channels/twilio/policy.js";
import { readSettings } from "../../src/settings/settings.js";
import { startWorld } from "../support/world.js";

test("an API key's SID is not paired with the Auth Token, which would lose every photo to a 401", () => {
  const env = { TWILIO_AUTH_TOKEN: "t", TWILIO_PHONE_NUMBER: "+14155550100", PUBLIC_URL: "https://bot.example.com" };
  const read = (prefix) => readSettings({ ...env, TWILIO_ACCOUNT_SID: prefix + "a".repeat(32) });
  expect(read("AC").twilio).toBeDefined();
  expect(() => read("SK")).toThrow(/TWILIO_ACCOUNT_SID must start with AC/);
});

test("a 1,700-character reply arrives, and Twilio refuses none of it", async (context) => {
  const world = await startWorld(context);
  const reply = Array.from({ length: 49 }, (_, at) => `and at mile ${at + 10} the chain came off. `).join("");
  // Whole, as from a server that ignores the length limit.
  world.openai.on.chat = () => ({ status: 200, body: { choices: [{ message: { content: reply } }] } });
  await world.text("tell me everything");
  const arrived = world.bodies().join(" ");
  expect(arrived.length).toBeGreaterThan(1500);
  expect(reply.startsWith(arrived)).toBe(true);
  expect(world.twilio.attempts.filter(({ refused }) => refused)).toEqual([]);
});

test("one curly quote does not turn one segment into three", async (context) => {
  const world = await startWorld(context);
  const reply = `it’s ${"a nice day ".repeat(13)}out`;
  world.openai.on.chat = () => reply;
  await world.text("hi");
  expect([reply, ...world.bodies()].map(countSegments)).toEqual([3, 1]);
});
