// Replies that no model wrote.

import { asksOfDayInEnglish } from "../life/asks-of-day.js";
import { isNegated, stemsOf, subjectWords } from "../text/subjects.js";
import { closestOf } from "../voice/closest.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange } from "../voice/profile.js";
import { isNoncommittal } from "../voice/small-talk.js";
import { lastWords, type ReplyContext } from "./request.js";

/** All that a plain question about somebody's day is made of. Any other word may be news. */
const ABOUT_A_DAY = subjectWords(`
  hey hi hello hiya yo heya mate dude man so well then anyway lol haha whats hows wyd sup wassup hru wbu r wot wut ya 2
  day week weekend morning afternoon evening night tonight tomorrow lately recently last this right rn life things
  everything anything something fun good nice interesting exciting new plans go gone done doin goin getting tell happen happening
`);

/**
 * With no model: what the owner wrote for a text that says the same, if possible not what this friend has just had.
 * Any question about the day does for any other, and `theDay`, from the diary, is the best answer to it.
 */
export function writtenAnswer({ writtenExamples, profile }: Persona, context: ReplyContext): Exchange | undefined {
  if (!context.stock) return undefined;
  const { theDay } = context.stock;
  const asksOfDay = (words: string): boolean => asksOfDayInEnglish(words).label === "today";
  const text = lastWords(context).replace(/(?<=\S )\S+$/, (word) =>
    stemsOf(word).join() === stemsOf(profile.name).join() ? "" : word,
  );
  const [corrected] = closestOf(context.corrections ?? [], ({ friend }) => friend).close(text);
  if (corrected) return corrected;
  const isPlainQuestion =
    asksOfDay(text) && !isNegated(text) && [...subjectWords(text)].every((word) => ABOUT_A_DAY.has(word));
  if (isPlainQuestion && theDay) return { friend: text, me: theDay };
  const alike = isPlainQuestion
    ? writtenExamples
        .ranked(text)
        .slice(0, 30)
        .filter(({ friend }) => asksOfDay(friend))
    : [];
  const closest = alike.length > 0 ? alike : writtenExamples.close(text);
  return closest.find(({ me }) => isFresh(context, me)) ?? closest[0];
}

/** Something that agrees to nothing and tells of nothing, for when no draft may be sent. */
export function smallTalkFor({ profile, voice }: Persona, context: ReplyContext): string[] {
  const theirs = voice?.smallTalk(lastWords(context)).flatMap(({ me }) => me) ?? [];
  const shrugs = [...profile.shrugs, ...theirs.filter(isNoncommittal), "hmm"];
  return [shrugs.find((shrug) => isFresh(context, [shrug])) ?? (shrugs[0] as string)];
}

function isFresh({ conversation }: ReplyContext, bubbles: string[]): boolean {
  const said = conversation.flatMap(({ by, text }) => (by === "me" ? text.split("\n") : []));
  return !bubbles.every((bubble) => said.includes(bubble));
}
