// Linking a chat of the archive to a friend. A name only ever suggests one: the owner confirms it.
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { allClaims, type Claims, personOf } from "../../people/chats.js";
import { chatQuestions, type LikelyChat, likelyChats } from "../../people/likely-chats.js";
import { chatToGive, linkChat, NoSuchChat, offerChat, unlinkChat } from "../../people/linking.js";
import { labelOf, whoJoined } from "../../people/naming.js";
import type { Service } from "../../service.js";
import { reviewGames } from "../../skills/quiz/games.js";
import type { Friend } from "../../store/tables.js";
import { summariseChats } from "../../voice/archive/links.js";
import { Refusal } from "../listener.js";
import { viewRows } from "./friend-list.js";
import { friendIn, line, read } from "./input.js";
import type { ChatChoices, ChatQuestion, ChatsView, ChatView, SuggestedChat } from "./views.js";

const MOST_SHOWN = 5;

const typed = line("A name", 200).optional();
const change = z.object({
  key: z.string(),
  linked: z.boolean(),
  /** Takes it from whoever has it. */
  move: z.boolean().optional(),
  /** Waits for the owner to confirm who has come. */
  onceConfirmed: z.boolean().optional(),
});

export function chatRoutes(app: FastifyInstance, service: Service): void {
  const { store } = service;

  app.get("/chats", async ({ query }): Promise<ChatChoices> => {
    const { name = "", search } = read(z.object({ name: typed, search: typed }), query);
    const claims = await allClaims(service, store);
    if (!claims) return { hasVoice: false, chats: [], more: 0 };
    const { directory } = claims;
    const found = search ? directory.search(search) : [...new Set([...directory.search(name), ...directory.all()])];
    const chats = viewChats(service, claims, found.slice(0, MOST_SHOWN));
    return { hasVoice: true, chats, more: found.length - chats.length };
  });

  app.get("/friends/:id/chats", async (request) => {
    const { name } = read(z.object({ name: typed }), request.query);
    return viewChatsOf(service, await friendIn(service, request), name);
  });

  app.put("/friends/:id/chats", async (request) => {
    const friend = await friendIn(service, request);
    const { key, linked, move, onceConfirmed } = read(change, request.body);
    const changing = store.transaction(async (tx) => {
      let losers: number[] = [];
      if (!linked) await unlinkChat(service, tx, friend.id, key);
      else if (onceConfirmed) {
        await chatToGive(service, tx, key, { friend, move });
        await offerChat(service, tx, friend.id, key);
      } else losers = await linkChat(service, tx, friend.id, key, { move });
      for (const id of [friend.id, ...losers]) await reviewGames(service, tx, id);
    });
    await changing.catch((error) => {
      throw error instanceof NoSuchChat ? new Refusal(404, error.message) : error;
    });
    return {};
  });
}

/** With `search`, the chats of that name are suggested in place of the likely ones. */
async function viewChatsOf(service: Service, friend: Friend, search?: string): Promise<ChatsView> {
  const claims = friend.isGroup ? undefined : await allClaims(service, service.store);
  if (!claims) return { hasVoice: false, linked: [], suggested: [], others: [], more: 0, hasWritten: false };
  const handles = claims.friends.filter((one) => personOf(one) === personOf(friend));
  const held = [...claims.holders().values()].filter((claim) => handles.includes(claim.friend));
  const isNew = (chat: number): boolean => !held.some((claim) => claim.chat === chat);
  const likely = likelyChats(claims, handles).filter(({ chat, isRefused }) => isNew(chat) && !isRefused);
  const found = (search ? claims.directory.search(search) : likely.map(({ chat }) => chat)).filter(isNew);
  const others = search ? [] : claims.directory.all().filter((chat) => isNew(chat) && !found.includes(chat));
  const room = held.length > 0 ? 0 : Math.max(0, MOST_SHOWN - found.length);
  return {
    hasVoice: true,
    linked: held.flatMap(({ chat, ground, friend: { handle } }) =>
      viewChats(service, claims, [chat]).map((view) => ({
        ...view,
        byOwner: ground === "owner",
        matchedBy: handle.startsWith("+") ? "number" : handle.includes("@") ? "address" : "account",
      })),
    ),
    suggested: found.slice(0, MOST_SHOWN).flatMap((chat) => {
      const known = likely.find((one) => one.chat === chat);
      return viewSuggested(service, claims, known ?? { chat, friend });
    }),
    others: viewChats(service, claims, others.slice(0, room)).map(withoutNeedlessSample),
    more: Math.max(0, found.length - MOST_SHOWN) + Math.max(0, others.length - room),
    hasWritten: friend.lastTextAt > 0,
  };
}

/** Other people's words are not put on a friend's page where a name will do. */
function withoutNeedlessSample(chat: ChatView): ChatView {
  return chat.name ? { ...chat, sample: [] } : chat;
}

export async function viewChatQuestions(service: Service, most: number): Promise<ChatQuestion[]> {
  const claims = await allClaims(service, service.store);
  if (!claims) return [];
  const questions = chatQuestions(service, claims).slice(0, most);
  const rows = await viewRows(
    service,
    questions.map(({ friend }) => friend),
  );
  const views: ChatQuestion[] = [];
  for (const [place, question] of questions.entries()) {
    const [friend, [chat]] = [rows[place], viewSuggested(service, claims, question)];
    const texts = await service.store.records.textsBefore(question.friend.id, Number.MAX_SAFE_INTEGER, 3);
    const said = texts.flatMap(({ text }) => (text && !text.startsWith("/") ? text : [])).reverse();
    if (friend && chat) views.push({ friend, chat, said, joinedAs: whoJoined(service, question.friend) ?? null });
  }
  return views;
}

function viewSuggested(
  service: Service,
  claims: Claims,
  { chat, friend, reason }: Pick<LikelyChat, "chat" | "friend"> & Partial<LikelyChat>,
): SuggestedChat[] {
  const isAnothersAccount = claims.directory.isWithAnotherAccount(chat, friend.handle);
  return viewChats(service, claims, [chat]).map((view) => ({ ...view, reason: reason ?? null, isAnothersAccount }));
}

function viewChats(service: Service, claims: Claims, chats: number[]): ChatView[] {
  const { voice } = service.persona();
  const holders = claims.holders();
  return (voice ? summariseChats(voice, chats) : []).map((summary) => {
    const holder = holders.get(Number(claims.directory.numberOf(summary.key)))?.friend;
    return { ...summary, linkedTo: holder ? { id: holder.id, label: labelOf(service, holder) } : null };
  });
}
