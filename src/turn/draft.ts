// Has the persona answer a turn's talk, and decides what picture goes with it.

import type { RuleViolation } from "../care/safety.js";
import { asksOfDayInEnglish, classifyToday } from "../life/asks-of-day.js";
import { momentNote } from "../life/day.js";
import { freshMoment } from "../life/diary.js";
import type { PhotoWish } from "../life/photo-request.js";
import { soundsToLooks } from "../reply/bubbles.js";
import type { PromptContext } from "../reply/reply-request.js";
import { writtenAnswer } from "../reply/stock-replies.js";
import type { Job, Uses } from "../service.js";
import type { Friend, Moment, Trace } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";
import { type Context, loadContext, saidIn } from "./context.js";
import type { TurnInput } from "./perceive.js";
import { type Plan, type Talk, talkOf } from "./plan.js";
import { lacksAnswer } from "./unknown.js";
import { check, fromModel, type SpeakParts, showExchange, type Words } from "./words.js";

const NOTHING_CLOSE = "Nothing in persona.yaml comes close enough, and there is no model to write a reply.";

type Parts = SpeakParts & Uses<"outbox" | "channels" | "tellsOfDoing">;

export type Draft =
  | { kind: "none" }
  /** Not asked for yet: what needs no model goes first. */
  | { kind: "later" }
  /** `question` is what the owner is to be asked. */
  | { kind: "ok"; bubbles: string[]; photo?: Pick<PhotoWish, "momentId" | "unasked">; question?: string; trace: Trace }
  | { kind: "fallback"; rule: RuleViolation; trace: Trace }
  | { kind: "over-budget" }
  /** Nothing that the owner wrote fits, and there is no model to write more. */
  | { kind: "no-model"; trace: Trace }
  | { kind: "failed"; error: unknown };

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

export async function asksOfDay({ encoder }: Uses<"encoder">, planned: Plan): Promise<boolean> {
  const words = wordsIn(talkOf(planned));
  return words !== "" && (await classifyToday(encoder, words)).label === "today";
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

  const intent = wordsIn(talk) ? await classifyToday(service.encoder, wordsIn(talk)) : null;
  const isAboutDay = intent?.label === "today";
  const context = await loadContext(service, friend, saidIn(talk, input.texts, style));
  // The moment is picked first, so that the words and the picture tell of the same thing.
  const moment = isAboutDay ? await freshMoment(service, friend.id, context.days.askedAbout) : undefined;
  const { prompt } = context;
  if (lacksAnswer(service.persona().profile, prompt)) prompt.notes.push(fillPrompt("notes/unknown"));
  prompt.notes.push(...talk.hints.map((hint) => fillPrompt(`notes/hints/${hint}`)));
  if (moment) prompt.notes.push(momentNote("tell", moment, service.today()));

  const model = service.models.persona;
  const words = await (model
    ? fromModel(service, job, input, { model, prompt, isPassedOn: talk.hints.includes("grave-news"), onUnderWay })
    : withoutModel(service, input, talk, prompt, isAboutDay ? (moment ?? context.days.askedAbout[0]) : undefined));
  if (!words && model) return { kind: "over-budget" };
  if (!words)
    return { kind: "no-model", trace: { intent, steps: [{ label: "Closest exchange", lines: [NOTHING_CLOSE] }] } };

  const steps = [
    ...context.steps,
    { label: "Moment", lines: moment ? [`${moment.time} ${moment.text}`] : [] },
    ...words.steps,
  ];
  if (words.rule) {
    steps.push({ label: "Held back", lines: [`The draft broke the rule on ${words.rule}:`, ...words.bubbles] });
    return { kind: "fallback", rule: words.rule, trace: { intent, steps } };
  }
  const sawPhoto = input.texts.some(({ attachments }) => attachments.some(({ kind }) => kind === "photo"));
  const bubbles = sawPhoto && style === "tuned" ? words.bubbles.map(soundsToLooks) : words.bubbles;
  const photo = isAboutDay
    ? { momentId: moment?.id }
    : await unaskedPhoto(service, friend, context, bubbles.join("\n"));
  return {
    kind: "ok",
    bubbles,
    photo,
    question: words.asksOwner ? wordsIn(talk) : undefined,
    trace: { intent, steps },
  };
}

/** Only the owner's own words: the day as the diary has it, or an example. What it was sent, or told is grave, it does not guess at. */
async function withoutModel(
  service: Parts,
  input: TurnInput,
  talk: Talk,
  prompt: PromptContext,
  told?: Moment,
): Promise<Words | undefined> {
  const hasUnread = input.texts.some(({ attachments }) => attachments.some(({ kind }) => kind !== "voice"));
  if (hasUnread || talk.hints.includes("grave-news")) return undefined;
  const isAboutDay = (text: string): boolean => asksOfDayInEnglish(text).label === "today";
  const example = writtenAnswer(service.persona(), prompt, isAboutDay, told && [told.text]);
  if (!example) return undefined;
  const rule = await check(service, input.to.friend, prompt, example.me);
  return { bubbles: example.me, rule, steps: [{ label: "Closest exchange", lines: [showExchange(example)] }] };
}

/** A reply that tells of something done or seen earns a photo: that moment's, if it is one from the diary. */
async function unaskedPhoto(service: Parts, friend: Friend, { days }: Context, reply: string) {
  if (!service.tellsOfDoing(reply)) return undefined;
  const [told] = sharingWords(reply, days.moments.toReversed(), ({ text }) => text, 2);
  if (told && !(await freshMoment(service, friend.id, [told]))) return undefined;
  return { unasked: true, momentId: told?.id };
}
