import { expect, test } from "vitest";
import { connectNumber } from "../../src/channels/twilio/connect.js";
import { readSettings } from "../../src/settings/settings.js";
import { newNumber, newService, webhookOf } from "../fakes/twilio/account.js";
import { startTwilio } from "../fakes/twilio.js";

const HERE = "POST https://bot.example.com/twilio/messages#rc=3&rp=ct,rt,5xx&rt=4000";
const OTHER = "+14155550199";

async function line(context) {
  const twilio = await startTwilio();
  context.onTestFinished(twilio.close);
  async function connect(env) {
    const said = [];
    const settings = readSettings({ ...twilio.env, PUBLIC_URL: "https://bot.example.com/", ...env });
    await connectNumber(settings.twilio, (words) => said.push(words));
    return said.join("\n");
  }
  const writes = () => twilio.requests.filter(({ method }) => method === "POST");
  return { twilio, connect, writes, ...twilio.account, webhook: (number = twilio.number) => webhookOf(twilio, number) };
}

test("points the number here, says what it replaced without its password, and is repeatable", async (context) => {
  const { numbers, connect, webhook, writes } = await line(context);
  Object.assign(numbers[0], { sms_url: "https://me:hunter2@old.example.com/sms?key=hunter2", sms_method: "GET" });
  const said = await connect();
  expect(webhook()).toBe(HERE);
  expect(said).toMatch(/Before.*old\.example\.com\/sms.*GET/);
  expect(said).not.toContain("hunter2");
  expect(await connect()).toContain("already");
  expect(writes()).toHaveLength(1);
});

test("takes off a TwiML app, which would override the webhook", async (context) => {
  const { numbers, connect, webhook } = await line(context);
  numbers[0].sms_application_sid = "AP123";
  expect(await connect()).toContain("TwiML app AP123");
  expect(webhook()).toBe(HERE);
});

test.for([false, true])("changes whichever decides, with a service that defers: %s", async (defers, context) => {
  const { twilio, numbers, services, connect, webhook } = await line(context);
  services.push(newService([OTHER]), newService([twilio.number], { use_inbound_webhook_on_number: defers }));
  await connect();
  expect(webhook()).toBe(HERE);
  expect([Boolean(numbers[0].sms_url), ...services.map((one) => Boolean(one.inbound_request_url))]).toEqual([
    defers,
    false,
    !defers,
  ]);
});

test("takes over a service with other numbers only once it is named", async (context) => {
  const { twilio, services, connect, webhook, writes } = await line(context);
  services.push(newService([twilio.number, OTHER]));
  await expect(connect()).rejects.toThrow(/\+14155550199.*TWILIO_MESSAGING_SERVICE_SID/);
  expect(writes()).toEqual([]);
  await connect({ TWILIO_MESSAGING_SERVICE_SID: services[0].sid });
  expect(webhook()).toBe(HERE);
});

test("with only a service that defers, points each of its numbers", async (context) => {
  const { twilio, numbers, services, connect, webhook } = await line(context);
  numbers.push(newNumber(OTHER));
  services.push(newService([twilio.number, OTHER], { use_inbound_webhook_on_number: true }));
  await connect({ TWILIO_PHONE_NUMBER: "", TWILIO_MESSAGING_SERVICE_SID: services[0].sid });
  expect([webhook(), webhook(OTHER)]).toEqual([HERE, HERE]);
});

test("names the setting that is wrong", async (context) => {
  const { services, connect, writes } = await line(context);
  services.push(newService([OTHER]));
  await expect(connect({ TWILIO_AUTH_TOKEN: "wrong" })).rejects.toThrow("TWILIO_AUTH_TOKEN");
  await expect(connect({ TWILIO_PHONE_NUMBER: OTHER })).rejects.toThrow("Check TWILIO_PHONE_NUMBER");
  await expect(connect({ TWILIO_MESSAGING_SERVICE_SID: "MG0" })).rejects.toThrow("no such Messaging Service");
  await expect(connect({ TWILIO_MESSAGING_SERVICE_SID: services[0].sid })).rejects.toThrow("does not hold");
  await expect(connect({ TWILIO_PHONE_NUMBER: "+14155238886" })).rejects.toThrow("sandbox");
  expect(writes()).toEqual([]);
});
