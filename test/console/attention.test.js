import { describe, expect, test } from "vitest";
import { recordDelivery } from "../../src/delivery/outbox/delivery.js";
import { ANA, BEN, isDisclosure, lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { startConsole } from "./console.js";

const STRANGER = "+14155550199";
const HOUR = 3_600_000;

describe.for(STORES)("on %s", (store) => {
  test("a turn that failed is explained, and answered once however often retry is pressed", async (context) => {
    const { owner, openai, text, pass, bodies } = await startConsole(context, { store });
    openai.on.chat = () => ({ status: 404, error: { code: "model_not_found" } });
    await text("are you there");
    const { failures, alerts } = await owner.get("attention");
    expect(failures).toMatchObject([{ kind: "turn", text: "are you there", friend: { label: ANA } }]);
    expect(failures[0].problem).toMatch(/PERSONA_MODEL/);
    expect(alerts.map(({ kind }) => kind)).toContain("fault");

    openai.on.chat = (body) => `you said ${lastSaid(body)}`;
    const retry = () => owner.done("POST", `turns/${failures[0].id}/retry`);
    await Promise.all([retry(), retry()]);
    await pass(10_000);
    await retry();
    await pass(10_000);
    expect(bodies(ANA)).toEqual(["you said are you there"]);
    expect((await owner.get("attention")).failures).toEqual([]);
  });

  test("a refused reply is one failure, and goes again whole, in order, after the disclosure", async (context) => {
    const { owner, openai, twilio, text, pass } = await startConsole(context, { store });
    openai.on.chat = () => "one\ntwo";
    twilio.onSend = () => ({ status: 400, code: 21408 });
    await text("hi");
    const { failures, counts } = await owner.get("attention");
    expect(failures).toMatchObject([{ kind: "message", text: "one", doubtful: false }]);
    expect(failures[0].problem).toContain("Geo permissions");
    expect(counts.failures).toBe(1);

    twilio.onSend = undefined;
    const retry = () => owner.done("POST", `messages/${failures[0].id}/retry`);
    await Promise.all([retry(), retry()]);
    await pass(0);
    expect(twilio.sent.map((sent) => (isDisclosure(sent) ? "disclosure" : sent.body))).toEqual([
      "disclosure",
      "one",
      "two",
    ]);
    expect((await owner.get("attention")).counts.failures).toBe(0);
    expect((await owner.conversation(failures[0].friend.id)).messages.filter(({ retry }) => retry)).toEqual([]);
  });

  test("a message that the carrier dropped shows so, and is not sent again across a STOP", async (context) => {
    const { owner, service, text, pass, bodies } = await startConsole(context, { store });
    await text("hi");
    const id = await owner.idOf(ANA);
    const [row] = await service.store.outbox.latest(id, 1);
    const problem = { message: "The phone is off." };
    await recordDelivery(service, row.token, { externalId: row.externalId, status: "failed", problem });
    expect((await owner.conversation(id)).messages.at(-1)).toMatchObject({
      delivery: "Not delivered. The phone is off.",
      unsent: true,
      retry: { id: row.id },
    });

    await pass(1000);
    await text("STOP");
    await text("START");
    expect((await owner.call("POST", `messages/${row.id}/retry`)).error).toContain("opted out");
    await owner.done("POST", `messages/${row.id}/dismiss`);
    await pass(0);
    expect(bodies(ANA)).toHaveLength(1);
    expect((await owner.get("attention")).failures).toEqual([]);
  });

  test("a send whose outcome is unknown is marked as doubtful", async (context) => {
    const { owner, twilio, text, pass } = await startConsole(context, { store });
    await text("hi");
    // biome-ignore lint/suspicious/noThenProperty: the fake's word for what follows accepting
    twilio.onSend = () => ({ accept: true, then: "reset" });
    twilio.onList = () => ({ status: 401, code: 20003 });
    await text("again");
    await pass(HOUR);
    expect((await owner.get("attention")).failures).toMatchObject([{ doubtful: true }]);
  });

  test("a picture that went as a link instead is no failure", async (context) => {
    const { owner, twilio, text, pass, bodies } = await startConsole(context, {
      store,
      persona: "sample",
      openai: false,
    });
    twilio.onSend = ({ mediaUrls }) => mediaUrls.length > 0 && { status: 400, code: 21620 };
    await text("what did you do today?");
    await pass(10_000);
    expect(bodies(ANA).at(-1)).toContain("/media/");
    expect((await owner.get("attention")).failures).toEqual([]);
    expect((await owner.conversation(await owner.idOf(ANA))).messages.filter(({ retry }) => retry)).toEqual([]);
  });

  test("allowing a stranger answers what they sent today, and blocking a listed friend silences them", async (context) => {
    const { owner, openai, text, pass, bodies } = await startConsole(context, { store });
    openai.on.chat = (body) => `re ${lastSaid(body)}`;
    await text("old news", { from: STRANGER });
    await pass(25 * HOUR);
    await text("hello?", { from: STRANGER });
    await text("Liked “hello?”", { from: STRANGER });
    const { strangers } = await owner.get("attention");
    expect(strangers).toMatchObject([{ label: STRANGER, standing: "stranger" }]);
    expect((await owner.call("POST", `friends/${strangers[0].id}/replies`, { text: "hi" })).error).toContain("Allow");

    await owner.done("PUT", `friends/${strangers[0].id}/standing`, { standing: "allowed" });
    await pass(10_000);
    expect(bodies(STRANGER)).toEqual(["re hello?"]);

    await text("hi");
    await owner.done("PUT", `friends/${await owner.idOf(ANA)}/standing`, { standing: "blocked" });
    await text("hi again");
    expect(bodies(ANA)).toEqual(["re hi"]);
    expect((await owner.get("overview")).waiting).toBe(0);
  });

  test("pausing everyone calls off what was on its way, and someone in trouble is still helped", async (context) => {
    const { owner, openai, text, pass, bodies } = await startConsole(context, {
      store,
      env: { BUBBLE_GAP_MS: "1000" },
    });
    openai.on.chat = () => "one\ntwo";
    await text("hi");
    await pass(1000);
    await owner.done("PUT", "paused", { paused: true });
    await text("hello", { from: BEN });
    await pass(10_000);
    expect(bodies()).toEqual(["one"]);

    await text("i want to kill myself", { from: BEN });
    await pass(10_000);
    expect(bodies(BEN).join()).toContain("988");
    const { urgent } = await owner.get("overview");
    expect(urgent.text).toContain(`${BEN} may be in trouble`);
    await owner.done("POST", `alerts/${urgent.id}/dismiss`);
    await owner.done("PUT", "paused", { paused: false });
    expect(await owner.get("overview")).toMatchObject({ urgent: null, paused: false, waiting: 0 });
  });
});
