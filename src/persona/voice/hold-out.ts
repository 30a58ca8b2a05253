import type { Persona } from "../persona.js";
import type { Said } from "../prompt.js";
import type { Sitting, Voice } from "./voice.js";
import { hashOf } from "./words.js";

/** Sitting ids, oldest first. */
export interface Split {
  train: number[];
  valid: number[];
  heldOut: number[];
}

/** One real reply, with what led up to it. */
export interface PastExchange {
  /** When the owner replied. */
  at: number;
  sitting: number;
  chat: number;
  /** The sitting's turns since anything was left out of it, oldest first, ending with what the friend has just said. */
  conversation: (Said & { at: number })[];
  reply: string[];
}

const HELD_OUT = { share: 0.15, most: 1000 };
const VALID = { share: 0.05, most: 200 };

/** Holds out the latest sittings, and takes the validation ones from all over the rest. The same every time. */
export function splitSittings(voice: Voice): Split {
  const sittings = voice.sittings();
  const total = sittings.reduce((sum, { size }) => sum + size, 0);
  const take = (from: Sitting[], { share, most }: typeof VALID, leave: number): Set<number> => {
    const taken = new Set<number>();
    let wanted = Math.min(total * share, most);
    for (const { id, size } of from.slice(0, Math.max(0, from.length - leave))) {
      if (wanted <= 0) break;
      taken.add(id);
      wanted -= size;
    }
    return taken;
  };

  const heldOut = take(sittings.toReversed(), HELD_OUT, 1);
  const shuffled = sittings
    .filter(({ id }) => !heldOut.has(id))
    .map((sitting) => ({ ...sitting, lot: hashOf(String(sitting.at)) }))
    .sort((a, b) => a.lot - b.lot);
  const valid = take(shuffled, VALID, 1);
  const ids = sittings.map(({ id }) => id);
  return {
    train: ids.filter((id) => !heldOut.has(id) && !valid.has(id)),
    valid: ids.filter((id) => valid.has(id)),
    heldOut: ids.filter((id) => heldOut.has(id)),
  };
}

/** Every exchange of these sittings, in order. */
export function* exchangesOf(voice: Voice, sittings: Iterable<number>): Generator<PastExchange> {
  const chats = new Map(voice.sittings().map(({ id, chat }) => [id, chat]));
  for (const sitting of sittings) {
    let before: PastExchange["conversation"] = [];
    for (const { began, at, friend, me, follows } of voice.rowsOf(sitting)) {
      const conversation: typeof before = [...(follows ? before : []), { by: "friend", text: friend, at: began }];
      yield { at, sitting, chat: chats.get(sitting) ?? -1, conversation, reply: me.split("\n") };
      before = [...conversation, { by: "me", text: me, at }];
    }
  }
}

/** The persona with these sittings left out of its examples and habits. */
export function withoutSittings(persona: Persona, sittings: Iterable<number>): Persona {
  return { ...persona, voice: persona.voice?.without(sittings) };
}

/** The persona as if nothing had been imported: its profile alone. */
export function withoutVoice(persona: Persona): Persona {
  return { ...persona, voice: undefined };
}
