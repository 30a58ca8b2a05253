// Runs the built program as an owner would, and talks to it only over HTTP.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { spawnCommand } from "./command.js";
import { startRedis } from "./engines.js";
import { quietPort } from "./ports.js";
import { ANA, postgresFor, setUp } from "./setup.js";

export { quietPort };

export const ENGINES = ["embedded", "scaled"];
/** For a test that waits out a killed worker's lease. Any shorter, and a live worker on a busy machine could lose its own. */
export const SHORT_LEASE = { JOB_LEASE_MS: "4000" };

/**
 * Starts `understudy start` on SQLite or, with `engine: "scaled"`, `serve` and `workers` times `work` on PostgreSQL and
 * Redis. `before(setup)` runs first, for an import or the like. A test that restarts PostgreSQL brings its own
 * `postgres`. See `setUp` for the other options.
 */
export async function startService(context, { engine = "embedded", workers = 1, before, program, ...options } = {}) {
  const postgres = engine === "scaled" ? (options.postgres ?? (await postgresFor(context))) : undefined;
  const redis = engine === "scaled" ? await startRedis(context) : undefined;
  const setup = await setUp(context, options);
  const [port, consolePort] = [await quietPort(), await quietPort()];
  const publicUrl = `http://127.0.0.1:${port}`;
  const consoleUrl = `http://127.0.0.1:${consolePort}`;
  const env = {
    PORT: String(port),
    CONSOLE_PORT: String(consolePort),
    PUBLIC_URL: publicUrl,
    // Empty, so that the processes race to migrate it, as on a first start.
    ...(postgres && { DATABASE_URL: await postgres.emptyDatabase(), REDIS_URL: redis.url }),
    // These tests wait in real time.
    RESEND_AFTER_MS: "8000",
    ...setup.env,
  };
  const commands = postgres ? ["serve", ...Array(workers).fill("work")] : ["start"];
  const launched = [];
  let running = [];

  const service = {
    ...setup,
    env,
    publicUrl,
    consoleUrl,
    postgres,
    redis,
    processes: () => running,
    /** Everything that its processes have printed. */
    log: () => launched.map(({ output }) => output.stdout + output.stderr).join(""),
    async launch(changedEnv = {}) {
      Object.assign(env, changedEnv);
      running = commands.map((command) => spawnCommand([command], { env, cwd: setup.folder, program }));
      launched.push(...running);
      await Promise.all(running.map((each) => ready(each)));
      await until(() => / at (http\S+)\n/.test(running[0].output.stderr), 10_000, service.log);
      [, service.signInUrl] = / at (http\S+)\n/.exec(running[0].output.stderr);
      service.signedIn = signedIn(service.signInUrl);
    },
    /** Signals every process and gives their exit codes. */
    async stop(signal = "SIGTERM") {
      for (const { child } of running) child.kill(signal);
      return (await Promise.all(running.map(({ finished }) => finished))).map(({ code }) => code);
    },
    /** A friend texts through Twilio: Ana, unless `from` says otherwise. */
    text: (body, message = {}) => setup.twilio.text(env.PUBLIC_URL, { from: ANA, body, via: publicUrl, ...message }),
    /** The owner types into the browser phone. */
    type(text, { photos = [], id = randomUUID() } = {}) {
      const form = new FormData();
      form.set("id", id);
      form.set("text", text);
      for (const bytes of photos) form.append("photo", new Blob([bytes]), "photo");
      return fetch(`${consoleUrl}/api/phone/messages`, { method: "POST", body: form, headers: service.signedIn });
    },
    phone: async () => (await fetch(`${consoleUrl}/api/phone`, { headers: service.signedIn })).json(),
    /** The browser phone, once nothing more is on its way. */
    settledPhone: () =>
      service.until(async () => {
        const phone = await service.phone();
        return !phone.typing && !phone.status && phone;
      }),
    /** Waits for `check` to give something truthy, and gives that. */
    until: (check, ms) => until(check, ms, service.log),
    /** Waits for at least this many replies, and gives all their bodies. */
    async awaitReplies(count, to, ms) {
      await service.until(() => setup.replies(to).length >= count, ms);
      return setup.bodies(to);
    },
  };
  context.onTestFinished(async () => {
    await service.stop("SIGKILL");
    await redis?.stop();
  });
  await before?.(service);
  await service.launch();
  return service;
}

/** The headers that do for a script what the printed link does for a browser. */
export function signedIn(signInUrl) {
  const token = new URL(signInUrl).searchParams.get("token");
  return token ? { authorization: `Bearer ${token}` } : {};
}

export async function ready({ child, output }, ms = 60_000) {
  const printed = () => output.stdout + output.stderr;
  await until(() => printed().includes("Understudy is ready") || child.exitCode !== null, ms, printed);
  if (child.exitCode !== null) throw new Error(`It did not start:\n${printed()}`);
}

export async function until(check, ms = 45_000, describe = () => "") {
  for (const giveUpAt = Date.now() + ms; Date.now() < giveUpAt; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${check}\n${describe().slice(-4000)}`);
}
