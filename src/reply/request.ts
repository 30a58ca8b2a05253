// What the persona is asked to answer.
import type { Exchange, Said } from "../voice/profile.js";
import type { Source } from "../voice/recall.js";

export interface ReplyContext {
  /** The live thread, oldest first, ending with what the friend has just said. */
  conversation: Said[];
  /** The thread's lines from before a time, to be searched. Its sensitive ones go by the same rule as the archive's. */
  threadBefore?(at: number, withSensitive: boolean): Source;
  /** Who this friend is, and the notes on them that seldom change. */
  about?: string[];
  friendName?: string | null;
  /** What the persona should know for this reply, a sentence or two each. */
  notes: string[];
  /** The owner's corrections of earlier replies to this friend, which come before any other example. */
  corrections?: Exchange[];
  /** The archive's chats that are with this friend. */
  chats: readonly number[];
  /** For an old text: nothing of the archive from this time on may be seen. */
  archiveBefore?: number;
  /** A friend who is no guest has written this, and may be reminded of a sensitive subject that they raise. */
  mayConfide?: boolean;
  /** While there is an encoder: the meaning of what was just said, and the profile's examples and facts that are close to it. */
  vector?: Float32Array;
  relatedExamples?: Exchange[];
  relatedFacts?: string[];
  now: number;
  /** When their last text came. Draws go by it, so that a reply that is drafted during the burst wait has the turn's. */
  saidAt?: number;
  /** Those of the notes that no text changes, such as the diary. They go first, so that they can be read ahead. */
  steadyNotes?: string[];
  /** For a model in this process: names its state for this friend, and gives the tokens that it reads in a second. */
  cacheKey?: string;
  readingSpeed?: number;

  isToMinor?: boolean;
  /** The friend's, if it is not English. */
  language?: string | null;
  /** The owner is being told of this very turn. */
  isPassedOn?: boolean;
  /** What was just said has a photo in it. */
  showsPhoto?: boolean;
  /** It asks for a fact about the owner that neither the profile nor the notes give. */
  isUnknown?: boolean;
  /** For when there is no model: whether an example may answer it, and what the diary has for a question about the day. */
  stock?: { theDay?: string[] };
  /** The turn allows silence in place of words, and on some channels a reaction. */
  mayStayQuiet?: { canReact: boolean; ownWords: string };
  /** They are sad or worried, or have had grave news. */
  isSerious?: boolean;
  /** There is a moment of the day to tell them of. */
  hasToTell?: boolean;
  /** It answers no text, so nothing is recalled for it, and the owner's replies say nothing of its shape. */
  isUnasked?: boolean;
}

export function lastWords(context: ReplyContext): string {
  return context.conversation.at(-1)?.text ?? "";
}
