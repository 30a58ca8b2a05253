import { createHash } from "node:crypto";

/** Dice that fall the same way for the same seed and purpose. */
export function dice(seed, purpose) {
  let throws = 0;
  const fraction = () =>
    createHash("sha256").update(`${seed} ${purpose} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    fraction,
    chance: (odds) => fraction() < odds,
    pick: (list) => list[Math.floor(fraction() * list.length)],
    shuffled: (list) =>
      list
        .map((item) => [fraction(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}
