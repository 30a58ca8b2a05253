// Telling another program from a person.

import type { Policy } from "../channels/channel.js";
import { MINUTE, SECOND } from "../clock.js";
import type { Queries } from "../store/store.js";
import type { Friend, Text } from "../store/tables.js";

/** Nobody types this much, this fast, turn after turn. */
const MACHINE = { characters: 60, charactersASecond: 8, repeatsWithin: 30 * SECOND };

/** The friend's streak of turns that look like a program's, counting the one that these texts are. */
export async function machineStreak(store: Queries, friend: Friend, texts: Text[], policy: Policy): Promise<number> {
  if (!texts[0]) return 0;
  const [ours] = await store.outbox.latest(friend.id, 1);
  const waited = texts[0].receivedAt - (ours?.createdAt ?? 0);
  // In a group, one member who answers every reply while nobody else speaks is most likely another stand-in.
  if (friend.isGroup && !policy.marksPrograms && waited < 2 * MINUTE) {
    const isAlone = (await store.inbox.before(texts[0]))?.speaker === texts[0].speaker;
    if (isAlone) return friend.machineStreak + 1;
  }
  if (waited < 0 || waited > MINUTE) return 0;

  const length = texts.reduce((sum, { text }) => sum + text.length, 0);
  if (length >= MACHINE.characters && length > (waited / SECOND) * MACHINE.charactersASecond)
    return friend.machineStreak + 1;
  const before = await store.inbox.before(texts[0]);
  return before?.text === texts[0].text && before.text && waited < MACHINE.repeatsWithin ? friend.machineStreak + 1 : 0;
}
