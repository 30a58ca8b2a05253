// The remember job, one for each friend: draws lasting facts and open threads from their latest turns, after the reply.

import { z } from "zod";
import { DAY, localTime } from "../src/clock.js";
import { askUtility } from "../src/delivery/ask-utility.js";
import { addDays } from "../src/life/day.js";
import { readHistory } from "../src/reply/history.js";
import type { Uses } from "../src/service.js";
import type { Queries } from "../src/store/store.js";
import type { Memory } from "../src/store/tables.js";
import { cut } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine, subjectWords } from "../src/text/subjects.js";
import type { Worker } from "./runner.js";

const MAX_MEMORIES = 40;
const MEMORY_LENGTH = 200;
const MAX_TURNS = 20;
const THREAD_LASTS_DAYS = 21;

const shape = z.object({
  remove: z.array(z.number()),
  add: z.array(z.object({ kind: z.enum(["fact", "thread"]), text: z.string(), askOn: z.string().nullable() })),
});

export const remember: Worker = {
  async run(service, job) {
    const { store } = service;
    const friend = await store.friends.byId(Number(job.key));
    const turns = await store.turns.history(friend.id, { after: friend.rememberedTurnId }, MAX_TURNS);
    const turnId = turns.at(-1)?.id;
    const { conversation } = await readHistory(service, friend.id, turns);
    if (!turnId || !conversation.some(({ by, text }) => by === "friend" && subjectWords(text).size > 1))
      return undefined;

    // The model sees positions in this friend's list and never ids, so it cannot name another friend's note.
    const memories = await store.memories.of(friend.id);
    const material = fillPrompt("remember-texts", {
      date: localTime(service.clock(), service.persona().profile.timezone).toFormat("cccc yyyy-MM-dd"),
      notes: memories.map(({ text }, index) => ({ number: index + 1, text })),
      texts: conversation.map(({ by, text }) => ({ isFriend: by === "friend", text: cut(oneLine(text), 600) })),
    });
    const question = { name: "memory", shape, instructions: fillPrompt("remember"), material, maxTokens: 500 };
    const charge = { kind: "memory", friendId: friend.id, turnId } as const;
    const changes = await askUtility(service, charge, { ...question, canWait: true }, job.signal);
    if (!changes) return undefined;

    await job.commit(async (tx) => {
      const { rememberedTurnId } = await tx.friends.lock(friend.id);
      // They may have been forgotten while the model was reading.
      if ((await tx.turns.byIds([turnId])).length === 0) return;
      const outdated = changes.remove.map((number) => memories[number - 1]?.id);
      const removable = (await learned(tx, friend.id)).map(({ id }) => id).filter((id) => outdated.includes(id));
      await tx.memories.remove(friend.id, removable);
      await keep(service, tx, { friendId: friend.id, turnId }, changes.add);
      await tx.friends.update(friend.id, { rememberedTurnId: Math.max(rememberedTurnId, turnId) });
    });
    return undefined;
  },
};

/** The memories that the model drew from turns. Those that the owner typed are never removed here. */
async function learned(tx: Queries, friendId: number): Promise<Memory[]> {
  return (await tx.memories.of(friendId)).filter(({ turnId }) => turnId !== null);
}

async function keep(
  service: Uses<"clock" | "today">,
  tx: Queries,
  from: { friendId: number; turnId: number },
  notes: z.infer<typeof shape>["add"],
): Promise<void> {
  const now = service.clock();
  const known = new Set((await tx.memories.of(from.friendId)).map(({ text }) => text));
  for (const note of notes.slice(0, MAX_MEMORIES)) {
    const text = cut(oneLine(note.text), MEMORY_LENGTH);
    const askOn = note.kind === "thread" ? (z.iso.date().safeParse(note.askOn).data ?? null) : null;
    if (text && !known.has(text)) await tx.memories.add({ ...from, kind: note.kind, text, askOn, createdAt: now });
    known.add(text);
  }
  const isOver = ({ kind, askOn, createdAt }: Memory): boolean =>
    kind === "thread" &&
    (askOn ? askOn < addDays(service.today(), -THREAD_LASTS_DAYS) : createdAt < now - THREAD_LASTS_DAYS * DAY);
  const all = await learned(tx, from.friendId);
  const kept = all.filter((memory) => !isOver(memory)).slice(-MAX_MEMORIES);
  const dropped = all.filter((memory) => !kept.includes(memory)).map(({ id }) => id);
  await tx.memories.remove(from.friendId, dropped);
}
