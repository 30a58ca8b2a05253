// Takes the secrets out of a chat, and notes the sensitive subjects that each message's words touch.
import { DAY } from "../../../clock.js";
import { unpunctuated } from "../../../text/phrases.js";
import type { ChatLine, StoredMessage } from "../../file.js";
import { linesOf, type Round, roundsOf, SESSION_GAP, textOf } from "../../rounds.js";
import { type Touched, together, touchedBy, UNTOUCHED } from "../../topics.js";
import { cueIn } from "./cues.js";
import { hasMadeUpWord } from "./made-up-words.js";
import { givesAddress, hasEmail, hasLink, hasSecret } from "./secrets.js";

/** Why a message is never stored, in the words of the import's report. */
export const LEFT_OUT = {
  secret: "with a number, address, email, password or code",
  nearSecret: "where a password, code or address was being given",
  link: "that were only a link",
  long: "too long to be texting",
  person: "with or about a person you excluded",
  word: "in an exchange with a word you excluded",
  date: "on dates you excluded",
  erased: "that you erased as sensitive",
} as const;
export type Reason = keyof typeof LEFT_OUT;

export interface ScreenedMessage extends StoredMessage {
  leftOut?: Reason;
}

/** "what's the password?", "one sec", "ok", "bluebird". */
const WAIT_FOR_SECRET = 2;
/** Straight after a secret, these mean that it is being corrected, or that more of it is coming. */
const MORE_OF_IT =
  /\d|\b(?:try|wrong|(?:didn|doesn|won|no)['’]?t work|capitals?|caps|(?:lower|upper) ?case|spel[lt]|spaces?|typo|expir|which (?:town|city|floor))/i;
const MOST_FOLLOW_UPS = 2;
/** In bubbles: how far a secret may lie from the words that give it away. The rest of a long run is kept. */
const NEAR = 4;
/** In characters: a bubble that is short enough to be more of a secret, and a round that shows that none is coming. */
const [SHORT, MOVED_ON] = [100, 400];
const LONGEST_MESSAGE = 4000;

/** One chat's messages, in order. Those that must not be stored say why, and the others have lost their links. */
export function screenChat(lines: ChatLine[]): ScreenedMessage[] {
  const messages: ScreenedMessage[] = lines.map(({ at, by, text, reaction }) => ({
    at,
    by,
    text,
    reaction,
    follows: true,
    topics: UNTOUCHED.topics,
    hints: UNTOUCHED.hints,
  }));
  let [secretAhead, followUps] = [0, 0];
  let before: ScreenedMessage[] = [];

  for (const round of roundsOf(messages)) {
    // A question can be answered the next morning.
    if (round.silence > DAY) secretAhead = 0;
    const all = linesOf(round);
    const text = textOf(all);
    const words = unpunctuated(text);
    noteTopics(all, touchedBy(text, words));
    const cue = cueIn(text, words);
    const mayFollowUp = followUps > 0 && round.silence <= SESSION_GAP;
    const isFollowUp = mayFollowUp && all.some((one) => isShort(one) && MORE_OF_IT.test(one.text));
    if (hasLink(text)) all.forEach(cutLinks);
    const rest = textOf(all.filter(({ leftOut }) => !leftOut));
    const showsSecret = hasEmail(text) || hasSecret(rest) || givesAddress(rest);

    const reason = showsSecret ? "secret" : "nearSecret";
    if (cue)
      leaveOut([...around(all, (some) => Boolean(cueIn(some, unpunctuated(some)))), ...openingOf(round.me)], reason);
    if (secretAhead > 0) leaveOut([round.friend, round.me].flatMap(openingOf), reason);
    if (isFollowUp || cue || secretAhead > 0)
      leaveOut(
        all.filter((one) => isShort(one) && (isFollowUp || isBare(one))),
        reason,
      );
    if (showsSecret || hasMadeUpWord(rest)) leaveOut(holdersOfSecret(round), "secret");
    if (text.length > LONGEST_MESSAGE)
      leaveOut(
        all.filter((one) => one.text.length > LONGEST_MESSAGE),
        "long",
      );
    if (cue === "pointsBack" && round.silence <= SESSION_GAP) leaveOut(before.slice(-2 * NEAR), "nearSecret");

    // Once the secret itself has been seen, the talk moves on.
    const isGiven = showsSecret || /\b(?:password|pw|passcode|code|pin) ?(?:is|['’]s|:|=) ?\S{5,}$/im.test(text);
    secretAhead = cue && !isGiven ? WAIT_FOR_SECRET : text.length > MOVED_ON ? 0 : secretAhead - 1;
    followUps = cue || showsSecret ? MOST_FOLLOW_UPS : isFollowUp ? followUps - 1 : 0;
    before = all;
  }
  return messages;
}

/** Drops those that are left out. The next message then does not `follow`, and inherits their subjects. */
export function withoutLeftOut<Message extends ScreenedMessage>(messages: Message[]): Message[] {
  let gone: Message[] = [];
  const kept: Message[] = [];
  for (const message of messages) {
    if (message.leftOut) {
      gone.push(message);
      continue;
    }
    const lost = gone.filter(({ at, leftOut }) => leftOut !== "erased" && message.at - at <= DAY);
    kept.push(gone.length > 0 ? { ...message, follows: false, ...together([message, ...lost]) } : message);
    if (gone.length > 0) gone = [];
  }
  return kept;
}

/** A phrase that runs across two bubbles marks both. */
function noteTopics(messages: ScreenedMessage[], inRound: Touched): void {
  if (inRound === UNTOUCHED) return;
  for (const message of messages) Object.assign(message, touchedBy(message.text));
  if (inRound.topics.length === 0 || messages.some(({ topics }) => topics.length > 0)) return;
  for (const [at, message] of messages.entries()) {
    const next = messages[at + 1];
    const topics = next?.by === message.by ? touchedBy(textOf([message, next])).topics : [];
    if (next && topics.length > 0) message.topics = next.topics = topics;
  }
}

/** A link can open a private album, or an account. */
function cutLinks(message: ScreenedMessage): void {
  if (!hasLink(message.text)) return;
  const rest = message.text
    .split(" ")
    .filter((word) => !hasLink(word))
    .join(" ");
  if (hasEmail(message.text)) message.leftOut = "secret";
  else if (/\p{L}{2}/u.test(rest) && !hasLink(rest)) message.text = rest;
  else message.leftOut = "link";
}

const isShort = ({ text }: ScreenedMessage): boolean => text.length <= SHORT;
/** Handed over with no sentence around it. */
const isBare = ({ text }: ScreenedMessage): boolean => text.split(" ").length <= 3;
const openingOf = (turn: ScreenedMessage[]): ScreenedMessage[] => turn.slice(0, NEAR);

/** With the bubbles beside them, since an address or a card's details come in several. */
function holdersOfSecret(round: Round<ScreenedMessage>): ScreenedMessage[] {
  const holds = (text: string): boolean =>
    hasEmail(text) || hasSecret(text) || givesAddress(text) || hasMadeUpWord(text);
  const holdersIn = (some: ScreenedMessage[]): ScreenedMessage[] =>
    around(
      some.filter(({ leftOut }) => leftOut !== "link"),
      holds,
    );
  const onOneSide = [round.friend, round.me].flatMap(holdersIn);
  return onOneSide.length > 0 ? onOneSide : holdersIn(linesOf(round));
}

/** Each shortest run of bubbles that passes a test, and those near it. */
function around(messages: ScreenedMessage[], test: (text: string) => boolean): ScreenedMessage[] {
  const found = new Set<ScreenedMessage>();
  for (let [last, after] = [0, 0]; last < messages.length; last++) {
    for (let first = last; first >= Math.max(after, last - 2 * NEAR + 1); first--) {
      if (!test(textOf(messages.slice(first, last + 1)))) continue;
      for (const message of messages.slice(Math.max(0, first - NEAR + 1), last + NEAR)) found.add(message);
      after = last + 1;
    }
  }
  return [...found];
}

function leaveOut(messages: ScreenedMessage[], reason: Reason): void {
  for (const message of messages) message.leftOut ??= reason;
}
