// The real jobs on a real database, inside the test's process and on a clock that the test turns.
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { senderAt } from "../../src/channels/twilio/policy.js";
import { hostFor } from "../../src/server/channel-host.js";
import { readSettings } from "../../src/settings/settings.js";
import { openService } from "../../src/wiring.js";
import { Runner } from "../../workers/runner.js";
import { WORKERS } from "../../workers/workers.js";
import { ANA, postgresFor, setUp } from "./setup.js";

export const STORES = ["sqlite", "postgres"];

export async function startWorld(
  context,
  { store = "sqlite", now = "2026-06-10T14:00:00Z", before, added, ...options } = {},
) {
  const databaseUrl = store === "postgres" ? await (await postgresFor(context)).newDatabase() : undefined;
  const setup = await setUp(context, options);
  await before?.(setup);
  // Not a loopback address, so the fake Twilio does not come for the pictures.
  const settings = readSettings({ PUBLIC_URL: "https://bot.example.com", DATABASE_URL: databaseUrl, ...setup.env });
  const lines = [];
  const log = pino({ level: "info" }, { write: (line) => lines.push(line) });
  let time = Date.parse(now);
  const clock = () => time;
  const service = await openService(settings, { log, wake: () => {}, clock, ...added });
  const runner = new Runner(service, WORKERS);
  context.onTestFinished(() =>
    Promise.all([service.store.close(), service.localModels.close(), service.encoder.close()]),
  );

  const world = {
    ...setup,
    service,
    store: service.store,
    log: () => lines.join(""),
    now: clock,
    /** Time goes by, and no job runs. */
    wait(ms) {
      time += ms;
    },
    run: (kind, key) => runner.run(kind, String(key)),
    /** Stores a text, and runs nothing. */
    async receive(text, { from = ANA, media = [], ...message } = {}) {
      const isWhatsApp = from.startsWith("whatsapp:");
      await hostFor(service, service.channels.of({ medium: "sms" })).receive({
        externalId: randomUUID(),
        ...senderAt(from),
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
        if (kind === "diary") await world.run(kind, key);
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
        await Promise.all(due.map(({ kind, key }) => world.run(kind, key)));
      }
      time = end;
    },
    passUntil: (moment) => world.pass(Date.parse(moment) - time),
  };
  return world;
}
