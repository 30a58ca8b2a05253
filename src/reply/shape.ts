// Draws a reply's shape from the owner's real replies to such a text. A model that is told "now and then" does a thing
// every other time, so each reply is told of one shape, and the owner's rates come out over many.
import { fillPrompt } from "../text/prompts.js";
import { type Manner, sampleOf } from "../voice/manner.js";
import type { Persona } from "../voice/persona.js";
import type { Said } from "../voice/profile.js";
import { lengthApart, type Shape, type ShapeSample, shapeOf } from "../voice/shapes.js";
import { chanceFor } from "./chance.js";
import { lastWords, type ReplyContext } from "./request.js";

/** Of the samples, those whose text was most like this one. Fewer would repeat themselves. */
const NEAREST = { share: 0.25, least: 8 };
const WORDS_A_LINE = 11;
const MOST = { bubbles: 6, words: 150 };
/** Bad news, or the story of a day, is not answered with "oh". */
const LEAST_WORDS_WHEN_NEEDED = 8;

/** A child gets none of what the owner says only to some. */
export function mannerFor({ voice }: Persona, { isToMinor, chats }: ReplyContext): Manner | undefined {
  return voice?.mannerWith(isToMinor ? [] : chats) ?? undefined;
}

export function drawShape(manner: Manner, context: ReplyContext): Shape {
  const chance = chanceFor(context);
  const said = shapeOf(lastWords(context).split("\n"));
  const samples = [...manner.shapes, ...inPerson(context.conversation)];
  const nearest = samples
    .map((sample, place) => ({
      sample,
      distance: lengthApart(said, sample.said) + Number(said.asks !== sample.said.asks) + chance(`tie ${place}`) / 10,
    }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, Math.max(NEAREST.least, NEAREST.share * samples.length));
  const { reply } = (nearest[Math.floor(chance("shape") * nearest.length)] as (typeof nearest)[number]).sample;

  const { isSerious, hasToTell } = context;
  return {
    ...reply,
    bubbles: Math.min(reply.bubbles, MOST.bubbles),
    words: Math.max(Math.min(reply.words, MOST.words), isSerious || hasToTell ? LEAST_WORDS_WHEN_NEEDED : 1),
    ...(isSerious && { laughs: false, hasEmoji: false }),
  };
}

/** The owner's own replies in the live thread. */
function inPerson(conversation: Said[]): ShapeSample[] {
  return conversation.flatMap(({ isInPerson, text }, place) => {
    const before = conversation[place - 1];
    return isInPerson && before?.by === "friend" ? sampleOf({ friend: before.text, me: text.split("\n") }) : [];
  });
}

export function describeShape(shape: Shape, { habits }: Manner, context: ReplyContext): string {
  const chance = chanceFor(context);
  // The commonest comes up most.
  const oneOf = (name: string, items: string[]): string | undefined =>
    items[Math.floor(chance(name) ** 2 * items.length)];
  return fillPrompt("notes/shape", {
    ...shape,
    isSeveral: shape.bubbles > 1,
    isOneWord: shape.words === 1,
    laugh: oneOf("laugh", habits.laughter),
    emoji: oneOf("emoji", habits.emoji),
  });
}

/** How each line of a log's reply begins: as the model likes, or with one of the owner's words for a question. */
export function openersFor(shape: Shape, { habits }: Manner, context: ReplyContext): string[] {
  const lines = Math.max(shape.bubbles, Math.round(shape.words / WORDS_A_LINE));
  const question = shape.asks
    ? habits.questionWords[Math.floor(chanceFor(context)("question") ** 2 * habits.questionWords.length)]
    : "";
  return [...Array<string>(lines - 1).fill(""), question ?? ""];
}

/** How far a draft is from the shape. The number of bubbles counts for little, since code can mend that. */
export function distanceFrom(shape: Shape, bubbles: string[]): number {
  const draft = shapeOf(bubbles);
  const differs = (name: "asks" | "laughs" | "hasEmoji"): number => Number(draft[name] !== shape[name]);
  return (
    lengthApart(draft, shape) +
    differs("asks") +
    differs("laughs") +
    differs("hasEmoji") +
    Math.min(2, Math.abs(draft.bubbles - shape.bubbles)) / 10
  );
}
