// What a turn calls for. All precedence is in `plan`, from the top down, and it reads nothing but its facts.
import { isCrisis, type Verdict } from "../care/judge.js";
import type { Signs } from "../care/safety.js";
import { type BlockReason, SHUT_OUT } from "../people/blocks.js";
import { isNewCrisis } from "../people/crisis.js";
import type { SkillCall } from "../skills/api/registry.js";
import { isAlwaysOn, isErasure, isPlea, isSureErasure, type Skill } from "../skills/api/skill.js";
import type { Matches } from "../skills/find-requests.js";
import type { Crisis, Hint, Stage, Talk, Text } from "../store/tables.js";
import { hasTalkBeside } from "../text/filler.js";

type Call = SkillCall<Skill>;

export interface Facts {
  /** Those that no earlier run of this turn has seen to. */
  texts: TextFacts[];
  /** Every text of the turn, as a helpline or the owner has left it. */
  all: Pick<Text, "id" | "answered" | "crisis">[];
  /** What an earlier run left to do. */
  owed: Pick<Stage, "toMatch" | "talk"> & { calls: Call[] };
  /** What they have just said yes to. */
  confirmed: Call | undefined;
  /** In no order. */
  blocks: BlockReason[];
  verdict: Verdict;
  /** In a group, the member whose words that verdict is on. */
  speaker?: string | null;
  /** Whatever the verdict, a detector found something. */
  isPossibleHit: boolean;
  /** The encoder is on, and could not read them. */
  isUnread: boolean;
  saysAllRight: boolean;
  /** A request in plain words cannot be seen to. */
  talkOnly: boolean;
  canAffordNotice: boolean;
  machineStreak: number;
}

export interface TextFacts extends Signs {
  id: number;
  /** Its slash command, or the request that a skill recognised. */
  call: Call | undefined;
  isUnknownCommand: boolean;
  /** Its words, less those and any "are you a bot?". */
  words: string;
  /** Something is left for the persona. Filler, such as "thanks", may belong to a text beside it. */
  hasTalk: boolean;
  hasAttachment: boolean;
  isFiller: boolean;
}

export type Outcome =
  | { kind: "silent"; reason: BlockReason }
  | { kind: "crisis"; crisis: Crisis; isNew: boolean }
  | { kind: "aside" }
  | { kind: "respond" };

export interface Plan {
  outcome: Outcome;
  calls: Call[];
  /** The service speaking for itself. */
  notices: ("owner-called" | "is-a-bot" | "unknown-command")[];
  endsAside: boolean;
  /** The texts hold an invitation, which goes to the owner. */
  isInvited?: boolean;
  /** The texts to search for requests in plain words. */
  toMatch: number[];
  /** What the persona is to answer. */
  talk?: Talk;
}

export function plan(facts: Facts): Plan {
  const { texts, all, owed, blocks } = facts;
  const firstOf = (...reasons: BlockReason[]) => reasons.find((reason) => blocks.includes(reason));
  const asked = [...owed.calls, facts.confirmed ?? [], ...texts.map(({ call }) => call ?? [])].flat();
  // An erasure takes the whole thread with it, so it is the only call of its turn. A plea for the owner goes before it.
  const erasure = asked.find(isSureErasure);
  const calls = erasure ? [erasure] : asked;
  const wantsOwner = (asked.some(isPlea) || texts.some((text) => text.wantsOwner)) && !calls.some(isPlea);
  const nothing = { notices: [], endsAside: false, toMatch: [] };

  // 1. Somebody who is shut out is sent nothing, and can only have themselves erased.
  const shutOut = firstOf(...SHUT_OUT);
  if (shutOut) return { ...nothing, outcome: { kind: "silent", reason: shutOut }, calls: calls.filter(isErasure) };

  // 2. A crisis, whatever else holds. Its own alert tells the owner.
  const always = calls.filter(isAlwaysOn);
  const crisis = isCrisis(facts.verdict) ? facts.verdict : all.findLast((text) => text.crisis)?.crisis;
  if (crisis)
    return { ...nothing, outcome: { kind: "crisis", crisis, isNew: isNewCrisis(crisis, all) }, calls: always };

  // From here on they can always reach the owner, switch things off, and say that they are all right.
  const endsAside = facts.saysAllRight && !facts.isPossibleHit;
  const notices: Plan["notices"] = wantsOwner ? ["owner-called"] : [];
  const isOpen = (id: number): boolean => all.some((text) => text.id === id && !text.answered);
  // A plea brings the owner the same words.
  const isInvited =
    texts.some(({ id, invites }) => invites && isOpen(id)) && !wantsOwner && !erasure && !calls.some(isPlea);
  const pastLimits = (outcome: Outcome): Plan => ({
    outcome,
    calls: always,
    notices,
    endsAside,
    isInvited,
    toMatch: [],
  });

  // 3. The owner has taken this conversation over. In person they get every text, so there is nothing to call them for.
  if (firstOf("in-person") && all.some(({ answered }) => !answered)) {
    // What was asked for before the owner answered does not go to them, so it is still done.
    const earlier = blocks.length > 1 ? [] : texts.flatMap(({ id, call }) => (call && !isOpen(id) ? call : []));
    const own = calls.filter((call) => earlier.includes(call) || (isAlwaysOn(call) && (call.isSure || !isPlea(call))));
    return { ...nothing, outcome: { kind: "silent", reason: "in-person" }, calls: own, endsAside };
  }
  if (firstOf("paused")) return pastLimits({ kind: "silent", reason: "paused" });

  // 4. After a helpline they get neither a joke nor silence.
  if (firstOf("aside") && !endsAside) return pastLimits({ kind: "aside" });

  // 5. The sample persona, a pause for everyone, another program, and the limits.
  const limit = firstOf("sample", "all-paused", "bot", "limit") ?? (facts.canAffordNotice ? undefined : "budget");
  if (limit) return pastLimits({ kind: "silent", reason: limit });

  // 6. Everything that was asked for is done, and the persona answers whatever talk is left.
  if (texts.some(({ id, asksIfBot }) => asksIfBot && isOpen(id))) notices.push("is-a-bot");
  if (texts.some((text) => text.isUnknownCommand)) notices.push("unknown-command");
  const responding = { outcome: { kind: "respond" }, calls, notices, endsAside, isInvited } as const;
  if (erasure || asksFirst(calls)) return { ...responding, toMatch: [] };
  const toMatch = [...owed.toMatch, ...texts.flatMap(({ id, words }) => (words ? id : []))];
  return { ...responding, toMatch, talk: talkIn(facts, isOpen, wantsOwner || calls.some(isPlea)) };
}

