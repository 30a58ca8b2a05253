import { percent } from "../differences.js";
import { describeRun, type Result, scoreRows, verdict } from "../result.js";

/** The result as the terminal shows it. */
export function renderSummary(result: Result): string {
  const { verbatim, empty, stopped, differences } = result;
  return [
    describeRun(result),
    "",
    ...scoreRows(result).map(
      ({ label, value, note }) => `  ${label.padEnd(11)}${(value?.toFixed(1) ?? "-").padStart(5)}  ${note}`,
    ),
    "",
    verdict(result),
    `In the archive word for word: ${percent(verbatim.share)} of replies ` +
      `(${percent(verbatim.stock)} short stock ones, ${percent(verbatim.longer)} longer).`,
    `Empty: ${empty}. Stopped by the guard: ${stopped}.`,
    ...(differences.length > 0 ? ["", "Biggest differences:", ...differences.map((line) => `  ${line}`)] : []),
  ].join("\n");
}
