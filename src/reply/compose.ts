/**
 * The only way to get words from the persona: replies, check-ins, captions, the quiz and `likeness`.
 *
 *   context    gathers what the persona knows (context.ts) and remembers (memory.ts), for the prompt (prompt.ts)
 *   shape      draws how long the reply is and what it has (shape.ts), or that there is none (quiet.ts)
 *   drafts     asks the model (drafts.ts)
 *   clean      turns each answer into bubbles (bubbles.ts)
 *   rank       puts the drafts in order (rank.ts)
 *   guards     holds back what must not be sent (guards.ts)
 *   choose     picks what goes, and is pure (choose.ts)
 *   restyle    types it as the owner would (restyle.ts). Last, since the guards need its commas
 */

import { Fault } from "../errors.js";
import type { Uses } from "../service.js";
import type { Step } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange, Profile } from "../voice/profile.js";
import { joinBubbles } from "./bubbles.js";
import { chanceFor } from "./chance.js";
import { choose, isUsable, isWorthAnotherRound, passes, WITHOUT_FIXED_LINE } from "./choose.js";
import { type Spend, writeDrafts } from "./drafts.js";
import { checkDraft, type Draft, type GuardParts, type Rule } from "./guards.js";
import { isConfidential, type Memory, remember } from "./memory.js";
import { drawQuiet, type Quiet, quietIn } from "./quiet.js";
import { rank } from "./rank.js";
import { lastWords, type ReplyContext } from "./request.js";
import { inBubbles, restyle, withoutKisses } from "./restyle.js";
import { mannerFor } from "./shape.js";
import { smallTalkFor, writtenAnswer } from "./stock-replies.js";
import { admitsNotKnowing, lacksAnswer } from "./unknown.js";

export type ComposeParts = Uses<"persona" | "modelProfile" | "safety" | "encoder"> & {
  models: Pick<Uses<"models">["models"], "persona">;
};

type PurposeRules = Pick<GuardParts, "isOwed" | "isPast"> & { mostBubbles?: number };

const PURPOSES = {
  reply: { isOwed: true },
  "check-in": { mostBubbles: 2 },
  finding: { mostBubbles: 3 },
  caption: {},
  story: {},
  refusal: {},
  quiz: { isPast: true },
  // It measures what a friend would get.
  likeness: { isOwed: true },
} satisfies Record<string, PurposeRules>;
export type Purpose = keyof typeof PURPOSES;

export interface ComposeOptions {
  purpose: Purpose;
  spend: Spend;
  /** Whether what the persona does not know can be put to the owner. */
  mayAskOwner?(): Promise<boolean>;
  tidy?: GuardParts["tidy"];
}

/** `heldBack` is the rule that cost it some or all of a draft. `steps` are for "behind the scenes". */
export type Reply = {
  steps: Step[];
  heldBack?: Rule;
} /** `isConfidential` if it was written from a sensitive passage. */ & (
  | { kind: "texts"; bubbles: string[]; asksOwner: boolean; isConfidential?: boolean }
  | { kind: "reaction"; emoji: string }
  /** A fixed line goes in its place. */
  | { kind: "fallback"; rule: Rule }
  | { kind: "nothing"; why: "no-model" | "over-budget" | "no-words" | "chose-to" }
);

const ROUNDS = 3;

export async function composeReply(parts: ComposeParts, given: ReplyContext, options: ComposeOptions): Promise<Reply> {
  const { isOwed, isPast, mostBubbles }: PurposeRules = PURPOSES[options.purpose];
  const { safety, encoder } = parts;
  const model = parts.models.persona;
  // The guards must read the same voice as the prompt did, even if it is replaced meanwhile.
  const setting: GuardParts = {
    safety,
    encoder,
    persona: parts.persona(),
    profile: parts.modelProfile(),
    isOwed,
    isPast,
    tidy: options.tidy,
  };
  if (!model) return isOwed ? withoutModel(setting, given) : { kind: "nothing", why: "no-model", steps: [] };
  // A model that was tuned on conversations has learned when to keep quiet.
  const silences =
    setting.profile.style !== "conversation" && given.mayStayQuiet && mannerFor(setting.persona, given)?.silences;
  const drawn = silences && drawQuiet(silences, given);
  if (drawn) return withoutWords(drawn);
  const memory = remember(setting.persona, given, setting.profile);
  const context = isOwed ? notingUnknown(setting.persona.profile, given, memory) : given;

  const rounds: Draft[][] = [];
  const count = isOwed ? setting.profile.drafts : 1;
  do {
    const avoiding = [...new Set(rounds.flat().flatMap(({ violation, trimmedBy }) => violation ?? trimmedBy ?? []))];
    const told = setting.profile.followsNotes
      ? avoiding.reduce((before, rule) => noting(before, `avoid/${rule}`), context)
      : context;
    const written = await writeDrafts(setting, told, { model, spend: options.spend, count, memory }).catch((error) => {
      // They get the fallback now, and not the same first draft after a wait.
      if (!(error instanceof Fault && rounds.flat().some(isUsable))) throw error;
      return undefined;
    });
    if (!written && rounds.length === 0) return { kind: "nothing", why: "over-budget", steps: [] };
    if (!written) break;
    const quiet = quietIn(written[0]?.output ?? "", context);
    if (quiet) return withoutWords(quiet);
    rounds.push(await checkInTurn(setting, context, rank(written, context), options));
  } while (isOwed && rounds.length < ROUNDS && isWorthAnotherRound(rounds));

  const chosen = choose(rounds.flat());
  if (!chosen && !isOwed) return { kind: "nothing", why: "no-words", steps: [] };
  if (!chosen) {
    const problem = `${model.name} said nothing that could be sent, ${rounds.length} times running. Check PERSONA_MODEL.`;
    throw new Fault(problem, { retryable: false });
  }
  const steps: Step[] = [
    memory.step,
    { label: "Examples", lines: chosen.prompt?.examples.map(showExchange) ?? [] },
    { label: "Written again", lines: rounds.flat().flatMap((draft) => (draft === chosen ? [] : showBreach(draft))) },
  ];
  if (!isOwed || isUsable(chosen)) {
    const reply = asReply(inOwnersStyle(chosen, setting.persona, context), steps, mostBubbles);
    return reply.kind === "texts" ? { ...reply, isConfidential: isConfidential(reply.bubbles, memory) } : reply;
  }
  // A guard stopped every draft, and a friend is not left unanswered for that.
  const shrug = await checkOwnWords(setting, context, smallTalkFor(setting.persona, context));
  const heldBack: Step = { label: "Held back", lines: [`Each draft ${WITHOUT_FIXED_LINE[chosen.violation as Rule]}.`] };
  return { ...asReply(shrug, [heldBack]), heldBack: chosen.violation };
}

