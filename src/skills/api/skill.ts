import type { z } from "zod";
import type { Recipient, Service } from "../../conversation/service.js";
import type { Said } from "../../persona/prompt.js";
import type { Queries } from "../../store/store.js";
import type { SearchSession } from "../web/session.js";
import type { Matchable, SkillRegistry, Values } from "./registry.js";

/** The service together with the skills that friends can use. */
export interface App extends Service {
  skills: SkillRegistry<Skill>;
}

/** A skill is one file in friend/. It is either a command or a search. */
export type Skill = Command | Search;

interface Common<Variables extends z.ZodObject> extends Matchable {
  variables: Variables;
}

/** Changes something for its sender, inside the transaction that ends their turn, and so exactly once. */
export interface Command<Variables extends z.ZodObject = z.ZodObject> extends Common<Variables> {
  /** Gives the confirmation to text. It may call no outside service. */
  handle(variables: z.output<Variables>, context: CommandContext): Promise<string | undefined>;
  /** Asked first, unless the slash form was used. For a command with no variables. */
  confirm?: string;
  /** Works past every limit and pause, with money that is kept back. A function picks the uses that do. */
  alwaysOn?: boolean | ((values: Values) => boolean);
  /** Runs alone, whatever else the turn asked for. */
  exclusive?: boolean;
}

export interface CommandContext extends Recipient {
  app: App;
  tx: Queries;
  turnId: number;
  /** What the friend typed or spoke in this turn. */
  words: string;
}

/** Finds something out, as a job of its own, and hands back a note for the persona to put in its own words. */
export interface Search<Variables extends z.ZodObject = z.ZodObject> extends Common<Variables> {
  find(variables: z.output<Variables>, context: SearchContext): Promise<Finding>;
  /** Texted at once, if it takes long. */
  meanwhile?: string;
}

export interface SearchContext {
  session: SearchSession;
  words: string;
  /** The persona's latest words to this friend. */
  lastSaid: Said[];
  ownerName: string;
}

export interface Finding {
  /** What was found, for the persona to word. Sent as it is if the persona cannot. */
  note?: string;
  /** Sent word for word, after the note: a source, a quotation, or why there is nothing. */
  verbatim?: string;
  /** A page to publish, whose link goes last. */
  report?: string;
}

/** These let `variables` type the handler. */
export const command = <Variables extends z.ZodObject>(skill: Command<Variables>): Skill => skill;
export const search = <Variables extends z.ZodObject>(skill: Search<Variables>): Skill => skill;

export const SEARCH_FAILED = {
  unreachable: "I couldn't reach the service I use for that. Try again later.",
  "over-budget": "I've reached my limit for today, so I can't look into that.",
};
