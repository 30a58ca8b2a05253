// Gets the persona's words, paid for in advance and checked afterwards.

import { Fault } from "../errors.js";
import { freshMoment } from "../life/diary.js";
import type { PhotoWish } from "../life/photo-request.js";
import { asksOfDayInEnglish, classifyToday } from "../meaning/today.js";
import type { ChatModel, ChatRequest, Micros } from "../models/ports.js";
import { finishedPart, soundsToLooks } from "../persona/bubbles.js";
import { momentNote } from "../persona/day.js";
import type { Persona } from "../persona/persona.js";
import type { Exchange } from "../persona/profile.js";
import type { PromptContext } from "../persona/reply-request.js";
import { bubblesFrom, lastWords, prepareReply } from "../persona/reply-request.js";
import { smallTalkFor, writtenAnswer } from "../persona/stock-replies.js";
import { paraphrasesAnother } from "../persona/voice/paraphrase.js";
import { sharingWords } from "../persona/words.js";
import { fillPrompt } from "../prompts.js";
import type { RuleViolation } from "../safety/safety.js";
import type { Job, Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Step, Trace } from "../store/tables.js";
import type { Context, ContextParts } from "./context.js";
import { loadContext, saidIn } from "./context.js";
import type { TurnInput } from "./perceive.js";
import type { Plan, Talk } from "./plan.js";
import { talkOf } from "./plan.js";

/** Money for a first bubble of this length, in any alphabet, is held before the model is called. */
export const ASSURED_LENGTH = 132;
const DEAREST_BUBBLE = { text: "ж".repeat(ASSURED_LENGTH) };
const TRIES_FOR_WORDS = 3;
const NOTHING_CLOSE = "Nothing in persona.yaml comes close enough, and there is no model to write a reply.";

export type SpeakParts = ContextParts & Uses<"models" | "budget" | "safety">;
type Parts = SpeakParts & Uses<"outbox" | "channels" | "tellsOfDoing">;

export type Draft =
  | { kind: "none" }
  /** Not asked for yet: what needs no model goes first. */
  | { kind: "later" }
  | { kind: "ok"; bubbles: string[]; photo?: Pick<PhotoWish, "momentId" | "unasked">; trace: Trace }
  | { kind: "fallback"; rule: RuleViolation; trace: Trace }
  | { kind: "over-budget" }
  /** Nothing that the owner wrote fits, and there is no model to write more. */
  | { kind: "no-model"; trace: Trace }
  | { kind: "failed"; error: unknown };

/** A draft before it is known what picture goes with it. */
interface Words {
  bubbles: string[];
  rule: RuleViolation | undefined;
  step: Step;
}

/** Resolves once the reply is paid for and under way, so that other work can start beside it. The draft never rejects. */
export function beginDraft(
  service: Parts,
  job: Job,
  input: TurnInput,
  planned: Plan,
): Promise<{ draft: Promise<Draft>; isAffordable: boolean }> {
  const talk = talkOf(planned);
  return new Promise((resolve) => {
    const drafting = talk
      ? draftReply(service, job, input, talk, () => resolve({ draft, isAffordable: true }))
      : Promise.resolve<Draft>({ kind: "none" });
    const draft: Promise<Draft> = drafting.catch((error) => ({ kind: "failed", error }));
    void draft.then(({ kind }) => resolve({ draft, isAffordable: kind !== "over-budget" }));
  });
}

export async function asksOfDay({ meaning }: Uses<"meaning">, planned: Plan): Promise<boolean> {
  const words = wordsIn(talkOf(planned));
  return words !== "" && (await classifyToday(meaning, words)).label === "today";
}

function wordsIn(talk: Talk | undefined): string {
  return talk?.texts.flatMap(({ words }) => words || []).join("\n") ?? "";
}

