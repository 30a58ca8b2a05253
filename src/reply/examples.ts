// The exchanges that show the owner's manner, where the prompt does not hold the chat itself.
import { DAY } from "../clock.js";
import type { ModelProfile } from "../models/profile.js";
import { sharingWords } from "../text/subjects.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange } from "../voice/profile.js";
import type { View } from "../voice/view.js";
import type { Memory } from "./memory.js";
import { lastWords, type ReplyContext } from "./request.js";

/** The places that the profile's own examples may take while the archive has some to give. */
const WRITTEN_SHARE = 1 / 3;

interface Choosing {
  room: ModelProfile["room"];
  /** The real chat is in the prompt, so only what bears on the text is wanted. */
  hasChat?: boolean;
  /** Their own chat, for a model that takes it only as examples. */
  view?: View;
  accepts?(exchange: Exchange): boolean;
  /** None is taken from the conversation that was going on at this time. */
  apartFrom?: number;
}

export function chooseExamples(persona: Persona, context: ReplyContext, choosing: Choosing): Exchange[] {
  const { room, hasChat, view, accepts = () => true, apartFrom } = choosing;
  const [text, count] = [lastWords(context), room.examples];
  const fits = (exchange: Exchange): boolean =>
    exchange.friend.length + exchange.me.join("").length <= room.exampleLength && accepts(exchange);
  const { vector, relatedExamples = [], corrections = [] } = context;
  const written = (vector ? relatedExamples : persona.writtenExamples.ranked(text)).filter(fits);
  const closest = [
    ...[...new Set([...sharingWords(text, corrections, ({ friend }) => friend), ...corrections])].slice(0, count / 2),
    ...written.slice(0, count * WRITTEN_SHARE),
  ];
  if (hasChat) return closest;
  const isApart = (at: number): boolean => apartFrom === undefined || Math.abs(at - apartFrom) > DAY;
  const candidates = new Set([
    ...closest,
    ...(view?.exchangesNear({ text, vector }, count, (one, at) => isApart(at) && fits(one)) ?? []),
    ...(persona.voice?.smallTalk(text).filter(fits).slice(0, count) ?? []),
    ...written,
    // Any others show the manner, whatever the subject.
    ...persona.profile.examples.filter(fits),
  ]);
  return [...candidates].slice(0, count);
}

/**
 * For a model that is shown examples as turns, before the thread. Once there is a thread those are chosen for its first
 * text, so that they stay as they are, and what bears on the newest goes in the notes. Until then it gives nothing.
 */
export function examplesToShow(persona: Persona, context: ReplyContext, { room }: ModelProfile, { thread }: Memory) {
  if (thread.length < 2) return undefined;
  const asTurns = chooseExamples(
    persona,
    { ...context, conversation: thread.slice(0, 1), vector: undefined },
    { room },
  );
  const closest = chooseExamples(persona, context, { room, hasChat: true });
  return { asTurns, inNotes: closest.filter((exchange) => !asTurns.includes(exchange)) };
}
