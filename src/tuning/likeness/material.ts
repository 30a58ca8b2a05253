import { UserError } from "../../errors.js";
import { exchangesOf, type PastExchange, splitSessions } from "../../voice/hold-out.js";
import type { Voice } from "../../voice/voice.js";
import { sample, seededRandom } from "./random.js";
import type { Reply } from "./reply.js";

/** With fewer replies than this on either side, a score is mostly chance. */
export const FEWEST_REPLIES = 10;
/** With fewer than this it is rough. */
const ENOUGH_REPLIES = 40;
/** The ceiling and the floor come from this many of the latest replies, since a manner drifts over the years. */
const POOL = 1000;
/** The most that is held out, so that the persona is left with a past to go by. */
const MOST_HELD_OUT = 2 / 3;
/** Questions are drawn in runs of this many, whose prompts start alike. */
const RUN = 5;

/** The real text that a run is measured with. */
export interface Material {
  /** The held-out exchanges that the persona is to answer, conversation by conversation. None is sensitive. */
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

export interface Wanted {
  replies: number;
  /** A model that is to be scored has been trained on this voice, so only what `dataset` holds out will do. */
  isTrained?: boolean;
  stranger?: Reply[];
}

export function gatherMaterial(voice: Voice, { replies, isTrained, stranger }: Wanted): Material {
  const view = voice.seenBy({ exit: "review" });
  const { heldOut } = splitSessions(view);
  const untrained = [...exchangesOf(view, heldOut)];
  const latest = latestExchanges(voice, POOL + Math.max(replies, untrained.length));
  const most = Math.floor(MOST_HELD_OUT * latest.length);
  const count = Math.min(most, Math.max(replies, ENOUGH_REPLIES, untrained.length));
  const exchanges = isTrained ? untrained : latest.slice(latest.length - count);
  const ids = new Set(exchanges.map(({ first }) => first));
  const earlier = latest.filter(({ first }) => !ids.has(first)).slice(-POOL);
  if (Math.min(exchanges.length, earlier.length) < FEWEST_REPLIES) {
    throw new UserError(
      `The voice is too small to measure: its latest conversations hold ${exchanges.length} of your replies and the ` +
        `earlier ones ${earlier.length}, and each needs ${FEWEST_REPLIES}. Add more chats with \`understudy import\`.`,
    );
  }

  const questions = drawInRuns(exchanges, replies);
  const others = stranger ?? earlier.map(friendsTurn);
  const warnings = [];
  if (exchanges.length < ENOUGH_REPLIES) {
    warnings.push(`Only ${exchanges.length} of your replies are held out, so the scores are rough. Import more chats.`);
  } else if (questions.length < ENOUGH_REPLIES) {
    warnings.push(`A score from ${questions.length} replies is rough. Raise --replies to ${ENOUGH_REPLIES} or more.`);
  }
  if (isTrained && exchanges.length < Math.min(replies, most))
    warnings.push(
      `A tuned model is scored only on the ${exchanges.length} replies that were kept out of its training.`,
    );
  if (stranger && stranger.length < ENOUGH_REPLIES) {
    warnings.push(`The --against archive has only ${stranger.length} usable replies, so the floor is rough.`);
  }
  return {
    questions,
    real: exchanges.map(ownersTurn),
    earlier: earlier.map(ownersTurn),
    others,
    floorFrom: stranger ? "against" : "friends",
    warnings,
  };
}

/** In their own order. */
function drawInRuns(exchanges: PastExchange[], count: number): PastExchange[] {
  const runs = Array.from({ length: Math.ceil(exchanges.length / RUN) }, (_, run) =>
    exchanges.slice(run * RUN, (run + 1) * RUN),
  );
  const drawn = new Set(sample(runs, runs.length, seededRandom()).flat().slice(0, count));
  return exchanges.filter((exchange) => drawn.has(exchange));
}

/** The exchanges that are not sensitive, of the latest sessions that together have this many. Oldest first. */
export function latestExchanges(voice: Voice, count = POOL): PastExchange[] {
  const view = voice.seenBy({ exit: "review" });
  const newestFirst: PastExchange[] = [];
  for (const session of view.sessions().toReversed()) {
    if (newestFirst.length >= count) break;
    if (session.size > 0) newestFirst.push(...[...exchangesOf(view, [session])].reverse());
  }
  return newestFirst.reverse();
}

export function ownersTurn({ reply, said, session }: PastExchange): Reply {
  return { bubbles: reply, friend: said, session };
}

export function friendsTurn({ conversation, said, session }: PastExchange): Reply {
  return { bubbles: said.split("\n"), friend: conversation.findLast(({ by }) => by === "me")?.text ?? "", session };
}
