import type { Draft } from "./message.js";

const READ_DEADLINE_MS = 8000;
/** Long enough for several photos over a slow link. */
const SEND_DEADLINE_MS = 120_000;

/** Throws an error whose message is fit to show, and whose cause is the status, if the server answered. */
export async function fetchJson<Answer>(
  method: string,
  url: string,
  deadlineMs: number,
  body?: object,
): Promise<Answer> {
  const content =
    body instanceof FormData
      ? { body }
      : body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(deadlineMs);
  const response = await fetch(url, { method, cache: "no-store", signal, ...content }).catch(() => null);
  if (!response) throw new Error("Understudy could not be reached.");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(answer?.error ?? `Understudy answered with status ${response.status}.`, { cause: response.status });
}

/** The owner's phone and a guest's have the same paths, relative to their pages. */
export function fetchView<View>(): Promise<View> {
  return fetchJson("GET", "api/phone", READ_DEADLINE_MS);
}

/** Idempotent: the server stores a repeated id once. */
export async function postMessage(id: string, { text, photos }: Draft): Promise<void> {
  const body = new FormData();
  body.append("id", id);
  body.append("text", text);
  body.append("timezone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const photo of photos) body.append("photo", photo);
  await fetchJson("POST", "api/phone/messages", SEND_DEADLINE_MS, body);
}
