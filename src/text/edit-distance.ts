/** How many characters must be added, dropped, changed or swapped with a neighbour to turn one text into the other. */
export function editDistance(one: string, other: string): number {
  let twoBack: number[] = [];
  let last = Array.from({ length: other.length + 1 }, (_, column) => column);
  for (let i = 0; i < one.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < other.length; j++) {
      const changed = Number(last[j]) + (one[i] === other[j] ? 0 : 1);
      const isSwap = i > 0 && j > 0 && one[i] === other[j - 1] && one[i - 1] === other[j];
      const swapped = isSwap ? Number(twoBack[j - 1]) + 1 : changed;
      row.push(Math.min(changed, swapped, Number(row[j]) + 1, Number(last[j + 1]) + 1));
    }
    [twoBack, last] = [last, row];
  }
  return Number(last.at(-1));
}
