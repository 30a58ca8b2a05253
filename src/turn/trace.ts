// How a turn came about, for "behind the scenes".
import { BLOCK_REASONS } from "../people/blocks.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Step } from "../store/tables.js";
import type { Plan } from "./plan.js";

export function stepsOf({ outcome, endsAside, notices, calls, talk, isInvited }: Plan): Step[] {
  const safeguards = [
    outcome.kind === "crisis" && `They may be in trouble (${outcome.crisis}), so the persona stepped aside.`,
    outcome.kind === "aside" && BLOCK_REASONS.aside,
    endsAside && "They said that they are all right, so the persona is back.",
    talk?.hints.includes("low") && "They seem sad or worried, so it was told to be warm.",
    notices.includes("owner-called") && "They seem to need the real you.",
    isInvited && "They invited you to something, which only you can answer.",
    notices.includes("is-a-bot") && "They asked whether it is a bot, and were told the truth.",
  ];
  const shown = calls.map(({ skill, values }) => [skill.key, ...Object.values(values).filter(Boolean)].join(" · "));
  return [
    { label: "Safeguard", lines: safeguards.flatMap((line) => line || []) },
    { label: "Skills", lines: shown },
  ];
}

export function perceived(texts: TextWithAttachments[]): Step[] {
  const described = (wanted: string): string[] =>
    texts.flatMap(({ attachments }) =>
      attachments.flatMap(({ kind, description }) => (kind === wanted && description) || []),
    );
  return [
    { label: "Saw", lines: described("photo") },
    { label: "Heard", lines: described("voice") },
  ];
}

/** One step for each label that has lines. */
export function withSteps(...lists: Step[][]): Step[] {
  const lines = new Map<Step["label"], string[]>();
  for (const step of lists.flat())
    lines.set(step.label, [...new Set([...(lines.get(step.label) ?? []), ...step.lines])]);
  return [...lines].flatMap(([label, lines]) => (lines.length > 0 ? { label, lines } : []));
}
