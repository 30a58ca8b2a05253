import { hashOf } from "../text/normalise.js";
import { lastWords, type ReplyContext } from "./request.js";

/** A number from 0 up to 1 for each named choice. The same turn draws the same, so that a measurement can be repeated. */
export type Chance = (choice: string) => number;

export function chanceFor(context: ReplyContext): Chance {
  const { now, saidAt = now, conversation, chats } = context;
  const turn = `${saidAt} ${conversation.length} ${chats} ${lastWords(context).slice(-200)}`;
  return (choice) => hashOf(`${choice} ${turn}`) / 2 ** 32;
}
