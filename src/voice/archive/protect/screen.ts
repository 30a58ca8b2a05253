// Takes the secrets out of a chat, and notes the sensitive subjects that each message's words touch.
import { DAY } from "../../../clock.js";
import { unpunctuated } from "../../../text/phrases.js";
import { type ChatLine, NO_TOPICS, type StoredMessage } from "../../file.js";
import { linesOf, type Round, roundsOf, SESSION_GAP, textOf } from "../../rounds.js";
import { type Topic, topicsOf } from "../../topics.js";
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
const LONGEST_MESSAGE = 4000;

/** One chat's messages, in order. Those that must not be stored say why, and the others have lost their links. */
export function screenChat(lines: ChatLine[]): ScreenedMessage[] {
  const messages: ScreenedMessage[] = lines.map(({ at, by, text }) => ({
    at,
    by,
    text,
    follows: true,
    topics: NO_TOPICS,
  }));
  let [secretAhead, followUps] = [0, 0];
  let before: ScreenedMessage[] = [];

  for (const round of roundsOf(messages)) {
    // A question can be answered the next morning.
    if (round.silence > DAY) secretAhead = 0;
    const all = linesOf(round);
    const text = textOf(all);
    const words = unpunctuated(text);
    noteTopics(all, topicsOf(text, words));
    const cue = cueIn(text, words);
    const isFollowUp = followUps > 0 && round.silence <= SESSION_GAP && MORE_OF_IT.test(text);
    if (hasLink(text)) all.forEach(cutLinks);
    const rest = textOf(all.filter(({ leftOut }) => !leftOut));
    const showsSecret = hasEmail(text) || hasSecret(rest) || givesAddress(rest);

    if (cue || isFollowUp || secretAhead > 0) leaveOut(all, showsSecret ? "secret" : "nearSecret");
    else if (showsSecret || hasMadeUpWord(rest)) leaveOut(sidesWithSecret(round), "secret");
    if (text.length > LONGEST_MESSAGE)
      leaveOut(
        all.filter((one) => one.text.length > LONGEST_MESSAGE),
        "long",
      );
    if (cue === "pointsBack" && round.silence <= SESSION_GAP) leaveOut(before, "nearSecret");

    // Once the secret itself has been seen, the talk moves on.
    const isGiven = showsSecret || /\b(?:password|pw|passcode|code|pin) ?(?:is|['’]s|:|=) ?\S{5,}$/im.test(text);
    secretAhead = cue && !isGiven ? WAIT_FOR_SECRET : secretAhead - 1;
    followUps = cue || showsSecret ? MOST_FOLLOW_UPS : isFollowUp ? followUps - 1 : 0;
    before = all;
  }
  return messages;
}

/** Closes the holes: the next message does not `follow`, and takes on the subjects of those before it that went. */
export function withoutLeftOut<Message extends ScreenedMessage>(messages: Message[]): Message[] {
  let gone: Message[] = [];
  const kept: Message[] = [];
  for (const message of messages) {
    if (message.leftOut) {
      gone.push(message);
      continue;
    }
    const lost = gone.filter(({ at, leftOut }) => leftOut !== "erased" && message.at - at <= DAY);
    const topics = lost.length > 0 ? [...new Set([message, ...lost].flatMap((one) => one.topics))] : message.topics;
    kept.push(gone.length > 0 ? { ...message, follows: false, topics } : message);
    if (gone.length > 0) gone = [];
  }
  return kept;
}

/** A phrase that runs across bubbles marks them all. */
function noteTopics(messages: ScreenedMessage[], inRound: Topic[]): void {
  if (inRound.length === 0) return;
  for (const message of messages) message.topics = [...new Set(topicsOf(message.text))];
  if (messages.every(({ topics }) => topics.length === 0))
    for (const message of messages) message.topics = [...new Set(inRound)];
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

/** The whole of a turn, since an address or a card's details come in several bubbles. */
function sidesWithSecret(round: Round<ScreenedMessage>): ScreenedMessage[] {
  const sides = [round.friend, round.me].filter((side) => {
    const text = textOf(side.filter(({ leftOut }) => leftOut !== "link"));
    return hasEmail(text) || hasSecret(text) || givesAddress(text) || hasMadeUpWord(text);
  });
  return sides.length > 0 ? sides.flat() : linesOf(round);
}

function leaveOut(messages: ScreenedMessage[], reason: Reason): void {
  for (const message of messages) message.leftOut ??= reason;
}
