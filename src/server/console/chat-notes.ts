// Drafting notes from a friend's chat, from their page.
import { unreadChats } from "../../people/chat-notes.js";
import { chatsOfPerson } from "../../people/chats.js";
import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { Friend } from "../../store/tables.js";
import { drafterOf, questionFor } from "../../tuning/facts/consent.js";
import { beginReading, planNotes, quoteNotes, unscreenedOf } from "../../tuning/facts/notes.js";
import { Refusal } from "../listener.js";
import type { FriendView } from "./views.js";

export async function viewNotes(service: Service, friend: Friend): Promise<FriendView["chatNotes"]> {
  const { store } = service;
  if (!service.models.utility || (await chatsOfPerson(service, store, friend)).length === 0) return null;
  const readings = await store.chatReadings.of(friend.id);
  if (readings.some(({ state }) => state === "reading")) return { state: "reading", problem: null };
  const unread = await unreadChats(service, store, friend);
  const isScreening = unread.some((chat) => unscreenedOf(service, chat).length > 0);
  const state = isScreening ? "screening" : unread.length > 0 ? "unread" : "read";
  return { state, problem: readings.findLast(({ problem }) => problem)?.problem ?? null };
}

/** Reads the chats that have not been, or else all of theirs again. */
export async function startNotes(service: Service, friend: Friend, agreed: boolean): Promise<{ asking?: string }> {
  const { store } = service;
  const drafter = drafterOf(service);
  if (!drafter) throw new Refusal(400, "Notes are drafted by the utility model. Set UTILITY_MODEL.");
  if ((await viewNotes(service, friend))?.state === "reading") return {};
  const unread = await unreadChats(service, store, friend);
  const chats = unread.length > 0 ? unread : await chatsOfPerson(service, store, friend);
  if (chats.length === 0) throw new Refusal(400, "No chat is linked to them. Link one first.");
  if (chats.some((chat) => unscreenedOf(service, chat).length > 0))
    throw new Refusal(409, "Their chat is still being screened for sensitive subjects. Try again in a few minutes.");

  const plans = await Promise.all(chats.map((chat) => planNotes(service, drafter, { friend, chat })));
  const quote = quoteNotes(service, drafter, plans, labelOf(service, friend));
  const asking = quote.messages > 0 ? questionFor(drafter, [quote]) : undefined;
  if (asking && !agreed) return { asking };
  for (const plan of plans) await beginReading(service, drafter, plan);
  return {};
}