async function draftReply(
  service: Parts,
  job: Job,
  input: TurnInput,
  talk: Talk,
  onUnderWay: () => void,
): Promise<Draft> {
  const { friend } = input.to;
  const { style } = service.settings.replies;
  // A minor's reply needs moderation, so no further draft is paid for until that answers.
  if (friend.minor && job.failures > 0) await service.safety.isFlagged("hello");

  const intent = wordsIn(talk) ? await classifyToday(service.meaning, wordsIn(talk)) : null;
  const context = await loadContext(service, friend, saidIn(talk, input.texts, style));
  // The moment is picked first, so that the words and the picture tell of the same thing.
  const moment = intent?.label === "today" ? await freshMoment(service, friend.id, context.days.askedAbout) : undefined;
  const { prompt } = context;
  prompt.notes.push(...talk.hints.map((hint) => fillPrompt(`notes/hints/${hint}`)));
  if (moment) prompt.notes.push(momentNote("tell", moment, service.today()));

  const model = service.models.persona;
  const words = await (model
    ? fromModel(service, job, input, { model, prompt, onUnderWay })
    : fromExamples(service, input, talk, prompt));
  if (!words && model) return { kind: "over-budget" };
  if (!words)
    return { kind: "no-model", trace: { intent, steps: [{ label: "Closest exchange", lines: [NOTHING_CLOSE] }] } };

  const steps = [
    ...context.steps,
    { label: "Moment", lines: moment ? [`${moment.time} ${moment.text}`] : [] },
    words.step,
  ];
  if (words.rule) {
    steps.push({ label: "Held back", lines: [`The draft broke the rule on ${words.rule}:`, ...words.bubbles] });
    return { kind: "fallback", rule: words.rule, trace: { intent, steps } };
  }
  const sawPhoto = input.texts.some(({ attachments }) => attachments.some(({ kind }) => kind === "photo"));
  const bubbles = sawPhoto && style === "tuned" ? words.bubbles.map(soundsToLooks) : words.bubbles;
  const photo =
    intent?.label === "today"
      ? { momentId: moment?.id }
      : await unaskedPhoto(service, friend, context, bubbles.join("\n"));
  return { kind: "ok", bubbles, photo, trace: { intent, steps } };
}

/** What it was sent, or told is grave, it does not guess at. */
async function fromExamples(service: Parts, input: TurnInput, talk: Talk, prompt: PromptContext) {
  const hasUnread = input.texts.some(({ attachments }) => attachments.some(({ kind }) => kind !== "voice"));
  if (hasUnread || talk.hints.includes("grave-news")) return undefined;
  const example = writtenAnswer(service.persona(), prompt, (text) => asksOfDayInEnglish(text).label === "today");
  if (!example) return undefined;
  const rule = await check(service, input.to.friend, prompt, example.me);
  return { bubbles: example.me, rule, step: { label: "Closest exchange", lines: [showExchange(example)] } };
}

/** Undefined if the turn cannot go on: the budget has no room, or it has been closed. */
async function fromModel(
  service: Parts,
  job: Job,
  input: TurnInput,
  { model, prompt, onUnderWay }: { model: ChatModel; prompt: PromptContext; onUnderWay(): void },
): Promise<Words | undefined> {
  const { budget, settings } = service;
  let { historyTokens } = settings.replies;
  let { conversation } = prompt;
  let wasStopped = false;
  for (let tries = 1; tries <= TRIES_FOR_WORDS; tries++) {
    job.signal.throwIfAborted();
    // The guard must read the same voice as the prompt did, even if it is replaced meanwhile.
    const persona = service.persona();
    const { request, examples } = prepareReply(
      persona,
      { ...prompt, conversation },
      { ...settings.replies, historyTokens },
    );
    const chargeId = await job.commit(async (tx) =>
      reserveReply(service, tx, input, await budget.mostFor(tx, model, request)),
    );
    if (chargeId === undefined) return undefined;
    void job.makeWay().then(onUnderWay);

    const output = await budget.runReserved(chargeId, model, request, job.signal).catch((error) => {
      const cause = error instanceof Fault && tries < TRIES_FOR_WORDS ? error.cause : undefined;
      if (cause === "context-too-long") historyTokens = Math.ceil(historyTokens / 3);
      // One text that the model declines must not, from the history, cost them every later reply.
      else if (cause === "moderation" && conversation.length > 1) conversation = conversation.slice(-1);
      else throw error;
    });
    if (!output) continue;
    const written = bubblesFrom(persona, finishedPart(output), settings.replies.style, {
      request,
      chats: prompt.chats,
    }).filter((bubble) => !inventsLink(bubble, request));
    const bubbles = (await givesAway(service, persona, prompt, written)) ? [] : written;
    wasStopped =
      bubbles.length === 0 && (written.length > 0 || Boolean(persona.voice?.leaks(output.text, prompt.chats, "")));
    const [rule] = await Promise.all([
      bubbles.length > 0 ? check(service, input.to.friend, prompt, bubbles) : undefined,
      job.makeWay().then(() => budget.settle(chargeId, output.cost)),
    ]);
    if (bubbles.length > 0) return { bubbles, rule, step: { label: "Examples", lines: examples.map(showExchange) } };
  }
  // It is the guard that stopped it, and a friend is not left unanswered for that.
  if (wasStopped) {
    const step = {
      label: "Held back",
      lines: ["Each draft repeated somebody else's words, so it made do with small talk."],
    };
    const bubbles = smallTalkFor(service.persona(), prompt);
    return { bubbles, rule: await check(service, input.to.friend, prompt, bubbles), step };
  }
  const problem = `${model.name} said nothing that could be sent, ${TRIES_FOR_WORDS} times running. Check PERSONA_MODEL.`;
  throw new Fault(problem, { retryable: false });
}

