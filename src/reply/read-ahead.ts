// Has a model in this process read, while it is idle, as much of a friend's next prompt as is known before their text.
import { isGuest } from "../channels/browser/channel.js";
import { MINUTE } from "../clock.js";
import type { ChatRequest } from "../models/ports.js";
import { blocksOn } from "../people/blocks.js";
import type { Uses } from "../service.js";
import type { Friend } from "../store/tables.js";
import { type ContextParts, loadContext } from "./context.js";
import { prepareReply } from "./prompt.js";
import type { ReplyContext } from "./request.js";

type Parts = Uses<"localModels" | "persona" | "modelProfile" | "clock">;

/** Two texts that recall nothing. What their prompts share depends on neither the text nor the time. */
const STAND_INS = ["k", "y"] as const;

export function mayConfideIn(friend: Friend): boolean {
  return !isGuest(friend) && !friend.minor;
}

/** Adds a note that the next turn is likely to have too. */
export function addSteadyNote(context: ReplyContext, note: string): void {
  context.notes.push(note);
  context.steadyNotes?.push(note);
}

/** Not for somebody who would get no answer, or who has no past to read. With `canWait` it goes behind the chores. */
export async function readAheadFor(
  service: Parts & ContextParts & Uses<"channels">,
  friendId: number,
  { canWait = false, notesFor }: { canWait?: boolean; notesFor?(friend: Friend): string[] } = {},
): Promise<void> {
  const friend = service.localModels.of("persona") && (await service.store.records.friend(friendId));
  if (!friend || (await blocksOn(service, service.store, friend)).length > 0) return;
  const { context } = await loadContext(service, friend, STAND_INS[0]);
  for (const note of notesFor?.(friend) ?? []) addSteadyNote(context, note);
  // A text that has come meanwhile is being prepared for, and that must not be replaced.
  if ((await service.store.inbox.waiting(friendId)).length > 0) return;
  if (context.conversation.length > 1 || context.chats.length > 0)
    await readAhead(service, { ...context, mayConfide: mayConfideIn(friend) }, canWait);
}

/** The start that every prompt shares. The next new friend takes that state over. */
export function readSharedStart(service: Parts): Promise<void> {
  return readAhead(service, { conversation: [], notes: [], chats: [], now: service.clock() }, true);
}

async function readAhead(service: Parts, context: ReplyContext, canWait: boolean): Promise<void> {
  const profile = service.modelProfile();
  const requestFor = (text: string, now: number): ChatRequest => {
    const conversation = [...context.conversation.slice(0, -1), { by: "friend" as const, text, at: now }];
    const { request } = prepareReply(service.persona(), { ...context, conversation, now }, profile);
    return { ...request, count: profile.drafts, canWait };
  };
  const [one, other] = [requestFor(STAND_INS[0], context.now), requestFor(STAND_INS[1], context.now + MINUTE)];
  await service.localModels.of("persona")?.readAhead([one, other]);
}
