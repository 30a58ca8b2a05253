import { hashOf } from "../text/normalise.js";
import type { Persona } from "./persona.js";
import type { Said } from "./profile.js";
import type { Session, Voice } from "./voice.js";

/** Session ids, oldest first. */
export interface Split {
  train: number[];
  valid: number[];
  heldOut: number[];
}

/** One real reply, with what led up to it. */
export interface PastExchange {
  /** When the owner replied. */
  at: number;
  session: number;
  chat: number;
  /** The session's turns since anything was left out of it, oldest first, ending with what the friend has just said. */
  conversation: (Said & { at: number })[];
  reply: string[];
}

const HELD_OUT = { share: 0.15, most: 1000 };
const VALID = { share: 0.05, most: 200 };

/** Holds out the latest sessions, and takes the validation ones from all over the rest. The same every time. */
export function splitSessions(voice: Voice): Split {
  const sessions = voice.sessions();
  const total = sessions.reduce((sum, { size }) => sum + size, 0);
  /** Always leaves one session to train on. */
  const take = (from: Session[], { share, most }: typeof VALID): Set<number> =>
    new Set(takeExchanges(from.slice(0, -1), Math.min(total * share, most)));

  const heldOut = take(sessions.toReversed(), HELD_OUT);
  const shuffled = sessions
    .filter(({ id }) => !heldOut.has(id))
    .sort((a, b) => hashOf(String(a.at)) - hashOf(String(b.at)));
  const valid = take(shuffled, VALID);
  const ids = sessions.map(({ id }) => id);
  return {
    train: ids.filter((id) => !heldOut.has(id) && !valid.has(id)),
    valid: ids.filter((id) => valid.has(id)),
    heldOut: ids.filter((id) => heldOut.has(id)),
  };
}

/** The ids of the first sessions that together hold this many exchanges. */
export function takeExchanges(sessions: Session[], wanted: number): number[] {
  const taken: number[] = [];
  for (const { id, size } of sessions) {
    if (wanted <= 0) break;
    taken.push(id);
    wanted -= size;
  }
  return taken;
}

/** Every exchange of these sessions, in order. */
export function* exchangesOf(voice: Voice, sessions: Iterable<number>): Generator<PastExchange> {
  const chats = new Map(voice.sessions().map(({ id, chat }) => [id, chat]));
  for (const session of sessions) {
    let before: PastExchange["conversation"] = [];
    for (const { began, at, friend, me, follows } of voice.rowsOf(session)) {
      const conversation: typeof before = [...(follows ? before : []), { by: "friend", text: friend, at: began }];
      yield { at, session, chat: chats.get(session) ?? -1, conversation, reply: me.split("\n") };
      before = [...conversation, { by: "me", text: me, at }];
    }
  }
}

/** The persona with these sessions left out of its examples and habits. */
export function withoutSessions(persona: Persona, sessions: Iterable<number>): Persona {
  return { ...persona, voice: persona.voice?.without(sessions) };
}

/** The persona as if nothing had been imported: its profile alone. */
export function withoutVoice(persona: Persona): Persona {
  return { ...persona, voice: undefined };
}
