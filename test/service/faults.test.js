import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { openDatabase } from "../../src/store/store.js";
import { startPostgres } from "../support/engines.js";
import { ENGINES, SHORT_LEASE, startService } from "../support/service.js";
import { ANA, BEN, gate, isDisclosure, lastSaid } from "../support/setup.js";

const echo = (body) => `re ${lastSaid(body)}`;
const broken = (accept, then) => ({ accept, then });

/** Has the last write of a webhook's transaction fail, as on a full disk. Gives the function that puts it right. */
async function refuseWrites({ DATA_DIR: dataDir, DATABASE_URL: databaseUrl }) {
  const { db } = await openDatabase({ dataDir, databaseUrl });
  const [fault, remedy] = databaseUrl
    ? ["alter table jobs add constraint no_room check (kind <> 'reply')", "alter table jobs drop constraint no_room"]
    : [
        "create trigger no_room before insert on jobs when new.kind = 'reply' begin select raise(fail, 'no room'); end",
        "drop trigger no_room",
      ];
  await sql.raw(fault).execute(db);
  return () =>
    sql
      .raw(remedy)
      .execute(db)
      .finally(() => db.destroy());
}

describe.for(ENGINES)("faults on the %s engine", (engine) => {
  test("settles unknown outcomes against the list, where a second lol is not the first", async (context) => {
    const service = await startService(context, { engine });
    service.openai.on.chat = () => "lol\nlol\nok";
    const verdicts = {
      [ANA]: [undefined, broken(false, "reset")],
      [BEN]: [broken(true, 503), broken(true, "reset"), broken(true, "hang")],
    };
    service.twilio.onSend = (send) => (isDisclosure(send) ? undefined : verdicts[send.to].shift());
    await Promise.all([service.text("hi"), service.text("hi", { from: BEN })]);
    await service.awaitReplies(6);

    service.openai.on.chat = () => "end";
    await Promise.all([service.text("more"), service.text("more", { from: BEN })]);
    await service.awaitReplies(8);
    for (const friend of [ANA, BEN]) expect(service.bodies(friend)).toEqual(["lol", "lol", "ok", "end"]);
    const { accountSid, authToken } = service.twilio;
    for (const secret of [authToken, btoa(`${accountSid}:${authToken}`)]) expect(service.log()).not.toContain(secret);
  });

  test("answers each text once after kill -9 in the burst wait, the model call and the send", async (context) => {
    const [waiting, thinking, sending, lost] = [1, 2, 3, 4].map((number) => `+1415555020${number}`);
    const env = { ALLOWED_NUMBERS: "*", BURST_WAIT_MS: "1000", ...SHORT_LEASE };
    const service = await startService(context, { engine, env });
    service.openai.on.chat = (body) => (lastSaid(body) === thinking ? { fault: "hang" } : echo(body));
    service.twilio.onSend = (send) => (isDisclosure(send) ? undefined : broken(send.to === sending, "hang"));
    for (const from of [thinking, sending, lost]) await service.text(from, { from });
    await service.until(() => service.calls("chat").length === 3 && service.twilio.attempts.length === 4);
    await service.text(waiting, { from: waiting });
    await service.stop("SIGKILL");

    await service.redis?.wipe();
    service.openai.on.chat = echo;
    service.twilio.onSend = undefined;
    await service.launch();
    await service.awaitReplies(4);
    await sleep(2500);
    for (const from of [waiting, thinking, sending, lost]) expect(service.bodies(from)).toEqual([`re ${from}`]);
    expect(service.twilio.sent.filter(isDisclosure)).toHaveLength(4);
  });

  test("fails the webhook while the store answers but cannot be written, and keeps nothing of it", async (context) => {
    const service = await startService(context, { engine });
    service.openai.on.chat = echo;
    const mend = await refuseWrites(service.env);
    const refused = await service.text("hi");
    expect([refused.status, refused.body.includes("<Response")]).toEqual([500, false]);
    await mend();

    // A half-stored text would make this repeat of its webhook look like a duplicate.
    expect((await service.text("hi", { sid: refused.sid })).status).toBe(200);
    expect(await service.awaitReplies(1)).toEqual(["re hi"]);
  });

  test("finishes the reply in hand on SIGTERM, and exits cleanly", async (context) => {
    const service = await startService(context, { engine, env: { BUBBLE_GAP_MS: "200" } });
    const thinking = gate();
    service.openai.on.chat = () => thinking.opened.then(() => "one\ntwo");
    await service.text("hi");
    await service.until(() => service.calls("chat").length === 1);
    const stopped = service.stop("SIGTERM");
    await service.until(() => service.log().includes("Stopping"));
    thinking.open();

    expect(new Set(await stopped)).toEqual(new Set([0]));
    expect(service.bodies()).toEqual(["one", "two"]);
  });
});

describe("when a server goes away", () => {
  test("keeps taking texts without Redis, and answers them when it comes back empty", async (context) => {
    const service = await startService(context, {
      engine: "scaled",
      env: { BURST_WAIT_MS: "500", WORKER_HEARTBEAT_FILE: "beat" },
    });
    await service.until(() => existsSync(join(service.folder, "beat")));
    service.openai.on.chat = echo;
    const status = async (path) => (await fetch(service.publicUrl + path)).status;
    expect(await status("/readyz")).toBe(200);

    await service.text("before");
    await service.redis.wipe();
    await service.awaitReplies(1);
    await service.redis.restart(async () => {
      expect((await service.text("during")).status).toBe(200);
      expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
    });
    expect(await service.awaitReplies(2)).toEqual(["re before", "re during"]);
  });

  test("fails the webhook without PostgreSQL, and carries on when it is back", async (context) => {
    const postgres = await startPostgres(context);
    context.onTestFinished(postgres.stop);
    const service = await startService(context, { engine: "scaled", postgres, env: SHORT_LEASE });
    const thinking = gate();
    service.openai.on.chat = (body) => thinking.opened.then(() => echo(body));
    await service.text("before");
    await service.until(() => service.calls("chat").length === 1);
    await service.postgres.restart(async () => {
      thinking.open();
      expect((await service.text("refused")).status).toBe(500);
      expect((await fetch(`${service.publicUrl}/readyz`)).status).toBe(503);
    });
    await service.awaitReplies(1);
    await service.text("after");
    expect(await service.awaitReplies(2)).toEqual(["re before", "re after"]);
  });
});
