// The real jobs on a real database, inside the test's process and on a clock that the test turns.
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { senderAt } from "../../src/channels/twilio/policy.js";
import { hostFor } from "../../src/server/channel-host.js";
import { readSettings } from "../../src/settings/settings.js";
import { openService } from "../../src/wiring.js";
import { Runner } from "../../workers/runner.js";
import { VirtualClock } from "../../workers/virtual-clock.js";
import { WORKERS } from "../../workers/workers.js";
import { ANA, copyMigratedSqlite, postgresFor, setUp } from "./setup.js";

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
  if (!settings.databaseUrl) copyMigratedSqlite(settings.dataDir);
  // Or each message's price is asked for again and again, for six hours. Where SMS_PRICE is set, a lower one changes nothing.
  if (setup.twilio && setup.env.SMS_PRICE) setup.twilio.price = 0.001;
  const lines = [];
  const log = pino({ level: "info" }, { write: (line) => lines.push(line) });
  const time = new VirtualClock(Date.parse(now));
  const clock = time.now;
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
    wait: (ms) => time.skip(ms),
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
      for (const { kind, key } of await service.store.jobs.dueBy(clock(), 1000)) {
        if (kind === "diary") await world.run(kind, key);
      }
      await world.pass(0);
    },
    /** Lets time go by, running each job when it falls due. */
    pass: (ms) => time.advance(ms, service.store, runner),
    passUntil: (moment) => world.pass(Date.parse(moment) - clock()),
  };
  return world;
}
