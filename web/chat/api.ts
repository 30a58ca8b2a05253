// The owner's phone and a guest's answer at the same paths, relative to their pages.
import type { Draft } from "./message.js";

const READ_DEADLINE_MS = 8000;
/** Long enough for several photos over a slow link. */
const SEND_DEADLINE_MS = 120_000;

export async function fetchView<View>(): Promise<View> {
  const response = await fetch("api/phone", { cache: "no-store", signal: AbortSignal.timeout(READ_DEADLINE_MS) });
  if (!response.ok) throw new Error(`Understudy answered with status ${response.status}.`, { cause: response.status });
  return response.json();
}

/** Throws an error whose message is fit to show. */
export async function postMessage(id: string, { text, photos }: Draft): Promise<void> {
  const body = new FormData();
  body.append("id", id);
  body.append("text", text);
  body.append("timezone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const photo of photos) body.append("photo", photo);

  const signal = AbortSignal.timeout(SEND_DEADLINE_MS);
  const response = await fetch("api/phone/messages", { method: "POST", body, signal }).catch(() => null);
  if (!response) throw new Error("Understudy could not be reached.");
  if (response.ok) return;
  const refusal: { error?: string } | null = await response.json().catch(() => null);
  throw new Error(refusal?.error ?? `Understudy answered with status ${response.status}.`);
}
