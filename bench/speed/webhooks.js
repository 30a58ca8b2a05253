import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import Database from "better-sqlite3";
import { Pool } from "undici";
import { sign } from "../../test/fakes/twilio.js";
import { quietPort, until } from "../../test/support/service.js";
import { sentence, WORDS } from "../generated-chat.js";
import { friend, median, startLine, withEncoder } from "./line.js";

const ROUNDS = 5;
const A_ROUND = 1000;
const FRIENDS = 100;

export const webhooks = (context) => compare(context, {}, { 32: 0.5, 1: 0.5 });
export const webhooksByMeaning = (context) => compare(context, withEncoder(), { 32: 0.9 });

async function compare(context, env, targets) {
  // The burst wait keeps replies from starting, so ours only takes webhooks and screens them for a crisis.
  const line = await startLine(context, { env: { BURST_WAIT_MS: "3600000", ...env } });
  const port = await quietPort();
  const bare = fork(new URL("bare-server.js", import.meta.url), [
    join(line.folder, "bare.db"),
    port,
    line.twilio.authToken,
  ]);
  context.onTestFinished(() => bare.kill());
  await once(bare, "message", { signal: AbortSignal.timeout(30_000) });

  const results = [];
  for (const connections of Object.keys(targets).map(Number).reverse()) {
    const [theirs, ours] = [[], []];
    // In turns, so that both meet the same noise. The first round warms them up.
    for (let round = 0; round <= ROUNDS; round++) {
      await untilIdle(line);
      theirs.push(await perSecond(line.twilio, `http://127.0.0.1:${port}`, connections));
      ours.push(await perSecond(line.twilio, line.publicUrl, connections));
    }
    const [bareRate, rate] = [theirs, ours].map((rates) => Math.round(median(rates.slice(1))));
    const text = `${connections} at a time: ${rate} a second, ${(rate / bareRate).toFixed(2)} of the bare route's ${bareRate}`;
    results.push({ text: `${text} (at least ${targets[connections]})`, met: rate / bareRate >= targets[connections] });
  }
  return results;
}

/** The screening that a round leaves behind would otherwise slow the bare route, and flatter ours. */
async function untilIdle({ env }) {
  const db = new Database(join(env.DATA_DIR, "understudy.db"), { readonly: true });
  const screening = db.prepare("select 1 from jobs where kind = 'screen' limit 1");
  await until(() => !screening.get(), 300_000);
  db.close();
}

async function perSecond({ authToken, accountSid, number }, origin, connections) {
  const path = "/twilio/messages";
  const requests = Array.from({ length: A_ROUND }, (_, index) => {
    const fields = {
      MessageSid: `SM${randomBytes(16).toString("hex")}`,
      AccountSid: accountSid,
      From: friend(index % FRIENDS),
      To: number,
      Body: sentence(WORDS, 8),
      NumMedia: "0",
    };
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "x-twilio-signature": sign(authToken, origin + path, fields),
    };
    return { method: "POST", path, headers, body: new URLSearchParams(fields).toString() };
  });
  const pool = new Pool(origin, { connections });
  const started = performance.now();
  await Promise.all(
    requests.map(async (request) => {
      const { statusCode, body } = await pool.request(request);
      if ((await body.text()) !== "<Response/>") throw new Error(`${origin} answered ${statusCode}.`);
    }),
  );
  const seconds = (performance.now() - started) / 1000;
  await pool.close();
  return A_ROUND / seconds;
}
