// Tells this installation from any other server: only one that shares our database can answer the challenge.
import { createHmac, randomBytes, randomInt } from "node:crypto";
import { z } from "zod";
import { SECOND } from "../clock.js";
import type { Settings } from "../settings/settings.js";
import type { KeyValues } from "../store/key-values.js";

const DEADLINE = 6 * SECOND;
const healthAnswer = z.object({ alive: z.literal(true), proof: z.string().optional() });

export type Finding =
  | { found: "us" | "another-understudy" }
  | { found: "something-else"; status: number }
  | { found: "nothing"; why: string };

/** What `/healthz` answers a challenge with. There is no proof until somebody with the database has asked for one. */
export async function proofFor(keyValues: KeyValues, challenge: string): Promise<string | undefined> {
  const secret = await keyValues.get("installation");
  return secret === undefined ? undefined : createHmac("sha256", String(secret)).update(challenge).digest("hex");
}

export async function whoAnswers(baseUrl: string, keyValues: KeyValues): Promise<Finding> {
  await keyValues.begin("installation", randomInt(2 ** 48 - 1));
  const challenge = randomBytes(16).toString("hex");
  const signal = AbortSignal.timeout(DEADLINE);
  let response: Response;
  try {
    // A redirect would turn Twilio's POST into a GET, so one that ends here is not good enough.
    response = await fetch(`${baseUrl}/healthz?challenge=${challenge}`, { signal, redirect: "manual" });
  } catch (error) {
    const code = (error as { cause?: { code?: string } }).cause?.code;
    return { found: "nothing", why: signal.aborted ? "no answer in time" : (code ?? "no connection") };
  }
  const answer = healthAnswer.safeParse(await response.json().catch(() => undefined)).data;
  if (!answer) return { found: "something-else", status: response.status };
  return { found: answer.proof === (await proofFor(keyValues, challenge)) ? "us" : "another-understudy" };
}

/** The public listener, as reached from this machine. */
export function localUrl({ host, port }: Pick<Settings, "host" | "port">): string {
  const reachable = host === "0.0.0.0" ? "127.0.0.1" : host === "::" ? "::1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}
