import { DAY } from "../../../clock.js";
import { unpunctuated } from "../../../text/phrases.js";
import { AROUND_PRIVATE, type Topic, topicsOf } from "../../topics.js";
import { type Round, SESSION_GAP } from "../rounds.js";
import { cueIn } from "./cues.js";
import { hasMadeUpWord } from "./made-up-words.js";
import { givesAddress, hasEmail, hasLink, hasSecret } from "./secrets.js";
import { namesStranger } from "./strangers.js";

/** Why an exchange is left out, in the words of the import's report. */
export const LEFT_OUT = {
  health: "about health",
  sex: "about sex",
  dating: "about dating",
  money: "about money",
  affairs: "about other people's private affairs",
  nearPrivate: "just before or after a private subject",
  secret: "with a number, address, email, password or code",
  nearSecret: "where a password, code, address or name was being given",
  link: "where one side was only a link",
  long: "too long to be texting",
  name: "naming somebody",
  person: "with a person you excluded",
  word: "with a word you excluded",
  date: "on dates you excluded",
} as const;
export type Reason = keyof typeof LEFT_OUT;

export interface ScreenedRound extends Round {
  leftOut?: Reason;
  /** It is on a private subject or beside one, whatever other reason it has for being left out. */
  isPrivate?: boolean;
}

/** Two private rounds this close in one session have only the same subject between them. */
const SAME_SUBJECT = 8;
/** "what's the password?", "one sec", "ok", "bluebird". */
const WAIT_FOR_SECRET = 2;
/** Straight after a secret, these mean that it is being corrected, or that more of it is coming. */
const MORE_OF_IT =
  /\d|\b(?:try|wrong|(?:didn|doesn|won|no)['’]?t work|capitals?|caps|(?:lower|upper) ?case|spel[lt]|spaces?|typo|expir|which (?:town|city|floor))/i;
const MOST_FOLLOW_UPS = 2;
const LONGEST_ROUND = 4000;

/** Marks the rounds that must not be kept, and takes the bubbles with links out of the others. */
export function* screenRounds(rounds: Iterable<Round>, keptTopics: readonly Topic[]): Generator<ScreenedRound> {
  // The latest rounds of this session, held back while what comes next could still taint them.
  let held: ScreenedRound[] = [];
  let [privateAhead, secretAhead, sincePrivate] = [0, 0, Number.POSITIVE_INFINITY];
  let followUps = 0;

  for (const round of rounds as Iterable<ScreenedRound>) {
    if (round.silence > SESSION_GAP) {
      yield* held;
      held = [];
    }
    // A question can be answered the next morning.
    if (round.silence > DAY) [privateAhead, secretAhead, sincePrivate] = [0, 0, Number.POSITIVE_INFINITY];

    const text = [...round.friend, ...round.me].join("\n");
    const words = unpunctuated(text);
    const topic = topicsOf(text, words).find((found) => !keptTopics.includes(found));
    const cue = cueIn(text, words);
    const isFollowUp = followUps > 0 && round.silence <= SESSION_GAP && MORE_OF_IT.test(text);
    const lostASide = dropLinks(round, text);
    const rest = [...round.friend, ...round.me].join("\n");
    const showsSecret = hasEmail(text) || hasSecret(rest) || givesAddress(rest);

    if (topic) round.leftOut = topic;
    else if (showsSecret || hasMadeUpWord(rest)) round.leftOut = "secret";
    else if (cue || isFollowUp || secretAhead > 0) round.leftOut = "nearSecret";
    else if (lostASide) round.leftOut = "link";
    else if (text.length > LONGEST_ROUND) round.leftOut = "long";
    else if (namesStranger(round)) round.leftOut = "name";

    sincePrivate++;
    if (topic || privateAhead-- > 0) taint(round);
    if (topic) {
      held.slice(sincePrivate <= SAME_SUBJECT ? -sincePrivate : -AROUND_PRIVATE.before).forEach(taint);
      [privateAhead, sincePrivate] = [AROUND_PRIVATE.after, 0];
    }

    const before = held.at(-1);
    if (before && cue === "pointsBack") before.leftOut ??= "nearSecret";
    // Once the secret itself has been seen, the talk moves on.
    const isGiven = showsSecret || /\b(?:password|pw|passcode|code|pin) ?(?:is|['’]s|:|=) ?\S{5,}$/im.test(text);
    secretAhead = cue && !isGiven ? WAIT_FOR_SECRET : secretAhead - 1;
    followUps = cue || showsSecret ? MOST_FOLLOW_UPS : isFollowUp ? followUps - 1 : 0;

    if (held.push(round) > SAME_SUBJECT) yield held.shift() as ScreenedRound;
  }
  yield* held;
}

function taint(round: ScreenedRound): void {
  round.isPrivate = true;
  round.leftOut ??= "nearPrivate";
}

/** True if that leaves one side with nothing. The side stays as it was then, so the round still counts as an exchange. */
function dropLinks(round: Round, text: string): boolean {
  if (!hasLink(text)) return false;
  const [friend, me] = [round.friend, round.me].map((side) => side.filter((bubble) => !hasLink(bubble)));
  if (!friend?.length || !me?.length) return true;
  Object.assign(round, { friend, me });
  return false;
}
