import { createHash } from "node:crypto";

/** A seeded random source: the same seed and purpose give the same sequence. */
export function seededRandom(seed, purpose) {
  let draws = 0;
  const fraction = () => createHash("sha256").update(`${seed} ${purpose} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    fraction,
    chance: (probability) => fraction() < probability,
    pick: (list) => list[Math.floor(fraction() * list.length)],
    shuffled: (list) =>
      list
        .map((item) => [fraction(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}
