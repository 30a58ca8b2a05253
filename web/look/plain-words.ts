// A fault names a setting as `.env` spells it, for the log and the terminal. The owner's pages call it what Settings does.

const NAME = /\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b/g;

let labels: Record<string, string> = {};

export function learnLabels(given: Record<string, string>): void {
  labels = given;
}

export function inPlainWords(text: string): string {
  const last = text.match(NAME)?.findLast((name) => labels[name]);
  return text
    .replace(/ \(([A-Z0-9_, ]+)\)/g, (whole, names: string) =>
      names.split(", ").every((name) => labels[name]) ? "" : whole,
    )
    .replace(NAME, (name) => (labels[name] ? `“${labels[name]}”${name === last ? " in Settings" : ""}` : name));
}
