import { percent } from "../differences.js";
import { describeRun, type Result, scoreRows, styleVerdict } from "../result.js";
import { describeTell } from "../tells.js";
import { describeBits, describeChats, describeQuiz, describeToldApart, rateRows } from "./figures.js";

/** The result as the terminal shows it. */
export function renderSummary(result: Result): string {
  const { verbatim, empty, stopped, differences, marks } = result;
  return [
    result.verdict,
    ...listed("What to do next:", result.next),
    "",
    describeRun(result),
    describeToldApart(result),
    ...describeBits(result),
    ...listed("What gives it away:", result.toldApart.features.map(describeTell)),
    "",
    ...[{ label: "", owner: "You", persona: "Persona" }, ...rateRows(result)].map(
      ({ label, owner, persona }) => `  ${label.padEnd(18)}${owner.padStart(5)}${persona.padStart(9)}`,
    ),
    ...listed("By chat:", describeChats(result)),
    "",
    `Style: ${styleVerdict(result)}`,
    ...scoreRows(result).map(
      ({ label, value, note }) => `  ${label.padEnd(11)}${(value?.toFixed(1) ?? "-").padStart(5)}  ${note}`,
    ),
    "",
    `In the archive word for word: ${percent(verbatim.share)} of replies ` +
      `(${percent(verbatim.stock)} short stock ones, ${percent(verbatim.longer)} longer), ${marks.copied}.`,
    `Empty: ${empty}, ${marks.empty}. Stopped by the guard: ${stopped}, ${marks.stopped}.`,
    ...listed("In the quiz, where 50% is perfect:", describeQuiz(result)),
    ...listed("Biggest differences in style:", differences),
  ].join("\n");
}

function listed(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
}
