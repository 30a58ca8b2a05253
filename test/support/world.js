// The real jobs on a real database, inside the test's process and on a clock that the test turns.
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { openService } from "../../cli/wiring.js";
import { receive } from "../../src/conversation/receive.js";
import { readSettings } from "../../src/settings/settings.js";
import { runJob } from "../../workers/runner.js";
import { WORKERS } from "../../workers/workers.js";
import { ANA, postgresFor, setUp } from "./setup.js";

export const STORES = ["sqlite", "postgres"];

export async function startWorld(context, { store = "sqlite", now = "2026-06-10T14:00:00Z", before, ...options } = {}) {
  const databaseUrl = store === "postgres" ? await (await postgresFor(context)).newDatabase() : undefined;
  const setup = await setUp(context, options);
  await before?.(setup);
  // Not a loopback address, so the fake Twilio does not come for the pictures.
  const settings = readSettings({ PUBLIC_URL: "https://bot.example.com", DATABASE_URL: databaseUrl, ...setup.env });
  const lines = [];
  const log = pino({ level: "info" }, { write: (line) => lines.push(line) });
  let time = Date.parse(now);
  const service = await openService(
    settings,
    log,
    () => {},
    () => time,
  );
  context.onTestFinished(() => service.store.close());

  const world = {
    ...setup,
    service,
    store: service.store,
    log: () => lines.join(""),
    now: () => time,
    /** Stores a text, and runs nothing. */
    async receive(text, { from = ANA, media = [], ...message } = {}) {
      const isWhatsApp = from.startsWith("whatsapp:");
      await receive(service, {
        externalId: randomUUID(),
        medium: isWhatsApp ? "whatsapp" : "sms",
        from,
        to: (isWhatsApp ? "whatsapp:" : "") + setup.twilio.number,
        text,
        attachments: media.map((file) => ({ url: setup.twilio.host(file) })),
        ...message,
      });
    },
    /** Stores a text, and runs all that is due at once because of it. The diary, if it is wanted, is quickest. */
    async text(text, message) {
      await world.receive(text, message);
      for (const { kind, key } of await service.store.jobs.dueBy(time, 1000)) {
        if (kind === "diary") await runJob(service, kind, key, WORKERS[kind]);
      }
      await world.pass(0);
    },
    /** Lets time go by, running each job when it falls due. */
    async pass(ms) {
      const end = time + ms;
      for (;;) {
        const jobs = await service.store.jobs.dueBy(end, 1000);
        if (jobs.length === 0) break;
        time = Math.max(time, jobs[0].at);
        const due = jobs.filter(({ at }) => at <= time);
        await Promise.all(due.map(({ kind, key }) => runJob(service, kind, key, WORKERS[kind])));
      }
      time = end;
    },
    passUntil: (moment) => world.pass(Date.parse(moment) - time),
  };
  return world;
}
