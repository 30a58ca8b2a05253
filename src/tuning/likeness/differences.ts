import { distance, type Summary, summarise } from "./distance.js";
import type { Features } from "./features.js";
import { HABITS } from "./habits.js";

const MOST_DIFFERENCES = 5;
const MOST_WORDS = 6;
const NOTABLE_WASTE = 0.05;
const WASTE = [
  { phrase: "were empty or stopped by the guard", applies: ({ shares }: Features) => !shares },
  { phrase: "hand the friend's words back", applies: ({ isEcho }: Features) => isEcho },
];

/** One habit as the owner has it and as the persona has it, in shares from 0 to 1. */
export interface HabitComparison {
  title: string;
  unit: string;
  ways: { label: string; owner: number; persona: number }[];
}

export function compareHabits(real: Features[], answers: Features[]): HabitComparison[] {
  const [owner, persona] = [summarise(real), summarise(answers)];
  return HABITS.map(({ title, unit, ways }, part) => ({
    title,
    unit,
    ways: ways.map(({ label }, way) => ({
      label,
      owner: owner[part]?.means[way] ?? 0,
      persona: persona[part]?.means[way] ?? 0,
    })),
  }));
}

/** What costs the most points, in sentences addressed to the owner. Gaps that chance could explain are left out. */
export function describeDifferences(real: Features[], answers: Features[], words: string[]): string[] {
  const [owner, persona] = [summarise(real), summarise(answers)];
  if (persona.length === 0) return ["The persona gave no reply that could be sent."];
  const pair = (part: number): [Summary, Summary] => [owner[part] as Summary, persona[part] as Summary];

  const ofHabits = HABITS.flatMap(({ unit, ways }, part) => {
    const [widest] = significantGaps(...pair(part));
    if (!widest) return [];
    const { index, ours, theirs } = widest;
    const sentence = `${percent(theirs)} of its ${unit} ${ways[index]?.phrase}, against ${percent(ours)} of yours.`;
    return [{ sentence, cost: distance(...pair(part)) }];
  });

  const wordGaps = significantGaps(...pair(HABITS.length)).filter(({ index }) => index < words.length);
  const ofWords = ["more", "less"].flatMap((direction) => {
    const found = wordGaps.filter(({ ours, theirs }) => theirs > ours === (direction === "more")).slice(0, MOST_WORDS);
    const list = found.map(({ index }) => `“${words[index]}”`).join(", ");
    return list ? [`It uses these words ${direction} than you do: ${list}.`] : [];
  });

  const ofWaste = WASTE.flatMap(({ phrase, applies }) => {
    const shareOf = (batch: Features[]): number => batch.filter(applies).length / batch.length;
    const cost = shareOf(answers) - shareOf(real);
    return cost >= NOTABLE_WASTE ? [{ sentence: `${percent(shareOf(answers))} of its replies ${phrase}.`, cost }] : [];
  });

  const ranked = [...ofHabits, ...ofWaste].sort((a, b) => b.cost - a.cost);
  return [...ranked.slice(0, MOST_DIFFERENCES).map(({ sentence }) => sentence), ...ofWords];
}

/** The shares that are three standard errors apart, widest gap first. */
function significantGaps(owner: Summary, persona: Summary): { index: number; ours: number; theirs: number }[] {
  return [...owner.means]
    .map((ours, index) => ({ index, ours, theirs: persona.means[index] ?? 0 }))
    .filter(({ index, ours, theirs }) => {
      const noise = (owner.noise[index] ?? 0) + (persona.noise[index] ?? 0);
      return (ours - theirs) ** 2 > 9 * noise + 1e-9;
    })
    .sort((a, b) => Math.abs(b.ours - b.theirs) - Math.abs(a.ours - a.theirs));
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
