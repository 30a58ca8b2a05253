// The figures for one saved run.
import { bitsPerCharacter, ratesOf } from "../../dist/src/tuning/likeness/rates.js";
import { aucText } from "../../dist/src/tuning/likeness/report/figures.js";
import { describeTell } from "../../dist/src/tuning/likeness/tells.js";
import { toldApart } from "../../dist/src/tuning/likeness/told-apart.js";

const percent = (share) => `${Math.round(100 * share)}%`;

/** With a `baseline` of the same owner, both are scored on the replies that they share. */
export function printScores(name, saved, baseline) {
  const isCompared = baseline?.owner === saved.owner;
  const count = Math.min(saved.replies.length, isCompared ? baseline.replies.length : Number.POSITIVE_INFINITY);
  const runs = [...(isCompared ? [["baseline", baseline]] : []), [name, saved]];
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  const rates = (replies) => {
    const { questions, laughs, emoji, severalBubbles, length } = ratesOf(replies);
    return [
      ...[questions, laughs, emoji, severalBubbles].map(percent),
      length.mean.toFixed(0),
      length.spread.toFixed(0),
    ];
  };

  console.log(`\n${saved.owner}, ${saved.model}, ${count} replies`);
  row("Writer", "Bits", "Told apart", "Asks", "Laughs", "Emoji", "Bubbles", "Length", "Spread", "Stopped", "Empty");
  row("real", "", "", ...rates(saved.replies.slice(0, count).map(({ real }) => real)), "", "");
  for (const [label, run] of runs) {
    const replies = run.replies.slice(0, count);
    if (replies.some(({ at }, index) => at !== saved.replies[index].at))
      throw new Error("The lists of replies differ.");
    const bits = bitsPerCharacter(replies)?.toFixed(3);
    if (run.onlyBits) {
      row(label, bits);
      continue;
    }
    const [told, spoken] = [toldApart(replies), replies.map(({ bubbles }) => bubbles)];
    const faults = [replies.filter(({ stopped }) => stopped), spoken.filter(({ length }) => length === 0)];
    row(label, bits, aucText(told), ...rates(spoken), ...faults.map(({ length }) => length));
    if (run === saved) for (const tell of told.features) console.log(`  ${describeTell(tell)}`);
  }
}
