// Finds the private exchanges that no phrase gives away, in any language.
import { likeliestKind } from "../../../../classifier/svm.js";
import { joined } from "../../../../classifier/vectors.js";
import { type Embedder, windowsOf } from "../../../models/encoder/reading.js";
import { says } from "../../../models/encoder/thresholds.js";
import type { ExchangeRow } from "../../file.js";
import { addScreened, type EncodedExchange, keyOf } from "../../meaning-file.js";
import { TOPICS } from "../../topics.js";
import type { Voice } from "../../voice.js";

/** A side that is longer is also read in windows. */
const ONE_THOUGHT = 400;
const AT_ONCE = 64;

type Exchange = Pick<ExchangeRow, "fingerprint" | "friend" | "me">;

/** Undefined if the encoder has gone. */
export async function screenByMeaning(encoder: Embedder, exchange: Exchange): Promise<EncodedExchange | undefined> {
  const sides = [exchange.friend, exchange.me].map((side) => side.replaceAll("\n", " "));
  const windows = sides.flatMap((side) => (side.length > ONE_THOUGHT ? windowsOf(side) : []));
  const all = await encoder.embed([...sides, ...windows], { canWait: true });
  if (!all) return undefined;
  const vectors = all.slice(0, 2);
  const scores = await Promise.all([joined(sides, vectors), ...all.slice(2)].map((one) => encoder.classify(one)));
  if (!scores.every((one) => one !== undefined)) return undefined;
  const hit = scores.find((one) => says([one], "private"));
  return { key: keyOf(exchange), topic: hit ? likeliestKind("private", TOPICS, hit) : null, vectors };
}

/** As many of them as the encoder lasts for, in order. */
export async function screenAll(encoder: Embedder, exchanges: Exchange[], onProgress?: (fraction: number) => void) {
  const screened: EncodedExchange[] = [];
  for (let at = 0; at < exchanges.length && screened.length === at; at += AT_ONCE) {
    const batch = await Promise.all(exchanges.slice(at, at + AT_ONCE).map((one) => screenByMeaning(encoder, one)));
    if (batch.every((one) => one !== undefined)) screened.push(...batch);
    onProgress?.(screened.length / exchanges.length);
  }
  return screened;
}

/**
 * Screens about `most` of a stored voice's exchanges, newest first, and gives how many are then left. It ends with a
 * session, since an exchange can be private by the one before it. The voice's own file is not touched.
 */
export async function screenStored(
  encoder: Embedder,
  { voice, folder }: { voice: Voice; folder: string },
  most: number,
  onProgress?: (fraction: number) => void,
): Promise<{ done: number; left: number }> {
  const waiting = voice.screening().unscreened();
  const rows: ExchangeRow[] = [];
  for (const id of waiting) {
    const row = voice.storedRow(id);
    if (rows.length >= most && row.session !== rows.at(-1)?.session) break;
    rows.push(row);
  }
  const screened = await screenAll(encoder, rows, onProgress);
  const cutOffIn = rows[screened.length]?.session;
  const whole = screened.filter((_, index) => rows[index]?.session !== cutOffIn);
  if (whole.length > 0) addScreened(folder, whole);
  return { done: whole.length, left: waiting.length - whole.length };
}
