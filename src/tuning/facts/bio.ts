// Drafts a bio and a routine from the facts in persona.yaml, which the owner has approved or typed. It reads no message.
import { z } from "zod";
import { UserError } from "../../errors.js";
import type { ChatRequest, Micros } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import type { Uses } from "../../service.js";
import { counted } from "../../text/counted.js";
import { cutAtWord } from "../../text/cut.js";
import { fillPrompt } from "../../text/prompts.js";
import { oneLine } from "../../text/subjects.js";
import type { Persona } from "../../voice/persona.js";
import type { Profile } from "../../voice/profile.js";
import { changeProposals, proposal, readProposals } from "../../voice/proposals.js";
import { ask, costOf, type Drafter, drafterOf, drawOnConsent, type Quote } from "./consent.js";

/** In characters. */
const LONGEST = { facts: 5000, draft: 1000 };
/** The owner may approve a few facts at a time, and each time the bio is drafted anew. */
const DRAFTS_QUOTED = 3;
const KINDS = ["bio", "routine"] as const;

const shape = z.object({ bio: z.string(), routine: z.string() });

function sumUp({ name, facts }: Pick<Profile, "name" | "facts">): ChatRequest {
  const material = cutAtWord(facts.map(oneLine).join("\n"), LONGEST.facts);
  const instructions = fillPrompt("facts/sum-up", { name });
  return requestFor({ name: "sum-up", shape, instructions, material, maxTokens: 300, canWait: true });
}

/** The most that they can cost, before it is known what will be approved. */
export function costOfBios(drafter: Drafter, { name }: Profile): Micros {
  return DRAFTS_QUOTED * costOf(drafter, [sumUp({ name, facts: ["字".repeat(LONGEST.facts)] })]);
}

/** Undefined if no bio is owed. */
export function quoteBio(drafter: Drafter, { profile, folder }: Persona): Quote | undefined {
  if (!readProposals(folder).isBioOwed || profile.facts.length === 0) return undefined;
  const sends = `the ${counted(profile.facts.length, "fact")} in persona.yaml, to draft a bio`;
  return { sends, messages: 0, cost: costOf(drafter, [sumUp(profile)]) };
}

/** Drafts them if a fact has been approved since they last were, in place of any that still wait. */
export async function draftBio(
  parts: Uses<"persona" | "settings" | "models" | "budget">,
  signal?: AbortSignal,
): Promise<"drafted" | "not-owed" | "not-agreed"> {
  const [persona, drafter] = [parts.persona(), drafterOf(parts)];
  if (!drafter || !quoteBio(drafter, persona)) return "not-owed";
  const { profile, folder } = persona;
  const request = sumUp(profile);
  if (!drawOnConsent(folder, drafter, request)) return "not-agreed";
  // Before the call, so that a fact that is approved during it is owed a bio again.
  changeProposals(folder, () => ({ isBioOwed: false }));
  try {
    const answer = parseJson(shape, (await ask(parts, drafter, request, signal)).text);
    if (!answer) throw new UserError(`${drafter.label} did not answer in the JSON asked for. Check UTILITY_MODEL.`);
    const drafts = KINDS.map((kind) => proposal(kind, cutAtWord(oneLine(answer[kind]), LONGEST.draft), []));
    changeProposals(folder, ({ waiting, decided }) => ({
      waiting: [
        ...waiting.filter(({ kind }) => kind === "fact" || kind === "line"),
        ...drafts.filter(({ id, text }) => text && !decided.includes(id)),
      ],
    }));
    return "drafted";
  } catch (error) {
    changeProposals(folder, () => ({ isBioOwed: true }));
    throw error;
  }
}
