// What gives the stand-in away, in an owner's words.
import { UNSPACED } from "../../text/normalise.js";
import { round } from "../../text/share.js";
import { tally } from "../../text/tally.js";
import { percent } from "./differences.js";
import { type Seen, TRAITS } from "./traits.js";

export interface Tell {
  /** As in "ask a question" or "use “sorry”". */
  feature: string;
  /** Whose replies have it more often. */
  more: "owner" | "persona";
  /** The share of each one's replies that have it. */
  owner: number;
  persona: number;
}

const MOST = 8;
/** In standard errors. Hundreds of features are tried, so the usual 2 would name some by luck. */
const LEAST_GAP = 3.2;
const WORD = new RegExp(`[${UNSPACED}]|\\p{Extended_Pictographic}|[\\p{L}\\p{M}]+(?:'\\p{L}+)?`, "gu");

/** The features that differ by more than chance, by McNemar's test on the pairs, widest gap first. */
export function findTells(real: Seen[], persona: Seen[]): Tell[] {
  const [ours, theirs] = [real.map(featuresOf), persona.map(featuresOf)];
  const count = (all: Set<string>[]): Map<string, number> => tally(all.flatMap((own) => [...own]));
  const [inReal, inPersona] = [count(ours), count(theirs)];
  const inBoth = tally(ours.flatMap((own, place) => [...own].filter((feature) => theirs[place]?.has(feature))));

  return [...new Set([...inReal.keys(), ...inPersona.keys()])]
    .flatMap((feature): Tell | [] => {
      const [a, b, both] = [inReal.get(feature) ?? 0, inPersona.get(feature) ?? 0, inBoth.get(feature) ?? 0];
      if (Math.abs(a - b) <= LEAST_GAP * Math.sqrt(a + b - 2 * both)) return [];
      const more = a > b ? "owner" : "persona";
      return { feature, more, owner: round(a / real.length), persona: round(b / real.length) };
    })
    .sort((a, b) => Math.abs(b.owner - b.persona) - Math.abs(a.owner - a.persona))
    .slice(0, MOST);
}

function featuresOf(reply: Seen): Set<string> {
  const words = reply.text.toLowerCase().replaceAll("’", "'").match(WORD) ?? [];
  const traits = Object.entries(TRAITS).flatMap(([name, test]) => (test(reply) ? name : []));
  return new Set([...traits, ...words.map((word) => `use “${word}”`)]);
}

export function describeTell({ feature, more, owner, persona }: Tell): string {
  return `${more === "persona" ? "More" : "Fewer"} of its replies ${feature}: ${percent(persona)}, against ${percent(owner)} of yours.`;
}
