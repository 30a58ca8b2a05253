// The chat as one text for the model to go on with. A small model keeps a person's manner far better so than in the turns
// of its template, where it has been taught to be an assistant.
import { wordingOf } from "../text/normalise.js";
import type { Said } from "../voice/profile.js";

/** A blank line ends a turn, so a reply's bubbles are its lines. */
export const END_OF_TURN = "\n\n";

export interface Names {
  friend: string;
  me: string;
}

/** A mark, such as a date, stands on its own. `notes` go just before the friend's last turn. It ends where the reply begins. */
export function asLog(lines: (Said & { isMark?: boolean })[], names: Names, notes: string): string {
  const turns: { by?: Said["by"]; text: string }[] = [];
  for (const { by, text, isMark } of lines.filter((line) => line.text.trim())) {
    const last = turns.at(-1);
    const words = withoutLabels(text, names);
    if (isMark) turns.push({ text });
    else if (last?.by === by) last.text += `\n${words}`;
    else turns.push({ by, text: `${names[by]}: ${words}` });
  }
  if (notes) turns.splice(-1, 0, { text: notes });
  return [...turns.map(({ text }) => text), `${names.me}:`].join(END_OF_TURN);
}

/** With no blank line, and no line that starts as a turn does, so that nobody can put words in the other's mouth. */
export function withoutLabels(text: string, names: Names): string {
  const labels = [names.friend, names.me].flatMap((name) => [name, ...name.split(" ", 1)]).map(wordingOf);
  return text
    .split(/[\n\r\u2028\u2029]/)
    .map((line) =>
      line
        .trim()
        .replace(/^([^:：]{1,80})[:：]/, (whole, label) => (labels.includes(wordingOf(label)) ? `${label},` : whole)),
    )
    .filter(Boolean)
    .join("\n");
}
