// The owner's own words for the fixed lines, under `fallbacks` in persona.yaml.
import Mustache from "mustache";
import { noticesIn, render, wordingKey } from "../text/prompts.js";

const HELPLINE = /^(?:crisis|helpline)(?:_|$)/;
const AN_AI = String.raw`(?<!['’\p{L}])(?:a\.?i|ia|ki|(?:chat|ro)?bot|artificial intelligence)(?!\p{L})`;
const DENIED = new RegExp(
  String.raw`(?:\b(?:not|no|never|keine?|pas|non?|não)|n['’]t)(?: (?:really|an?|some|the|soy|sou|sono|un[ae]?|uma?))* ${AN_AI}`,
  "giu",
);
const SAYS_AI = [new RegExp(AN_AI, "iu"), 'must say that it is an "AI" or a "bot"'] as const;
const SAYS_STOP = [/\bSTOP\b/, 'must say how to opt out, as in "Reply STOP to opt out"'] as const;
const holds = (name: string) => [new RegExp(`<${name}>`), `must hold {{${name}}}`] as const;

/** What a line must still say in any wording. */
const MUST_SAY: Record<string, (readonly [RegExp, string])[]> = {
  disclosure: [SAYS_AI, SAYS_STOP],
  group_disclosure: [SAYS_AI, SAYS_STOP],
  is_a_bot: [SAYS_AI],
  denial: [
    [new RegExp(String.raw`${AN_AI}|\bstand-?in\b`, "iu"), 'must say that it is an "AI", a "bot" or a "stand-in"'],
  ],
  aside: [holds("helpline")],
  aside_again: [holds("helpline")],
  in_person: [holds("text")],
  reminder: [holds("text")],
};

/** The name of the line that a key stands for, unless there is none or it is the helpline. */
export function lineNamed(key: string): string | undefined {
  return Object.keys(noticesIn("en")).find((name) => wordingKey(name) === key && !HELPLINE.test(key));
}

/** What is wrong with the owner's wording of a line, if anything. */
export function problemWithWording(key: string, wording: string): string | undefined {
  const allowed = [
    ...new Set(["name", ...placeholdersIn(Mustache.parse(noticesIn("en")[lineNamed(key) ?? ""] ?? ""))]),
  ];
  const fix = `It can use ${allowed.map((one) => `{{${one}}}`).join(", ")}`;
  let used: string[];
  try {
    used = placeholdersIn(Mustache.parse(wording));
  } catch {
    return `has a {{ or a section that is not closed. ${fix}`;
  }
  const unknown = used.find((one) => !allowed.includes(one));
  if (unknown !== undefined) return `has no placeholder {{${unknown}}}. ${fix}`;
  const single = allowed.find((one) => new RegExp(`(?<!\\{)\\{ *${one} *\\}`).test(wording));
  if (single) return `needs two braces on each side, as in {{${single}}}`;

  const said = render(wording, Object.fromEntries(allowed.map((one) => [one, `<${one}>`]))).replace(DENIED, "");
  return MUST_SAY[key]?.find(([pattern]) => !pattern.test(said))?.[1];
}

function placeholdersIn(spans: Mustache.TemplateSpans): string[] {
  return spans.flatMap(([type, name, , , inner]) =>
    type === "text" ? [] : [name, ...(Array.isArray(inner) ? placeholdersIn(inner) : [])],
  );
}
