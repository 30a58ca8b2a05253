import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { ANA, BEN } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { startConsole } from "./console.js";

const DAY = 86_400_000;
const download = (owner, id, format) => owner.fetch(`/api/console/friends/${id}/export.${format}`);

describe.for(STORES)("on %s", (store) => {
  test("details, memories and corrections reach the prompt of that friend alone", async (context) => {
    const { owner, text, calls } = await startConsole(context, { store });
    await text("fancy some pizza");
    const id = await owner.idOf(ANA);
    await owner.name(id, "Anouk", { relationship: "my cousin", tone: "deadpan", timezone: "tokyo" });
    await owner.done("POST", `friends/${id}/memories`, { text: "Keeps a ferret" });
    const [turn] = (await owner.conversation(id)).turns;
    await owner.done("PUT", `turns/${turn.id}/correction`, { reply: "first thought" });
    await owner.done("PUT", `turns/${turn.id}/correction`, { reply: " only with anchovies \r\n\r\nobviously" });
    expect(await owner.get(`friends/${id}`)).toMatchObject({
      details: { timezone: "Asia/Tokyo" },
      corrections: [{ said: "fancy some pizza", reply: "only with anchovies\nobviously" }],
    });

    const promptFor = (from) => text("pizza later", { from }).then(() => JSON.stringify(calls("chat").at(-1)));
    const [hers, his] = [await promptFor(ANA), await promptFor(BEN)];
    for (const words of ["Anouk", "They are your cousin", "deadpan", "ferret", "anchovies"]) {
      expect(hers).toContain(words);
      expect(his).not.toContain(words);
    }
  });

  test("a correction goes when retention takes its turn, and at /forget", async (context) => {
    const { owner, text, pass, service } = await startConsole(context, { store, env: { RETENTION_DAYS: "1" } });
    const correctLatest = async (words) => {
      await text(words);
      const { turns } = await owner.conversation(await owner.idOf(ANA));
      await owner.done("PUT", `turns/${turns.at(-1).id}/correction`, { reply: "better" });
    };
    const corrected = async () =>
      (await owner.get(`friends/${await owner.idOf(ANA)}`)).corrections.map(({ said }) => said);
    await correctLatest("old secret");
    await pass(2 * DAY);
    await correctLatest("new secret");
    await service.store.jobs.schedule("tidy", "all", service.clock());
    await pass(0);
    expect(await corrected()).toEqual(["new secret"]);
    await text("/forget");
    expect(await corrected()).toEqual([]);
  });

  test("paging back through a conversation gives every message once, in order", async (context) => {
    const { owner, openai, text, receive, pass } = await startConsole(context, { store });
    const expected = [];
    for (let turn = 0; turn < 3; turn++) {
      const bubbles = ["a", "b", "c"].map((letter) => `${letter} ${turn}`);
      openai.on.chat = () => bubbles.join("\n");
      await text(`text ${turn}`);
      await pass(1000);
      const reactions = Array.from({ length: 31 }, (_, index) => `Liked “${turn} ${index}”`);
      for (const reaction of reactions) await receive(reaction);
      expected.push(`text ${turn}`, ...bubbles, ...reactions);
    }
    const id = await owner.idOf(ANA);
    const latest = await owner.conversation(id);
    const first = await owner.conversation(id, latest.earlier);
    expect([latest.messages.length, first.earlier]).toEqual([100, null]);
    const shown = [...first.messages, ...latest.messages].filter(({ from }) => from !== "notice");
    expect(shown.map(({ text }) => text)).toEqual(expected);
  });

  test("exports hold one friend's words as text, and erasing leaves none of them", async (context) => {
    const { owner, text, pass } = await startConsole(context, { store, persona: "sample", openai: false });
    const typed = ['=HYPERLINK("a","b")', "+1;=2", "@SUM(A1)", 'two\nlines, "quoted" 🦊', "what did you do today?"];
    for (const words of typed) await text(words).then(() => pass(60_000));
    await text("not hers", { from: BEN });
    const id = await owner.idOf(ANA);
    await owner.name(id, 'A"\r\nnouk');

    const csv = await download(owner, id, "csv");
    expect(csv.headers.get("content-disposition")).toBe(`attachment; filename="understudy-friend-${id}.csv"`);
    const rows = parse(await csv.text(), { columns: true, bom: true });
    expect(rows.filter(({ from }) => from === "friend").map((row) => row.text)).toEqual(
      typed.map((words) => words.replace(/^[=+@]/, "'$&")),
    );
    expect(rows.map(({ time }) => time)).toEqual(rows.map(({ time }) => time).sort());

    const json = await (await download(owner, id, "json")).json();
    expect(json.messages.filter(({ from }) => from === "friend").map(({ text }) => text)).toEqual(typed);
    expect(json.friend).toMatchObject({ handle: ANA, name: 'A" nouk' });
    expect(Buffer.from(json.pictures[0].jpegBase64, "base64").subarray(0, 2).toString("hex")).toBe("ffd8");
    expect(JSON.stringify(json)).not.toContain("not hers");

    await owner.done("POST", `friends/${id}/erase`);
    const { friend, addresses, ...rest } = await (await download(owner, id, "json")).json();
    expect([friend.name, addresses.length, Object.values(rest).flat()]).toEqual([null, 1, []]);
    expect((await owner.conversation(id)).messages).toEqual([]);
    expect((await owner.conversation(await owner.idOf(BEN))).messages[0].text).toBe("not hers");
  });

  test("mistakes get a clear refusal and change nothing", async (context) => {
    const { owner, text } = await startConsole(context, { store });
    await text("hi");
    const id = await owner.idOf(ANA);
    const details = { name: "Ana", relationship: "", tone: "", timezone: "", minor: false };
    for (const [method, path, body, status, words] of [
      ["PUT", `friends/${id}`, { ...details, timezone: "Mars" }, 400, "Europe/Lisbon"],
      ["PUT", `friends/${id}`, { ...details, name: "a".repeat(61) }, 400, "60 characters"],
      ["PUT", `friends/${id}`, { name: "Ana" }, 400, "relationship"],
      ["POST", `friends/${id}/memories`, { text: " \0 " }, 400, "empty"],
      ["POST", `friends/${id}/replies`, { text: "a".repeat(1501) }, 400, "1500"],
      ["PUT", `friends/${id}/guest-link`, undefined, 400, "Only a guest"],
      ["POST", "friends", { name: "Cy", number: "soon" }, 400, "phone number"],
      ["POST", "guests", { name: "" }, 400, "empty"],
      ["PUT", "journal/2026-06-11", { account: "9:00 swam" }, 400, "not come yet"],
      ["PUT", "journal/2026-06-10", { account: "swam" }, 400, "Line 1"],
      ["GET", `friends/${id}/conversation?before=x`, undefined, 400, "before"],
      ["GET", "friends/999999999999999", undefined, 404, "no such friend"],
      ["GET", "friends/1e9", undefined, 404, "Not found"],
      ["POST", "turns/999/retry", undefined, 400, "no longer stored"],
    ]) {
      expect(await owner.call(method, path, body), path).toEqual({ status, error: expect.stringContaining(words) });
    }
    expect(await owner.get(`friends/${id}`)).toMatchObject({ label: ANA, memories: [], guestLink: null });
  });

  test("the journal pages back through days that hold something, and spending adds up by day and kind", async (context) => {
    const { owner, text, pass, service } = await startConsole(context, { store });
    const written = ["06-10", "06-09", "06-07", "06-06", "06-05", "06-02", "06-01", "05-20"].map(
      (day) => `2026-${day}`,
    );
    for (const day of written) await owner.done("PUT", `journal/${day}`, { account: "9am swam\n23:00 slept" });
    const first = await owner.get("journal");
    const second = await owner.get(`journal?before=${first.earlier}`);
    expect([...first.days, ...second.days].map(({ day }) => day)).toEqual(written);
    expect([first.days[0].moments.map(({ toCome }) => toCome), second.earlier]).toEqual([[false, true], null]);

    await text("hi");
    await pass(DAY);
    await text("hi again");
    const { days } = await owner.get("spending");
    expect(days).toHaveLength(30);
    for (const { day, usd } of days.slice(-2)) {
      expect(Object.keys(usd)).toEqual(expect.arrayContaining(["reply", "texts"]));
      expect(Object.values(usd).reduce((a, b) => a + b) * 1e6).toBeCloseTo(await service.store.ledger.spentOn(day));
    }
  });
});
