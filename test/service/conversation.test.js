import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { sign } from "../fakes/twilio.js";
import { turnsIn } from "../support/reply.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA, BEN, gate, isDisclosure, lastSaid } from "../support/setup.js";

const echo = (body) => `re ${lastSaid(body).replaceAll("\n", " + ")}`;

describe.for(ENGINES)("a conversation on the %s engine", (engine) => {
  test("acknowledges at once with empty TwiML, discloses once, and sends bubbles in order with a gap", async (context) => {
    const service = await startService(context, { engine, env: { BUBBLE_GAP_MS: "300" } });
    const thinking = gate();
    service.openai.on.chat = () => thinking.opened.then(() => `${"a long first one ".repeat(20)}\nshort\nlast`);

    const { status, type, body } = await service.text("hello there");
    expect({ status, body }).toEqual({ status: 200, body: "<Response/>" });
    expect(type).toMatch(/^text\/xml/);
    thinking.open();

    expect((await service.awaitReplies(3)).map((text) => text.slice(0, 6))).toEqual(["a long", "short", "last"]);
    const { sent } = service.twilio;
    expect(sent[0].body).toBe("This is Robin's AI stand-in. Robin can read this thread. Reply STOP to opt out.");
    for (const index of [1, 2, 3]) expect(sent[index].at - sent[index - 1].at).toBeGreaterThanOrEqual(295);

    await service.text("and again");
    await service.awaitReplies(6);
    expect(sent.filter(isDisclosure)).toHaveLength(1);
    expect(service.log()).not.toMatch(/hello there|a long first/);
  });

  test("takes only signed webhooks, signed for PUBLIC_URL and the query as it came", async (context) => {
    const service = await startService(context, { engine, env: { PUBLIC_URL: "https://bot.example.com/sms/" } });
    service.openai.on.chat = echo;
    const { authToken, accountSid, number } = service.twilio;
    const post = (text, signedUrl, path = "/twilio/messages", token = authToken) => {
      const MessageSid = `SM${text.charCodeAt(0).toString(16).repeat(16)}`;
      const fields = {
        MessageSid,
        AccountSid: accountSid,
        From: ANA,
        To: number,
        Body: text,
        NumMedia: "0",
        ToCity: "",
      };
      const headers = signedUrl ? { "x-twilio-signature": sign(token, signedUrl, fields) } : {};
      return fetch(service.publicUrl + path, { method: "POST", headers, body: new URLSearchParams(fields) });
    };
    const url = "https://bot.example.com/sms/twilio/messages";

    expect((await post("unsigned")).status).toBe(403);
    expect((await post("forged", url, undefined, "other-token")).status).toBe(403);
    expect((await post("local", `${service.publicUrl}/twilio/messages`)).status).toBe(403);
    expect((await post("status", undefined, "/twilio/status")).status).toBe(403);
    expect((await post("x".repeat(200_000), url)).status).toBe(413);
    expect((await post("genuine", `${url}?b=1&a=x+y`, "/twilio/messages?b=1&a=x+y")).status).toBe(200);
    expect(await service.awaitReplies(1)).toEqual(["re genuine"]);
  });

  test("answers a repeated MessageSid once, and a burst once", async (context) => {
    const service = await startService(context, { engine, workers: 2, env: { BURST_WAIT_MS: "1500" } });
    service.openai.on.chat = echo;
    const { sid } = await service.text("one");
    await Promise.all([service.text("one", { sid }), service.text("one", { sid })]);
    await service.text("two\0");
    await service.awaitReplies(1);

    await service.text("one", { sid });
    await service.text("three");
    expect(await service.awaitReplies(2)).toEqual(["re one + two", "re three"]);
  });

  test("answers a text that arrives mid-reply next, and keeps each friend's history across a restart", async (context) => {
    const service = await startService(context, { engine, workers: 2 });
    const thinking = gate();
    service.openai.on.chat = (body) => thinking.opened.then(() => echo(body));
    await service.text("first");
    await service.until(() => service.calls("chat").length === 1);
    await service.text("second");
    await sleep(300);
    expect(service.calls("chat")).toHaveLength(1);
    thinking.open();
    expect(await service.awaitReplies(2)).toEqual(["re first", "re second"]);

    await service.stop();
    await service.launch();
    await service.text("this is ben", { from: BEN });
    await service.awaitReplies(1, BEN);
    await service.text("third");
    await service.awaitReplies(3, ANA);
    const [ben, ana] = service
      .calls("chat")
      .slice(-2)
      .map((body) => turnsIn(body).map(({ content }) => content));
    expect(ben).toEqual(["this is ben"]);
    expect(ana).toEqual(["first", "re first", "second", "re second", "third"]);
  });

  test("answers WhatsApp on WhatsApp, user ids included, and makes punctuation plain only on SMS", async (context) => {
    const userId = "whatsapp:FI.2782093025461110";
    const service = await startService(context, { engine, env: { ALLOWED_NUMBERS: `(415) 555-0123, ${userId}` } });
    const fancy = "it’s “fine” – really…";
    service.openai.on.chat = () => fancy;
    for (const from of [ANA, `whatsapp:${ANA}`, userId]) {
      await service.text("hi", { from });
      await service.awaitReplies(1, from);
    }
    expect(service.replies().map(({ from, body }) => [from, body])).toEqual([
      [service.twilio.number, `it's "fine" - really...`],
      [`whatsapp:${service.twilio.number}`, fancy],
      [`whatsapp:${service.twilio.number}`, fancy],
    ]);
  });

  test("gives a stranger no reply, spends nothing, and logs how to let them in", async (context) => {
    const service = await startService(context, { engine, env: { OWNER_NUMBER: "415 555 0177" } });
    const media = [{ bytes: Buffer.from("photo"), type: "image/jpeg" }];
    expect((await service.text("what did you do today?", { from: "+14155550199", media })).status).toBe(200);
    await service.text("it is me", { from: "+14155550177" });
    await service.awaitReplies(1);

    expect(new Set(service.twilio.attempts.map(({ to }) => to))).toEqual(new Set(["+14155550177"]));
    expect(service.calls("chat").map(lastSaid)).toEqual(["it is me"]);
    expect(service.twilio.mediaRequests).toEqual([]);
    expect(service.log()).toContain("add +14155550199 to ALLOWED_NUMBERS");
  });

  test("sends nothing after STOP: not the reply being written, nor the bubbles waiting", async (context) => {
    const service = await startService(context, { engine, env: { BUBBLE_GAP_MS: "1500" } });
    const thinking = gate();
    service.openai.on.chat = async (body) => {
      if (lastSaid(body) === "slow") await thinking.opened;
      return `${echo(body)}\nsecond bubble`;
    };
    await service.text("slow", { from: BEN });
    await service.text("quick");
    await service.awaitReplies(1, ANA);
    for (const from of [ANA, BEN]) await service.text("Stop", { from });
    await service.text("are you there?");
    await service.text("START");
    thinking.open();
    await service.text("back");

    expect(await service.awaitReplies(3, ANA)).toEqual(["re quick", "re back", "second bubble"]);
    expect(service.twilio.attempts.filter(({ to }) => to === BEN)).toEqual([]);
  });

  test("holds the budget and each friend's limit when many text at once", async (context) => {
    const env = { ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "0.15", TEXTS_PER_CONTACT_PER_HOUR: "2" };
    const service = await startService(context, { engine, workers: 2, env });
    service.openai.on.chat = (body) => sleep(200).then(() => echo(body));
    await Promise.all([1, 2, 3, 4, 5, 6].map((number) => service.text(`text${number}`)));
    await service.until(
      () =>
        service
          .bodies(ANA)
          .join()
          .match(/text\d/g)?.length >= 2,
    );

    const friends = Array.from({ length: 30 }, (_, index) => `+141555502${String(index).padStart(2, "0")}`);
    await Promise.all(friends.map((from) => service.text("hello", { from })));
    const echoes = (friend) => service.bodies(friend).filter((body) => body.startsWith("re "));
    const skipped = () => service.log().match(/A reply was skipped. Today's budget/g)?.length ?? 0;
    const answered = () => friends.filter((friend) => echoes(friend).length > 0).length;
    await service.until(() => skipped() + answered() === friends.length);

    expect(
      echoes(ANA)
        .join()
        .match(/text\d/g),
    ).toHaveLength(2);
    expect(answered()).toBeGreaterThanOrEqual(2);
    const { length: accepted } = service.twilio.sent;
    const { spentUsd } = (await service.phone()).budget;
    expect(spentUsd).toBeLessThanOrEqual(0.15);
    expect(spentUsd).toBeGreaterThanOrEqual(accepted * 0.0083);
    // No model call was paid for without its reply going out.
    expect(service.calls("chat")).toHaveLength(echoes().length);
    expect(service.log()).toContain("DAILY_BUDGET_USD");
  });
});