/** Nothing follows a question of ours, or their yes might be meant for the persona. */
function asksFirst(calls: Call[]): boolean {
  return calls.some(({ skill, isSure }) => skill.confirm && !isSure);
}

function talkIn({ texts, owed, verdict, talkOnly }: Facts, isOpen: (id: number) => boolean, isPassedOn: boolean) {
  // "be honest" after "are you a bot?" belongs to that.
  const askedAt = texts.findIndex(({ asksIfBot }) => asksIfBot);
  const talking = texts.filter(({ hasTalk, isFiller }, at) => hasTalk && !(isFiller && askedAt >= 0 && at > askedAt));
  // Texts that the matcher failed on get another try, so the persona need not say that it can only talk.
  const earlier = owed.talk && {
    ...owed.talk,
    hints: owed.talk.hints.filter((hint) => owed.toMatch.length === 0 || hint !== "talk-only"),
  };
  return talkOf([...(earlier?.textIds ?? []), ...talking.map(({ id }) => id)].filter(isOpen), earlier, {
    "request-handled": talking.some(({ call }) => call && !call.isSure && !isPlea(call)),
    "told-its-a-bot": askedAt >= 0,
    "grave-news": talking.some(({ isGrave }) => isGrave),
    "passed-on": isPassedOn,
    low: verdict === "low",
    "talk-only": talkOnly,
  });
}

function talkOf(textIds: number[], earlier: Talk | undefined, holds: Partial<Record<Hint, boolean>>): Talk | undefined {
  const hints = (Object.keys(holds) as Hint[]).filter((hint) => holds[hint]);
  return textIds.length > 0
    ? { textIds: [...new Set(textIds)], hints: [...new Set([...(earlier?.hints ?? []), ...hints])] }
    : undefined;
}

/** The rest of a plan, once the matcher has said what was asked for in plain words. Its calls are those alone. */
export function planRequests(
  planned: Plan,
  matches: Matches,
  facts: { texts: Pick<TextFacts, "id" | "words" | "hasAttachment" | "isGrave">[]; canAffordNotice: boolean },
): Plan {
  const rest = { ...planned, calls: [], notices: [], endsAside: false, isInvited: false };
  const { talk } = planned;
  if (matches === "failed") return { ...rest, talk: talkOf(talk?.textIds ?? [], talk, { "talk-only": true }) };

  const calls = matches.filter((call) => !isDone(call, planned));
  if (calls.length === 0) return { ...rest, toMatch: [] };
  if (!facts.canAffordNotice)
    return {
      ...rest,
      outcome: { kind: "silent", reason: "budget" },
      calls: calls.filter(isAlwaysOn),
      toMatch: [],
      talk: undefined,
    };

  // What is passed on to the owner is news for the persona too, so only the other calls use words up.
  const requests = calls.filter((call) => !isPlea(call));
  const used = requests.flatMap(({ words }) => words ?? []).join(" ");
  const isLeft = (id: number): boolean => {
    const text = facts.texts.find((one) => one.id === id);
    return !text?.words || text.hasAttachment || text.isGrave || !used || hasTalkBeside(text.words, used);
  };
  const left = asksFirst(calls) ? [] : (talk?.textIds.filter(isLeft) ?? []);
  const holds = { "request-handled": requests.length > 0, "passed-on": calls.some(isPlea) };
  return { ...rest, calls, toMatch: [], talk: talkOf(left, talk, holds) };
}

/** Whether the matcher has only found again what a skill recognised, or what the owner has been told. */
function isDone(call: Call, { calls, talk }: Plan): boolean {
  const same = calls.filter(({ skill }) => skill === call.skill);
  if (same.length === 0) return isPlea(call) && Boolean(talk?.hints.includes("passed-on"));
  const wordsOf = ({ values, words }: Call): string => [words, ...Object.values(values)].join(" ");
  return !hasTalkBeside(Object.values(call.values).join(" "), same.map(wordsOf).join(" "));
}