function withoutWords({ emoji, step }: Quiet): Reply {
  return emoji ? { kind: "reaction", emoji, steps: [step] } : { kind: "nothing", why: "chose-to", steps: [step] };
}

/** A fixed line stays as it was written. */
function inOwnersStyle(draft: Draft, persona: Persona, context: ReplyContext): Draft {
  const { prompt, violation } = draft;
  const habits = mannerFor(persona, context)?.habits;
  if (!habits || !prompt || violation) return draft;
  const plain = withoutKisses(draft.bubbles, habits);
  return {
    ...draft,
    bubbles: restyle(inBubbles(plain, prompt.shape?.bubbles ?? plain.length), habits, chanceFor(context)),
  };
}

function noting(context: ReplyContext, note: string): ReplyContext {
  return { ...context, notes: [...context.notes, fillPrompt(`notes/${note}`)] };
}

/** The chat may hold the answer, so the persona is told that it does not know only if nothing there bears on the question. */
function notingUnknown(profile: Profile, context: ReplyContext, { chat, passages }: Memory): ReplyContext {
  if (!lacksAnswer(profile, context)) return context;
  const mayKnow = sharingWords(lastWords(context), [...chat, ...passages.flat()], ({ text }) => text).length > 0;
  return { ...(mayKnow ? context : noting(context, "unknown")), isUnknown: true };
}

/** The guards are costly, so they run only until a draft passes. */
async function checkInTurn(parts: GuardParts, context: ReplyContext, drafts: Draft[], options: ComposeOptions) {
  const checked: Draft[] = [];
  for (const draft of drafts) {
    const asksOwner = admitsNotKnowing(lastWords(context), draft.output) && Boolean(await options.mayAskOwner?.());
    checked.push(await checkDraft({ ...draft, asksOwner }, context, parts));
    if (checked.some(passes)) break;
  }
  return checked;
}

/** Only the owner's own words: the day as the diary has it, or an example. */
async function withoutModel(parts: GuardParts, context: ReplyContext): Promise<Reply> {
  const example = writtenAnswer(parts.persona, context);
  const lines = [example ? showExchange(example) : NOTHING_CLOSE];
  const steps: Step[] = [{ label: "Closest exchange", lines }];
  return example
    ? asReply(await checkOwnWords(parts, context, example.me), steps)
    : { kind: "nothing", why: "no-model", steps };
}

function checkOwnWords(parts: GuardParts, context: ReplyContext, bubbles: string[]): Promise<Draft> {
  return checkDraft({ bubbles, output: "" }, context, parts);
}

function asReply(draft: Draft, steps: Step[], mostBubbles?: number): Reply {
  const { bubbles, violation: rule, trimmedBy, asksOwner = false } = draft;
  if (!rule)
    return { kind: "texts", bubbles: joinBubbles(bubbles, mostBubbles), asksOwner, heldBack: trimmedBy, steps };
  return {
    kind: "fallback",
    rule,
    heldBack: rule,
    steps: [...steps, { label: "Held back", lines: showBreach(draft) }],
  };
}

const NOTHING_CLOSE = "Nothing in persona.yaml comes close enough, and there is no model to write a reply.";

/** What came from another chat is not stored with this one. */
function showBreach({ violation, bubbles }: Draft): string[] {
  if (!violation) return [];
  const breach = WITHOUT_FIXED_LINE[violation];
  return breach ? [`A draft ${breach}.`] : [`A draft broke the rule on ${violation}:`, ...bubbles];
}

function showExchange({ friend, me }: Exchange): string {
  return `${friend} → ${me.join(" / ")}`;
}
