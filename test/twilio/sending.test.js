import { describe, expect, test } from "vitest";
import { listen } from "../fakes/http.js";
import { connect, FRIEND } from "./setup.js";

const SERVICE = `MG${"a".repeat(32)}`;

describe("send", () => {
  test("hands over a text with a callback and a short life in the queue", async (context) => {
    const { twilio, channel, message } = await connect(context);
    const delivery = await channel.send(message({ token: "a&b", text: "hi ’ 😀 a+b" }));
    expect(delivery).toEqual({ externalId: twilio.sent[0].sid, status: "accepted" });
    const statusCallback = "https://bot.example.com/twilio/status?message=a%26b";
    expect(twilio.sent).toMatchObject([
      { to: FRIEND, from: twilio.number, body: "hi ’ 😀 a+b", statusCallback, validityPeriod: 1800 },
    ]);
  });

  test("gives a picture with no caption as a plain MediaUrl", async (context) => {
    const { twilio, channel, message } = await connect(context);
    const host = await listen((_, response) => response.writeHead(200, { "content-type": "image/jpeg" }).end("jpeg"));
    context.onTestFinished(host.close);
    await channel.send(message({ text: "", picture: { url: `${host.url}/a.jpg` } }));
    expect(twilio.sent[0].media).toMatchObject([
      { type: "image/jpeg", bytes: Buffer.from("jpeg"), head: { status: 200 } },
    ]);
  });

  test("uses the Messaging Service for SMS only, and leaves a WhatsApp user id alone", async (context) => {
    const { twilio, channel, message } = await connect(context, { messagingServiceSid: SERVICE });
    const to = "whatsapp:FI.2782093025461110";
    await channel.send(message());
    await channel.send(message({ medium: "whatsapp", from: `whatsapp:${twilio.number}`, to }));
    expect(twilio.sent).toMatchObject([{ messagingServiceSid: SERVICE }, { messagingServiceSid: undefined, to }]);
  });

  test.for(["https://my_bot.example.com", "http://localhost:3000"])(
    "still works from %s",
    async (publicUrl, context) => {
      const { twilio, channel, message } = await connect(context, { publicUrl });
      await channel.send(message());
      expect(twilio.sent[0].statusCallback).toBeUndefined();
    },
  );

  test.for(["hang", "stall-body", "reset", 500, 503])(
    "is not repeated after a %s, and can be settled",
    async (how, context) => {
      const { twilio, channel, message, faultOf } = await connect(context, { deadlineMs: 1500 });
      // biome-ignore lint/suspicious/noThenProperty: the fake's word for what happens after accepting
      twilio.onSend = async () => ({ accept: true, then: how });
      const since = Date.now();
      expect(await faultOf(channel.send(message()))).toMatchObject({ retryable: true, mayHaveHappened: true });
      expect(twilio.attempts).toHaveLength(1);
      expect(await channel.findSent(message(), since)).toEqual([
        { externalId: twilio.sent[0].sid, status: "accepted" },
      ]);
    },
  );

  test.for([
    [429, 20429, false, true, undefined, /WORKER_CONCURRENCY/],
    [400, 21611, false, true, undefined, /BUBBLE_GAP_MS/],
    [400, 21610, false, false, "opted-out", /START/],
    [400, 21408, false, false, undefined, /Geo permissions/],
    [400, 21408, true, false, "picture-refused", /21408/],
    [400, 21621, true, false, "picture-refused", /MMS/],
    [400, 572006, false, false, undefined, /Upgrade/],
    [400, 99999, false, false, undefined, /errors\/99999/],
  ])(
    "explains HTTP %i, code %i (picture: %s)",
    async ([status, code, hasPicture, retryable, cause, words], context) => {
      const { twilio, channel, message, faultOf } = await connect(context);
      twilio.onSend = () => ({ status, code });
      const fault = await faultOf(channel.send(message(hasPicture && { picture: { url: `${twilio.url}/a.jpg` } })));
      expect([fault.retryable, fault.mayHaveHappened, fault.cause, twilio.attempts.length]).toEqual([
        retryable,
        false,
        cause,
        1,
      ]);
      expect(fault.message).toMatch(words);
    },
  );

  test("names a wrong token, an overlong text and a bad number", async (context) => {
    const wrong = await connect(context, { authToken: "wrong" });
    expect((await wrong.faultOf(wrong.channel.send(wrong.message()))).message).toMatch(/TWILIO_AUTH_TOKEN/);
    const { channel, message, faultOf } = await connect(context);
    expect((await faultOf(channel.send(message({ text: "x".repeat(1700) })))).message).toMatch(/1,600/);
    expect((await faultOf(channel.send(message({ to: "555" })))).message).toMatch(/21211/);
  });

  test("knows that a refused connection sent nothing", async (context) => {
    const { twilio, channel, message, faultOf } = await connect(context);
    await twilio.close();
    expect(await faultOf(channel.send(message()))).toMatchObject({ retryable: true, mayHaveHappened: false });
  });
});

describe("findSent", () => {
  const NOON = Date.UTC(2026, 0, 1, 12);
  const listed = (twilio, sid, fields) => ({
    sid,
    to: FRIEND,
    from: twilio.number,
    body: "private",
    mediaUrls: [],
    status: "sent",
    at: NOON,
    ...fields,
  });

  test("gives only look-alikes since that second, oldest first", async (context) => {
    const { twilio, channel, message } = await connect(context);
    twilio.sent.push(
      listed(twilio, "earlier", { at: NOON - 1 }),
      listed(twilio, "first", { at: NOON + 600 }),
      listed(twilio, "no sender yet", { at: NOON + 700, status: "accepted" }),
      listed(twilio, "failed", { at: NOON + 5000, status: "undelivered", errorCode: 30034 }),
      listed(twilio, "other words", { body: "else" }),
      listed(twilio, "other friend", { to: "+14155550199" }),
      listed(twilio, "other sender", { from: "+14155550101" }),
      listed(twilio, "picture", { mediaUrls: ["a"] }),
      listed(twilio, "inbound", { status: "received" }),
    );
    const found = await channel.findSent(message(), NOON + 500);
    expect(found.map(({ externalId }) => externalId)).toEqual(["first", "no sender yet", "failed"]);
    expect(found[2].problem.message).toMatch(/10DLC/);
    expect([...twilio.requests[0].url.searchParams.keys()].sort()).toEqual(["PageSize", "To"]);
  });

  test("turns pages, but not through a long past", async (context) => {
    const { twilio, channel, message } = await connect(context);
    for (let n = 0; n < 2000; n++)
      twilio.sent.push(listed(twilio, `SM${n}`, { body: `${n}`, at: NOON + (n - 1850) * 1000 }));
    expect(await channel.findSent(message({ text: "1851" }), NOON)).toEqual([{ externalId: "SM1851", status: "sent" }]);
    expect(twilio.requests).toHaveLength(3);
  });

  test("never takes a list that it could not read through for an empty one", async (context) => {
    const { twilio, channel, message, faultOf } = await connect(context);
    for (let n = 0; n < 1100; n++) twilio.sent.push(listed(twilio, `SM${n}`, { body: "else" }));
    expect((await faultOf(channel.findSent(message(), NOON))).message).toMatch(/too long/);
    twilio.onList = ({ Page }) => (Page ? { status: 503 } : undefined);
    expect((await faultOf(channel.findSent(message(), NOON))).message).toMatch(/503/);
  });
});
