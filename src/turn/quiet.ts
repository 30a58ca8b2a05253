// When the persona may react, or say nothing, in place of words. Whether it does is drawn in ../reply.

import { DAY, HOUR } from "../clock.js";
import { ownWords } from "../delivery/inbox/contents.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import { countsAsSaid } from "../delivery/outbox/delivery.js";
import type { Reply } from "../reply/compose.js";
import type { ReplyContext } from "../reply/request.js";
import type { Uses } from "../service.js";
import type { Outgoing, Talk, Trace, Turn } from "../store/tables.js";
import { mayAsk } from "../text/question.js";
import type { TurnInput } from "./perceive.js";
import type { Facts } from "./plan.js";

type Parts = Uses<"store" | "channels" | "outbox" | "clock">;
/** The turn may be one that has yet to start. */
type Input = Pick<TurnInput, "to" | "texts"> & { turn: Pick<Turn, "id" | "friendId" | "startedAt" | "stage"> };

const NEW_CONVERSATION_AFTER = 3 * HOUR;
/** More than any one turn sends. */
const ROWS_READ = 12;

/** By what was known before this turn's checks began, since the persona is asked while they run. */
export async function mayStayQuiet(service: Parts, input: Input, talk: Talk): Promise<ReplyContext["mayStayQuiet"]> {
  const { store, channels, outbox } = service;
  const { friend, address } = input.to;
  const isAllowed =
    isPlainTalk(input, talk) &&
    (await followsAStatement(service, input)) &&
    (await outbox.hasDisclosed(store, friend)) &&
    !(await hadAHardDay(service, input));
  const canReact = Boolean(channels.of(address)?.react);
  return isAllowed ? { canReact, ownWords: ownWords(input.texts).join("\n") } : undefined;
}

/** By what the checks then found. A verdict of "low" is a hint, and has the persona asked again in any case. */
export function needsWords({ isUnread }: Facts, { isTold }: { isTold: boolean }): boolean {
  return isUnread || isTold;
}

export function choiceIn(answer: Reply | { kind: "waiting" | "failed" } | undefined): Trace["chose"] {
  if (answer?.kind === "reaction") return "reaction";
  return answer?.kind === "nothing" && answer.why === "chose-to" ? "silence" : undefined;
}

/** A turn with a stage has acted, waited or failed, or the owner has asked for it to be tried again. */
function isPlainTalk({ turn, to: { friend }, texts }: Input, { hints, textIds }: Talk): boolean {
  if (friend.isGroup || friend.awaitingYes || turn.stage !== null) return false;
  if (hints.some((hint) => hint !== "talk-only")) return false;
  return texts.every(
    ({ id, text, attachments }) =>
      textIds.includes(id) &&
      !isSlashCommand(text) &&
      attachments.every(({ kind, sentAs }) => (sentAs ?? kind) === "sticker"),
  );
}

/** Whether their last turn, in this same conversation, was answered in words that asked nothing. */
async function followsAStatement({ store }: Parts, { turn, to: { friend } }: Input): Promise<boolean> {
  const [last] = await store.turns.history(friend.id, { after: friend.historyAfterTurnId, before: turn.id }, 1);
  if (!last || turn.startedAt - last.startedAt > NEW_CONVERSATION_AFTER) return false;
  // A check-in is a turn with no text of theirs.
  if ((await store.inbox.ofTurns([last.id])).length === 0) return false;
  const said = (await store.outbox.latest(friend.id, ROWS_READ)).filter(
    (row) => countsAsSaid(row) && (row.turnId === last.id || row.createdAt > last.startedAt),
  );
  return said.some(({ kind, turnId }) => kind === "reply" && turnId === last.id) && !said.some(asks);
}

function asks({ text, words, awaitsAnswer }: Outgoing): boolean {
  return Boolean(awaitsAnswer) || mayAsk(words ?? text);
}

/** On any of their apps. */
async function hadAHardDay({ store, clock }: Parts, { turn }: Input): Promise<boolean> {
  const since = clock() - DAY;
  for (const { id, troubleAt } of await store.friends.joined(turn.friendId))
    if (troubleAt > since || (await store.inbox.anyOfConcern(id, since, turn.id))) return true;
  return false;
}
