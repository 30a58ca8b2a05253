import fc from "fast-check";
import Fastify from "fastify";
import { describe, expect, test } from "vitest";
import { isSigned, readMessage, readStatus } from "../../src/channels/twilio/webhooks.js";
import { startChannel } from "../../src/server/channel-host.js";
import { sign } from "../fakes/twilio.js";
import { connect, FRIEND } from "./setup.js";

const PUBLIC_URL = "https://bot.example.com";
const settings = { authToken: "fake-token", publicUrl: PUBLIC_URL };

describe("signatures", () => {
  const form = { Body: "hi ’ 😀 a+b", From: "+15550000001", MessageSid: "SM1", NumMedia: "0", ToCity: "" };
  const sha1 = { "x-twilio-signature": "NMeG7bLZ/zt9hACULKb8supFs8w=" };
  const sha256 = { "x-twilio-signature": "apBHOaygxnzQ4N2tiUSwRY+tqI7zC/wZy0Qg20xEqdM=" };
  const using = (algorithm) => ({ "x-twilio-webhooks-signature-settings": `key=k,algorithm=${algorithm}` });

  test("the known vectors pass, and the fake makes them too", () => {
    expect(isSigned(settings, "/sms", sha1, form)).toBe(true);
    expect(isSigned(settings, "/sms", { ...sha256, ...using("HMAC_SHA256") }, form)).toBe(true);
    expect(sign("fake-token", `${PUBLIC_URL}/sms`, form)).toBe(sha1["x-twilio-signature"]);
  });

  test.for([
    ["no header", "/sms", {}, form],
    ["another path", "/sms/", sha1, form],
    ["a changed field", "/sms", sha1, { ...form, Body: "hi" }],
    ["an added field", "/sms", sha1, { ...form, Extra: "" }],
    ["no form", "/sms", sha1, undefined],
    ["the wrong algorithm", "/sms", sha256, form],
    ["an unknown algorithm", "/sms", { ...sha1, ...using("MD5") }, form],
  ])("%s fails", ([, path, headers, fields]) => {
    expect(isSigned(settings, path, headers, fields)).toBe(false);
  });

  test("the query keeps its order and bytes, and a field may repeat", () => {
    const fields = { ...form, Tag: ["b", "a"] };
    const headers = { "x-twilio-signature": sign("fake-token", `${PUBLIC_URL}/s?b=1&a=x+y`, fields) };
    expect(isSigned(settings, "/s?b=1&a=x+y", headers, fields)).toBe(true);
    expect(isSigned(settings, "/s?a=x+y&b=1", headers, fields)).toBe(false);
  });

  test("an empty token signs nothing", () => {
    const headers = { "x-twilio-signature": sign("", `${PUBLIC_URL}/sms`, form) };
    expect(isSigned({ ...settings, authToken: "" }, "/sms", headers, form)).toBe(false);
  });
});

test("anything at all is turned down without a throw", () => {
  const anything = fc.oneof(fc.anything(), fc.dictionary(fc.string(), fc.string()));
  fc.assert(
    fc.property(fc.string(), fc.string(), anything, (path, signature, form) => {
      expect(isSigned(settings, path, { "x-twilio-signature": signature }, form)).toBe(false);
      expect([readMessage(form), readStatus(form)]).toEqual([undefined, undefined]);
    }),
  );
});

test("a photo, a STOP and reports arrive through Fastify behind a tunnel", async (context) => {
  const { twilio, channel, message, faultOf } = await connect(context);
  const read = [];
  const note = async (news) => void read.push(news);
  const app = Fastify();
  await startChannel(app, channel, { receive: note, report: note, log: { info() {} } });
  const via = await app.listen({ host: "127.0.0.1", port: 0 });
  context.onTestFinished(() => app.close());

  const photo = await twilio.text(PUBLIC_URL, { via, media: [{ bytes: Buffer.from("x"), type: "image/jpeg" }] });
  expect(photo.status).toBe(200);
  expect(read[0]).toMatchObject({ externalId: photo.sid, medium: "sms", from: FRIEND, to: twilio.number, text: "" });
  expect(await channel.fetchAttachment(read[0].attachments[0].url, 10)).toEqual(Buffer.from("x"));

  await channel.send(message());
  for (const status of ["delivered", "sent"])
    expect((await twilio.report(twilio.sent[0], status, undefined, via)).status).toBe(204);
  expect(read.slice(1)).toEqual(["delivered", "sent"].map((status) => ({ externalId: twilio.sent[0].sid, status })));

  await twilio.text(PUBLIC_URL, { via, body: "revoke", extra: { OptOutType: "STOP" } });
  expect(read.at(-1).keyword).toBe("stop");
  expect((await faultOf(channel.send(message()))).cause).toBe("opted-out");
  await twilio.text(PUBLIC_URL, { via, body: "start" });
  expect((await channel.send(message())).status).toBe("accepted");
});

describe("reading", () => {
  const read = (fields) => readMessage({ MessageSid: "SM1", From: FRIEND, To: "+14155550100", ...fields });

  test("text and WhatsApp user ids are kept exactly", () => {
    const [From, Body] = ["whatsapp:FI.2782093025461110", "\u200a\u200b👍\u200b to “hi”\u200a"];
    expect(read({ From, Body })).toMatchObject({ medium: "whatsapp", from: From, text: Body, attachments: [] });
  });

  test("attachments come in order, without the layout file", () => {
    const fields = { MediaUrl2: "c", MediaUrl1: "b", MediaUrl0: "a", MediaContentType0: "application/smil" };
    expect(read(fields).attachments).toEqual([{ url: "b" }, { url: "c" }]);
  });

  test("a shared location becomes text", () => {
    const point = { Latitude: "37.78712", Longitude: "-122.40133" };
    expect(read(point).text).toBe("(shared a location: 37.787, -122.401)");
    expect(read({ ...point, Label: "Cafe", Address: "1 Main St" }).text).toBe("(shared a location: Cafe, 1 Main St)");
  });

  test.for([
    ["30011", "picture-refused", /MMS/],
    ["11200", "picture-refused", /PUBLIC_URL/],
    ["30019", "picture-refused", /too big/],
    ["21610", "opted-out", /START/],
    ["30034", undefined, /10DLC/],
    ["", undefined, /no reason/],
  ])("a failure with code %j is explained", ([ErrorCode, cause, words]) => {
    const { status, problem } = readStatus({ MessageSid: "SM1", MessageStatus: "undelivered", ErrorCode });
    expect([status, problem.cause]).toEqual(["failed", cause]);
    expect(problem.message).toMatch(words);
  });
});
