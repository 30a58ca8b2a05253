import { hashOf } from "../text/normalise.js";
import type { Message } from "./messages.js";
import type { Persona } from "./persona.js";
import { isAnswered, linesOf, roundsOf } from "./rounds.js";
import type { Session, View } from "./view.js";

/** Oldest first. */
export interface Split {
  train: Session[];
  valid: Session[];
  heldOut: Session[];
}

/** One real reply, with what led up to it. */
export interface PastExchange {
  /** When the owner replied. */
  at: number;
  session: number;
  chat: number;
  /** The session's messages since anything was left out of it, oldest first, ending with the friend's turn. */
  conversation: Message[];
  /** That turn, one bubble a line. */
  said: string;
  reply: string[];
  /** The ids of both turns' messages. */
  first: number;
  last: number;
}

const HELD_OUT = { share: 0.15, most: 1000 };
const VALID = { share: 0.05, most: 200 };

/** Holds out the latest sessions, and takes the validation ones from all over the rest. The same every time. */
export function splitSessions(view: View): Split {
  const sessions = view.sessions().filter(({ size }) => size > 0);
  const total = sessions.reduce((sum, { size }) => sum + size, 0);
  /** Always leaves one session to train on. */
  const take = (from: Session[], { share, most }: typeof VALID): Set<Session> =>
    new Set(takeExchanges(from.slice(0, -1), Math.min(total * share, most)));

  const heldOut = take(sessions.toReversed(), HELD_OUT);
  const shuffled = sessions
    .filter((one) => !heldOut.has(one))
    .sort((a, b) => hashOf(String(a.at)) - hashOf(String(b.at)));
  const valid = take(shuffled, VALID);
  return {
    train: sessions.filter((one) => !heldOut.has(one) && !valid.has(one)),
    valid: sessions.filter((one) => valid.has(one)),
    heldOut: sessions.filter((one) => heldOut.has(one)),
  };
}

/** The first sessions that together hold this many exchanges. */
export function takeExchanges(sessions: Session[], wanted: number): Session[] {
  const taken: Session[] = [];
  for (const session of sessions) {
    if (wanted <= 0) break;
    taken.push(session);
    wanted -= session.size;
  }
  return taken;
}

/** Every exchange of these sessions, in order. */
export function* exchangesOf(view: View, sessions: Iterable<Session>): Generator<PastExchange> {
  for (const session of sessions) yield* exchangesIn(view.read(session), session.id);
}

export function* exchangesIn(messages: Message[], session: number): Generator<PastExchange> {
  let before: Message[] = [];
  for (const round of roundsOf(messages)) {
    const [lines, [answer]] = [linesOf(round), round.me];
    if (!lines[0]?.follows) before = [];
    if (answer && isAnswered(round)) {
      const [said, reply] = [round.friend, round.me].map((side) => side.map(({ text }) => text)) as [
        string[],
        string[],
      ];
      const conversation = [...before, ...round.friend];
      yield {
        at: answer.at,
        session,
        chat: answer.chat,
        conversation,
        said: said.join("\n"),
        reply,
        first: Number(lines[0]?.id),
        last: Number(lines.at(-1)?.id),
      };
    }
    before = [...before, ...lines];
  }
}

/** The persona with these sessions, or other ranges of messages, left out of what it remembers and of its habits. */
export function withoutMessages(persona: Persona, ranges: Pick<Session, "first" | "last">[]): Persona {
  return { ...persona, voice: persona.voice?.without(ranges) };
}
