import { UserError } from "../../errors.js";
import { exchangesOf, type PastExchange, splitSessions, takeExchanges } from "../../voice/hold-out.js";
import type { Session } from "../../voice/view.js";
import type { Voice } from "../../voice/voice.js";
import { sample, seededRandom } from "./random.js";
import type { Reply } from "./reply.js";

/** With fewer replies than this on either side, a score is mostly chance. */
export const FEWEST_REPLIES = 10;
/** With fewer than this it is rough. */
const ENOUGH_REPLIES = 40;
/** The ceiling and the floor come from this many of the latest replies, since a manner drifts over the years. */
const POOL = 1000;

/** The real text that a run is measured with. */
export interface Material {
  heldOutSessions: Session[];
  /** The held-out exchanges that the persona is to answer. */
  questions: PastExchange[];
  /** All of the owner's held-out replies: what everything is scored against. */
  real: Reply[];
  /** The owner's replies before those, for the ceiling. */
  earlier: Reply[];
  /** Other people's replies, for the floor. */
  others: Reply[];
  floorFrom: "against" | "friends";
  warnings: string[];
}

export function gatherMaterial(voice: Voice, replies: number, stranger?: Reply[]): Material {
  const view = voice.seenBy({ exit: "review" });
  const { heldOut } = splitSessions(view);
  const exchanges = [...exchangesOf(view, heldOut)];
  const earlier = latestExchanges(voice, heldOut);
  if (Math.min(exchanges.length, earlier.length) < FEWEST_REPLIES) {
    throw new UserError(
      `The voice is too small to measure: its latest conversations hold ${exchanges.length} of your replies and the ` +
        `earlier ones ${earlier.length}, and each needs ${FEWEST_REPLIES}. Add more chats with \`understudy import\`.`,
    );
  }

  const questions = sample(exchanges, replies, seededRandom());
  const others = stranger ?? earlier.map(friendsTurn);
  const warnings = [];
  if (exchanges.length < ENOUGH_REPLIES) {
    warnings.push(`Only ${exchanges.length} of your replies are held out, so the scores are rough. Import more chats.`);
  } else if (questions.length < ENOUGH_REPLIES) {
    warnings.push(`A score from ${questions.length} replies is rough. Raise --replies to ${ENOUGH_REPLIES} or more.`);
  }
  if (stranger && stranger.length < ENOUGH_REPLIES) {
    warnings.push(`The --against archive has only ${stranger.length} usable replies, so the floor is rough.`);
  }
  return {
    heldOutSessions: heldOut,
    questions,
    real: exchanges.map(ownersTurn),
    earlier: earlier.map(ownersTurn),
    others,
    floorFrom: stranger ? "against" : "friends",
    warnings,
  };
}

/** The exchanges of the latest sessions that together fill the pool. */
export function latestExchanges(voice: Voice, except: Session[] = []): PastExchange[] {
  const view = voice.seenBy({ exit: "review" });
  const sessions = view.sessions().filter((session) => !except.includes(session));
  return [...exchangesOf(view, takeExchanges(sessions.reverse(), POOL).reverse())];
}

export function ownersTurn({ reply, said, session }: PastExchange): Reply {
  return { bubbles: reply, friend: said, session };
}

export function friendsTurn({ conversation, said, session }: PastExchange): Reply {
  return { bubbles: said.split("\n"), friend: conversation.findLast(({ by }) => by === "me")?.text ?? "", session };
}