/** Reserves the call and the first texts together, so that no reply is paid for that could not then be sent. */
async function reserveReply(
  { budget, outbox, channels }: Parts,
  tx: Queries,
  { turn, to }: TurnInput,
  amount: Micros,
): Promise<number | undefined> {
  await tx.friends.lock(turn.friendId);
  if (!(await tx.turns.isOpen(turn))) return undefined;
  await tx.ledger.releaseHeld(turn.id);
  const held = channels.policy(to.address).price(DEAREST_BUBBLE) + (await outbox.priceOfDisclosure(tx, to));
  const owner = { friendId: turn.friendId, turnId: turn.id };
  const ids = await budget.reserve(tx, [
    { kind: "reply", amount, ...owner },
    { kind: "held", amount: held, ...owner },
  ]);
  return ids?.[0];
}

/** For what the persona says outside a reply. One try; undefined unless it gave words that may be sent. */
export async function speakOnce(
  service: SpeakParts,
  friend: Friend,
  turnId: number | null,
  prompt: PromptContext,
): Promise<string[] | undefined> {
  const { models, budget, settings } = service;
  if (!models.persona) return undefined;
  const persona = service.persona();
  const { request } = prepareReply(persona, prompt, settings.replies);
  const output = await budget.spend({ kind: "reply", friendId: friend.id, turnId }, models.persona, {
    ...request,
    canWait: turnId === null,
  });
  const bubbles = bubblesFrom(persona, output ? finishedPart(output) : "", settings.replies.style, {
    request,
    chats: prompt.chats,
  });
  if (bubbles.length === 0 || (await givesAway(service, persona, prompt, bubbles))) return undefined;
  return (await check(service, friend, prompt, bubbles)) ? undefined : bubbles;
}

async function givesAway(
  { meaning }: Uses<"meaning">,
  { voice, profile }: Persona,
  prompt: PromptContext,
  bubbles: string[],
) {
  if (!voice) return false;
  const known = [
    ...prompt.conversation.slice(-4).map(({ text }) => text),
    ...prompt.notes,
    profile.bio,
    profile.routine,
  ];
  return paraphrasesAnother(meaning, voice, bubbles, {
    audience: prompt.chats,
    known: known.flatMap((text) => text ?? []),
  });
}

function check(
  { safety }: Uses<"safety">,
  friend: Friend,
  prompt: PromptContext,
  bubbles: string[],
): Promise<RuleViolation | undefined> {
  return safety.checkReply({ text: bubbles.join("\n"), asked: lastWords(prompt), isToMinor: Boolean(friend.minor) });
}

/** A small model makes up web addresses, and a friend would trust them as the owner's. */
function inventsLink(bubble: string, { messages }: ChatRequest): boolean {
  const links = bubble.match(/(?:https?:\/\/|\bwww\.\w)\S*(?<![.,;:!?)])/gi) ?? [];
  return links.some((link) => !messages.some(({ content }) => content.includes(link)));
}

/** A reply that tells of something done or seen earns a photo: that moment's, if it is one from the diary. */
async function unaskedPhoto(service: Parts, friend: Friend, { days }: Context, reply: string) {
  if (!service.tellsOfDoing(reply)) return undefined;
  const [told] = sharingWords(reply, days.moments.toReversed(), ({ text }) => text, 2);
  if (told && !(await freshMoment(service, friend.id, [told]))) return undefined;
  return { unasked: true, momentId: told?.id };
}

function showExchange({ friend, me }: Exchange): string {
  return `${friend} → ${me.join(" / ")}`;
}
