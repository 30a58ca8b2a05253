import { dot } from "../../classifier/vectors.js";
import { type Embedder, piecesOfSpeech, read, windowsOf } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import { sharingWords } from "../text/subjects.js";
import type { Matchable } from "./api/registry.js";

/** The skills that classifier/sentences/request holds requests for. */
export const BUILT_IN =
  "help human remind reminders pic quiz photos checkins name timezone memory reset forget lookup source dig".split(" ");

const LINK = /https?:|www\./i;

/** A small model in the process takes most of a minute to match, and finds requests where there are none. */
const PLAINLY_A_REQUEST = -0.1;

/** How near in meaning to one of its examples a clause must come to be a possible request for a program's own skill. */
const LIKE_AN_EXAMPLE = 0.5;

/** False while there is no encoder. A request is often tacked on to other talk, so each clause is read by itself too. */
export async function asksForNothing(
  encoder: Embedder,
  text: string,
  skills: Matchable[],
  isMatcherLocal = false,
): Promise<boolean> {
  const names = skills.map(({ key }) => key.replace(/s$/, "")).join("|");
  if (LINK.test(text) || new RegExp(`\\b(?:${names})`, "i").test(text)) return false;
  const clauses = piecesOfSpeech(text).join("\n");
  const reading = await read(encoder, clauses);
  const asks = isMatcherLocal ? reading.some(({ request }) => request >= PLAINLY_A_REQUEST) : says(reading, "request");
  const untaught = skills.filter(({ key }) => !BUILT_IN.includes(key));
  return reading.length > 0 && !asks && !(await isLikeExamples(encoder, clauses, untaught));
}

async function isLikeExamples(encoder: Embedder, text: string, skills: Matchable[]): Promise<boolean> {
  if (skills.length === 0) return false;
  const examples = skills.flatMap(({ about, examples }) => [about, ...examples]);
  const [theirs, ours] = await Promise.all([encoder.embed(windowsOf(text)), encoder.embed(examples)]);
  return !theirs || !ours || theirs.some((one) => ours.some((example) => dot(one, example) >= LIKE_AN_EXAMPLE));
}

/** By its key, or as one of its examples begins: "remind", "ping". */
export function namesSkill(words: string, skills: Matchable[]): boolean {
  const leadsOf = ({ key, examples }: Matchable): string =>
    [key, ...examples.flatMap((example) => /^[a-z]+(?= (?:me|the)\b)/i.exec(example) ?? [])].join(" ");
  return sharingWords(words, skills, leadsOf).length > 0;
}
