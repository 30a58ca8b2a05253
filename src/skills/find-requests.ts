// A friend's requests in plain words. The matcher is asked only if the text may hold one.
import { ownWords } from "../delivery/inbox/contents.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { describeError } from "../errors.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Queries } from "../store/store.js";
import type { Friend, Turn } from "../store/tables.js";
import { cut } from "../text/cut.js";
import type { SkillCall } from "./api/registry.js";
import type { Skill } from "./api/skill.js";
import { matchSkills } from "./match.js";
import { asksForNothing, namesSkill } from "./plain-talk.js";

const LINES_FOR_MATCHING = 4;

/** "failed" if there may be requests that could not be looked for. */
export type Matches = SkillCall<Skill>[] | "failed";

type Parts = Uses<"store" | "skills" | "budget" | "models" | "localModels" | "modelProfile" | "encoder" | "log">;

/** With no matcher, as in a group, the persona must know that it can only talk. A tuned model is told only when a skill is named. */
export function isTalkOnly({ models, modelProfile, skills }: Parts, friend: Friend, words: string): boolean {
  if (models.utility && !friend.isGroup) return false;
  return modelProfile().followsNotes || namesSkill(words, skills.list());
}

/** Waits for as long as the utility model may take. Never throws. */
export async function findRequests(
  service: Parts,
  { turn, to: { friend }, texts }: { turn: Turn; to: Recipient; texts: TextWithAttachments[] },
  signal: AbortSignal,
): Promise<Matches> {
  const text = ownWords(texts)
    .filter((said) => !isSlashCommand(said))
    .join("\n");
  if (!text || !service.models.utility || friend.isGroup) return [];
  try {
    if (await isPlainTalk(service, friend.id, text)) {
      service.log.debug({ friend: friend.id }, "Plain talk, so the matcher is not asked.");
      return [];
    }
    const charge = { kind: "commands", friendId: friend.id, turnId: turn.id } as const;
    const earlier = await earlierLines(service.store, turn);
    const matched = await matchSkills(service, charge, service.skills.list(), { text, earlier }, signal);
    // With no money for the matcher there is little for a second draft, so that is kept for a likely request.
    return matched ?? (namesSkill(text, service.skills.list()) ? "failed" : []);
  } catch (error) {
    if (!signal.aborted)
      service.log.warn({ friend: friend.id }, `Answering without looking for commands. ${describeError(error)}`);
    return "failed";
  }
}

/** Whether the encoder is sure that a text asks for nothing, which saves a call. */
async function isPlainTalk({ encoder, skills, store, models, localModels }: Parts, friendId: number, text: string) {
  const isLocal = models.utility === localModels.of("utility");
  if (!encoder.isOn || !(await asksForNothing(encoder, text, skills.list(), isLocal))) return false;
  // "at five" asks for nothing by itself, and may answer a question of ours.
  const [last] = await store.outbox.latest(friendId, 1);
  return (last?.kind !== "notice" && last?.kind !== "reminder") || (isLocal && !last.awaitsAnswer);
}

/** With slash commands and their answers, which the persona's history leaves out. */
async function earlierLines(store: Queries, { id, friendId }: Turn): Promise<string[]> {
  const [theirs, ours] = await Promise.all([
    store.inbox.latest(friendId, LINES_FOR_MATCHING),
    store.outbox.latest(friendId, LINES_FOR_MATCHING),
  ]);
  const turns = await store.turns.byIds(ours.flatMap(({ turnId }) => turnId ?? []));
  // A search may be made from them.
  const confidential = turns.flatMap((turn) => (turn.isConfidential ? turn.id : []));
  return [
    ...theirs
      .filter(({ turnId }) => turnId && turnId < id)
      .map(({ turnId, text }) => ({ turnId, line: `Them: ${text}` })),
    ...ours
      .filter((row) => row.turnId && row.kind !== "disclosure" && reaches(row))
      .filter(({ kind, turnId }) => kind !== "reply" || !confidential.includes(Number(turnId)))
      .map(({ turnId, text }) => ({ turnId, line: `Stand-in: ${text}` })),
  ]
    .sort((a, b) => Number(a.turnId) - Number(b.turnId))
    .slice(-LINES_FOR_MATCHING)
    .map(({ line }) => cut(line, 300));
}
