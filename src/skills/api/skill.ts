// All that a skill is, and all that it is given. The built-in ones get no more than anybody else's.

import { z } from "zod";
import { UserError } from "../../errors.js";
import type { OwnWording } from "../../text/prompts.js";
import type { Matchable, SkillCall, Values } from "./registry.js";
import type { SearchSession } from "./search-session.js";
import type { OWN_WORDING, Wording } from "./wording.js";

/** A *command* answers at once. A *search* is slow, and runs as a job of its own. */
export type Skill = Command | Search;

interface Common<Variables extends z.ZodObject> extends Matchable {
  variables: Variables;
  /** Asked first, unless the slash form was used. The next text must be a yes. */
  confirm?: Wording;
  /** Finds a request in plain words with no model. `words` are those that asked for it, if not all of them did. */
  recognise?(words: string, context: RecogniseContext): Recognised | Promise<Recognised>;
}

type Recognised = { values?: Values; words?: string } | undefined;

export interface RecogniseContext {
  ownerName: string;
  isInGroup: boolean;
  /** Whether a model on a server will look for requests anyway. */
  hasQuickMatcher: boolean;
  /** The picture that these words may be about: one that came with them, or the last thing that either side sent. */
  pictureInView(): Promise<"attached" | "theirs" | "ours" | undefined>;
}

export interface Command<Variables extends z.ZodObject = z.ZodObject> extends Common<Variables> {
  /** Gives the text to send, or a `Change`. After a crash it may be run a second time. */
  handle(variables: z.output<Variables>, context: CommandContext): Answer | Promise<Answer>;
  /** Works past every limit and pause, with money that is kept back. A function picks the uses that do. */
  alwaysOn?: boolean | ((values: Values) => boolean);
}

/** After a `question`, a bare "cancel" is taken as its answer, and not as an opt-out. */
export type AnswerText = string | { question: string } | undefined;

type Answer = AnswerText | Change;

/** Runs inside the transaction that ends the turn, and so takes effect once. It gives the text to send, and may await only `sender`. */
export type Change = (sender: Sender) => Promise<AnswerText>;

export interface Search<Variables extends z.ZodObject = z.ZodObject> extends Common<Variables> {
  /** A `SearchError` that it lets through is put into words for the friend. */
  find(variables: z.output<Variables>, context: SearchContext): Promise<Finding>;
  /** Texted at once, if it takes long. */
  meanwhile?: Wording;
}

export interface Finding {
  /** What was found, for the persona to word. Sent as it is if the persona cannot. */
  note?: string;
  /** Sent word for word, after the note: a source, a quotation, or why there is nothing. */
  verbatim?: string;
  /** A page to publish, whose link goes last. */
  report?: string;
}

export interface FriendInfo {
  id: number;
  /** What the owner calls them, and what they have asked to be called. */
  name: string | null;
  nickname: string | null;
  /** Their own, or else the persona's. */
  timezone: string;
  hasOwnTimezone: boolean;
  /** The one that they last wrote in: en, es, pt, de, fr or it. */
  language: string;
  isMinor: boolean;
  photosOff: boolean;
  /** What they are known by. */
  knownBy: "number" | "address" | "id" | "link";
  /** The service that carries their texts, if any does. */
  carrier?: string;
  /** Whether a link to this service would open for them. On most apps that takes PUBLIC_URL. */
  canOpenLinks: boolean;
  /** If their app lets us write only for so long after their last message. */
  replyWindow?: { app: string; ms: number; endsAt: number };
}

export interface SkillContext {
  friend: FriendInfo;
  ownerName: string;
  [OWN_WORDING]?: OwnWording;
  /** What the friend typed or spoke in this turn. */
  words: string;
  now: number;
}

export interface CommandContext extends SkillContext {
  /** What is remembered of them, and their latest texts. Newest first. */
  notes(): Promise<string[]>;
  recentWords(): Promise<string[]>;
  /** Whether these words may be texted. A text that `handle` gives is checked anyway, but a `Change`'s is not. */
  mayRepeat(words: string): Promise<boolean>;
}

export interface SearchContext extends SkillContext {
  session: SearchSession;
  /** The stand-in's latest words to this friend. */
  lastSaid: string[];
}

export interface SavedReminder {
  id: number;
  text: string;
  dueAt: number;
}

/** What a command may change. All of it is about the friend who asked, and works only until the `Change` ends. */
export interface Sender {
  /** As any earlier command of this turn has left them. */
  friend: FriendInfo;
  setNickname(nickname: string): Promise<void>;
  setTimezone(timezone: string): Promise<void>;
  setPhotos(wanted: boolean): Promise<void>;
  setCheckIns(wanted: boolean): Promise<void>;
  /** Soonest first. */
  reminders(): Promise<SavedReminder[]>;
  addReminder(text: string, dueAt: number): Promise<void>;
  cancelReminders(reminders: SavedReminder[]): Promise<void>;
  /** A photo of the day, or of this subject, which is screened first. False if neither it nor a refusal can follow. */
  sendPhoto(subject?: string): Promise<boolean>;
  /** Gives the words to send meanwhile, or those that say why there is none. */
  startQuiz(): Promise<string | undefined>;
  /** Alerts the owner, with this message or else the turn's words, and gives the words that say so. */
  callOwner(message?: string): Promise<string | undefined>;
  /** The persona stops reading the thread so far. */
  startAfresh(): Promise<void>;
  erase(): Promise<{ hadChat: boolean }>;
}

type Definition<Kind, Variables> = Omit<Kind, "variables"> & { variables?: Variables };

/** Checks a skill, and lets its `variables` type its handler. */
export function defineSkill<Variables extends z.ZodObject = z.ZodObject<Record<never, never>>>(
  skill: Definition<Command<Variables>, Variables> | Definition<Search<Variables>, Variables>,
): Skill {
  const { key, about, examples, variables = z.object({}) } = skill;
  const wrong = [
    !/^[a-z][a-z\d-]*$/.test(key ?? "") && "a `key` of lower-case letters, digits and hyphens",
    !(about && Array.isArray(examples)) && "`about` and a list of `examples`, which tell the matcher when it applies",
    !variables.shape && "`variables` that are a z.object()",
    "handle" in skill === "find" in skill && "either `handle` or `find`",
  ].find(Boolean);
  if (wrong) throw new UserError(`The skill "${key}" needs ${wrong}.`);
  return { ...skill, variables } as Skill;
}

export function isAlwaysOn({ skill, values }: SkillCall<Skill>): boolean {
  if (!("handle" in skill)) return false;
  return typeof skill.alwaysOn === "function" ? skill.alwaysOn(values) : Boolean(skill.alwaysOn);
}

/** /forget is the one skill that works after a STOP, and that nothing else in its turn outlives. */
export function isErasure({ skill }: SkillCall): boolean {
  return skill.key === "forget";
}

export function isSureErasure(call: SkillCall): boolean {
  return isErasure(call) && call.isSure === true;
}

/** It calls the owner, or takes them a message. */
export function isPlea({ skill }: SkillCall): boolean {
  return skill.key === "human";
}
