// What a draft must get past, in order, the cheap checks first.

import type { RuleViolation } from "../care/safety.js";
import type { ModelProfile } from "../models/profile.js";
import type { Uses } from "../service.js";
import { paraphrasesAnother } from "../voice/paraphrase.js";
import type { Persona } from "../voice/persona.js";
import type { Profile } from "../voice/profile.js";
import { instructionTest } from "./instructions.js";
import { newLinkTest } from "./links.js";
import { type Prompt, textsIn } from "./prompt.js";
import { repeatTest } from "./repetition.js";
import { lastWords, type ReplyContext } from "./request.js";
import { isStrayMark } from "./unknown.js";

/** Each has a line in prompts/notes/avoid/, for the next draft. */
export type Rule = RuleViolation | "another-chat" | "link" | "instructions" | "no-question" | "repetition" | "silence";

export interface Draft {
  bubbles: string[];
  /** As the model wrote it. */
  output: string;
  /** What the model was asked. Absent for words that no model wrote. */
  prompt?: Prompt;
  /** The length limit stopped the model. */
  isCutOff?: boolean;
  /** It did not know what it was asked, so the owner is to be. */
  asksOwner?: boolean;
  /** The rule that stopped it, and one that only cost it a bubble. */
  violation?: Rule;
  trimmedBy?: Rule;
}

/** Who is speaking, and to what end. */
export interface GuardParts extends Uses<"safety" | "encoder"> {
  persona: Persona;
  profile: ModelProfile;
  /** A friend is waiting: it is tried again, and something is always said. */
  isOwed?: boolean;
  /** It answers an old text, and so commits the owner to nothing. */
  isPast?: boolean;
  /** The caller's own clean-up of each bubble, before the guards. */
  tidy?(bubble: string): string;
}

/** `rest` are the bubbles that may go without the others. */
type Violation = { rule: Rule; rest?: string[] };
type Guard = (
  draft: Draft,
  context: ReplyContext,
  parts: GuardParts,
) => Violation | undefined | Promise<Violation | undefined>;

/** A model makes up web addresses, and a friend would trust them as the owner's. */
const newLink: Guard = ({ bubbles, prompt }) =>
  prompt && without("link", bubbles, newLinkTest(textsIn(prompt.request)));

const ownInstructions: Guard = ({ bubbles, prompt }, _, { persona }) => {
  if (!prompt) return undefined;
  const sayable = [...approvedIn(persona.profile), ...prompt.examples.flatMap(({ friend, me }) => [friend, ...me])];
  return without("instructions", bubbles, instructionTest(prompt, sayable));
};

const noQuestion: Guard = ({ output }, context) =>
  !context.isUnknown && isStrayMark(lastWords(context), output) ? { rule: "no-question" } : undefined;

/** Also when it is cut into bubbles differently this time. */
const repetition: Guard = ({ bubbles, prompt }, context) => {
  if (!prompt) return undefined;
  const repeats = repeatTest(context.conversation);
  return repeats(bubbles.join(" ")) ? { rule: "repetition" } : without("repetition", bubbles, repeats);
};

/** Any other model can leak only what its prompt held. */
const anotherChat: Guard = async ({ bubbles, prompt }, context, { persona, profile, encoder }) => {
  const { voice } = persona;
  if (!voice || !prompt || !profile.hasReadArchive) return undefined;
  const { chats: audience, language } = context;
  const [text, approved] = [bubbles.join("\n"), approvedIn(persona.profile)];
  const shown = textsIn(prompt.request).join("\n");
  const known = [
    ...context.conversation.slice(-4).map((said) => said.text),
    ...(context.about ?? []),
    ...context.notes,
    ...approved,
  ];
  const leaks =
    voice.repeats(text, approved) ||
    voice.leaks(text, { audience, shown, language }) ||
    (await paraphrasesAnother(encoder, voice, bubbles, { audience, known, language }));
  return leaks ? { rule: "another-chat" } : undefined;
};

/** No plans, money, whereabouts, denials or indecency: see care/. */
const careRules: Guard = async ({ bubbles, asksOwner }, context, { safety, isPast }) => {
  const rule = await safety.checkReply({
    text: bubbles.join("\n"),
    asked: lastWords(context),
    isToMinor: Boolean(context.isToMinor),
    isPassedOn: context.isPassedOn || asksOwner,
    isQuoted: isPast,
  });
  return rule && { rule };
};

const GUARDS = [newLink, ownInstructions, noQuestion, repetition, anotherChat, careRules];

/** The draft as the guards leave it. */
export async function checkDraft(draft: Draft, context: ReplyContext, parts: GuardParts): Promise<Draft> {
  for (const guard of draft.bubbles.length > 0 ? GUARDS : []) {
    const violation = await guard(draft, context, parts);
    if (!violation) continue;
    if (!violation.rest?.length) return { ...draft, violation: violation.rule };
    draft = { ...draft, bubbles: violation.rest, trimmedBy: violation.rule };
  }
  return draft;
}

function without(rule: Rule, bubbles: string[], breaks: (bubble: string) => boolean): Violation | undefined {
  const rest = bubbles.filter((bubble) => !breaks(bubble));
  return rest.length < bubbles.length ? { rule, rest } : undefined;
}

/** What the owner has said that any friend may hear, though it may have come from one chat. */
function approvedIn({ bio, routine, facts, lines }: Profile): string[] {
  return [bio ?? [], routine ?? [], facts, lines].flat();
}
