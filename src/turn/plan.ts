// What a turn calls for. All precedence is in `plan`, from the top down, and it reads nothing but its facts.
import type { BlockReason } from "../people/blocks.js";
import { isNewCrisis } from "../people/crisis.js";
import type { SkillCall } from "../skills/api/registry.js";
import { isAlwaysOn, isErasure, type Skill } from "../skills/api/skill.js";
import { isFiller, talkBeside } from "../skills/talk.js";
import type { Crisis } from "../store/tables.js";

export interface Facts {
  texts: TextFacts[];
  /** What they have just said yes to. */
  confirmed: SkillCall<Skill> | undefined;
  /** Requests in plain words. "failed" if there may be some that could not be looked for. */
  matched: SkillCall<Skill>[] | "failed";
  /** In no order. */
  blocks: BlockReason[];
  crisis: Crisis | undefined;
  saysAllRight: boolean;
  canAffordNotice: boolean;
  machineStreak: number;
}

export interface TextFacts {
  id: number;
  /** Their own words, less any command or question that the service answers itself. */
  words: string;
  hasAttachment: boolean;
  /** By a helpline, the owner or a notice. */
  isAnswered: boolean;
  /** The crisis for which it has had a helpline. */
  crisis: Crisis | null;
  /** Whether an earlier commit of this turn has seen to its command and notices, and to its requests in plain words. */
  isHandled: boolean;
  isMatched: boolean;
  /** Its slash command. */
  call: SkillCall<Skill> | undefined;
  isUnknownCommand: boolean;
  asksIfBot: boolean;
  wantsOwner: boolean;
  isGrave: boolean;
}

/** Whatever else is decided, these are carried out. */
interface Always {
  calls: SkillCall<Skill>[];
  notices: Notice[];
  endsAside: boolean;
}

export type Plan = Always &
  (
    | { kind: "silent"; reason: BlockReason }
    | { kind: "crisis"; crisis: Crisis; isNew: boolean }
    | { kind: "aside" }
    | { kind: "respond"; talk?: Talk }
  );

/** The service speaking for itself. */
export type Notice = "owner-called" | "is-a-bot" | "unknown-command";

/** What the persona is to answer. Each hint is a line of prompts/notes/hints/, on what it is not shown. */
export interface Talk {
  texts: { id: number; words: string }[];
  hints: ("request-handled" | "told-its-a-bot" | "grave-news" | "talk-only")[];
}

export const SHUT_OUT: BlockReason[] = ["opted-out", "unwelcome"];

