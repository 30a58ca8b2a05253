import { percent } from "../differences.js";
import { describeRun, type Result, scoreRows, verdict } from "../result.js";
import { describeChats, describeQuiz, describeSense } from "./figures.js";

/** The result as the terminal shows it. */
export function renderSummary(result: Result): string {
  const { verbatim, empty, stopped, differences, marks } = result;
  return [
    describeRun(result),
    "",
    ...scoreRows(result).map(
      ({ label, value, note }) => `  ${label.padEnd(11)}${(value?.toFixed(1) ?? "-").padStart(5)}  ${note}`,
    ),
    "",
    `Style: ${marks.style}. ${verdict(result)}`,
    describeSense(result),
    `In the archive word for word: ${percent(verbatim.share)} of replies ` +
      `(${percent(verbatim.stock)} short stock ones, ${percent(verbatim.longer)} longer), ${marks.copied}.`,
    `Empty: ${empty}, ${marks.empty}. Stopped by the guard: ${stopped}, ${marks.stopped}.`,
    ...listed("By chat:", describeChats(result)),
    ...listed("In the quiz, where 50% is perfect:", describeQuiz(result)),
    ...listed("Biggest differences:", differences),
    ...listed("What to do next:", result.next),
  ].join("\n");
}

function listed(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
}