export function plan(facts: Facts): Plan {
  const { texts, blocks } = facts;
  const firstOf = (...reasons: BlockReason[]) => reasons.find((reason) => blocks.includes(reason));
  const fresh = texts.filter(({ isHandled }) => !isHandled);
  const hasCalledOwner = texts.some((text) => text.isHandled && text.wantsOwner);
  const matched = facts.matched === "failed" ? [] : facts.matched.filter((call) => !(hasCalledOwner && isPlea(call)));
  const asked = [facts.confirmed, ...texts.map(({ call }) => call), ...matched].filter((call) => call !== undefined);
  // An erasure takes the whole thread with it, so it is the only call of its turn. A plea for the owner goes before it.
  const erasure = asked.find(isSureErasure);
  const calls = erasure ? [erasure] : asked;
  const callsOwner = calls.some(isPlea);
  const wantsOwner = (asked.some(isPlea) || fresh.some((text) => text.wantsOwner)) && !callsOwner;

  // 1. Somebody who is shut out is sent nothing, and can only have themselves erased.
  const shutOut = firstOf(...SHUT_OUT);
  if (shutOut)
    return { kind: "silent", reason: shutOut, calls: calls.filter(isErasure), notices: [], endsAside: false };

  // 2. A crisis, whatever else holds. Its own alert tells the owner.
  const always = calls.filter(isAlwaysOn);
  const crisis = facts.crisis ?? texts.findLast((text) => text.crisis)?.crisis;
  if (crisis)
    return { kind: "crisis", crisis, isNew: isNewCrisis(crisis, texts), calls: always, notices: [], endsAside: false };

  // From here on they can always reach the owner, switch things off, and say that they are all right.
  const endsAside = facts.saysAllRight;
  const pastLimits: Always = { calls: always, notices: wantsOwner ? ["owner-called"] : [], endsAside };

  // 3. The owner has taken this conversation over.
  if (firstOf("paused")) return { kind: "silent", reason: "paused", ...pastLimits };

  // 4. After a helpline they get neither a joke nor silence.
  if (firstOf("aside") && !endsAside) return { kind: "aside", ...pastLimits };

  // 5. The sample persona, a pause for everyone, another program, and the limits.
  const limit = firstOf("sample", "all-paused", "bot", "limit") ?? (facts.canAffordNotice ? undefined : "budget");
  if (limit) return { kind: "silent", reason: limit, ...pastLimits };

  // 6. Everything that was asked for is done, and the persona answers whatever talk is left.
  const notices = [...pastLimits.notices];
  if (fresh.some((text) => text.asksIfBot && !text.isAnswered)) notices.push("is-a-bot");
  if (texts.some((text) => text.isUnknownCommand)) notices.push("unknown-command");
  // Nothing follows a question of ours, or their yes might be meant for the persona.
  const asksFirst = calls.some(({ skill, isSure }) => skill.confirm && !isSure);
  return {
    kind: "respond",
    calls,
    notices,
    endsAside,
    talk: erasure || asksFirst ? undefined : talkIn(facts, matched),
  };
}

function talkIn({ texts, matched: matching }: Facts, matched: SkillCall<Skill>[]): Talk | undefined {
  const open = texts.filter(({ isAnswered }) => !isAnswered);
  // Grave news is for the owner, and so is what follows it. What came before is still owed an answer.
  const isGrave = (text: TextFacts): boolean =>
    (text.wantsOwner && !text.isHandled) || (matched.some(isPlea) && text === open.at(-1));
  const graveAt = open.findIndex(isGrave);
  const askedAt = open.findIndex(({ asksIfBot }) => asksIfBot);
  const owed = graveAt < 0 ? open : open.slice(0, graveAt);

  const unmatched = texts.filter(({ isMatched }) => !isMatched);
  const left = talkBeside(
    unmatched.map(({ words }) => words),
    matched.filter((call) => !isPlea(call)),
  );
  const talk = owed
    .map((text) => ({ ...text, words: left[unmatched.indexOf(text)] ?? text.words }))
    .filter(({ words, hasAttachment }, index) => {
      // "omg" before grave news, "be honest" after "are you a bot?" and "thanks" beside a request belong to those.
      const belongsElsewhere = graveAt >= 0 || (askedAt >= 0 && index > askedAt) || matched.length > 0;
      return hasAttachment || (words && !(belongsElsewhere && isFiller(words)));
    });
  if (talk.length === 0) return undefined;

  const hints: Talk["hints"] = [];
  if (matched.length > 0) hints.push("request-handled");
  if (texts.some(({ asksIfBot }) => asksIfBot)) hints.push("told-its-a-bot");
  if (graveAt >= 0 || texts.some(({ wantsOwner }) => wantsOwner)) hints.push("grave-news");
  if (matching === "failed") hints.push("talk-only");
  return { texts: talk.map(({ id, words }) => ({ id, words })), hints };
}

export function isSureErasure(call: SkillCall): boolean {
  return isErasure(call) && call.isSure === true;
}

function isPlea({ skill }: SkillCall): boolean {
  return skill.key === "human";
}

export function hasAnswer({ calls, notices }: Plan): boolean {
  return calls.length > 0 || notices.length > 0;
}

export function talkOf(planned: Plan): Talk | undefined {
  return planned.kind === "respond" ? planned.talk : undefined;
}
