// Linking a chat of the archive to a friend. A name only ever suggests one: the owner confirms it.
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { chatsWith, linkedKeys } from "../../people/chats.js";
import type { Service } from "../../service.js";
import { dropGamesNotTheirs } from "../../skills/quiz/games.js";
import type { Friend } from "../../store/tables.js";
import { chatsCalled, summariseChats } from "../../voice/archive/links.js";
import { Refusal } from "../listener.js";
import { friendIn, line, read } from "./input.js";
import type { ChatsView } from "./views.js";

const MOST_SUGGESTED = 5;

export function chatRoutes(app: FastifyInstance, service: Service): void {
  app.get("/friends/:id/chats", async (request) => {
    const { name } = read(z.object({ name: line("A name", 200).optional() }), request.query);
    return viewChats(service, await friendIn(service, request), name);
  });

  app.put("/friends/:id/chats", async (request) => {
    const { id } = await friendIn(service, request);
    const { key, linked } = read(z.object({ key: z.string(), linked: z.boolean() }), request.body);
    if (linked && !service.persona().voice?.chatsOf("", "", [key]).length)
      throw new Refusal(404, "The voice has no such chat with one person.");
    await service.store.transaction(async (tx) => {
      const others = linkedKeys(await tx.friends.lock(id)).filter((other) => other !== key);
      await tx.friends.update(id, { linkedChats: [...others, ...(linked ? [key] : [])].join(" ") || null });
      await dropGamesNotTheirs(service, tx, id);
    });
    return {};
  });
}

/** By the name that the owner gave them, and never by one that they chose, which could be "Mum". */
function viewChats(service: Service, friend: Friend, name = friend.name ?? ""): ChatsView {
  const { voice } = service.persona();
  if (!voice || friend.isGroup) return { hasVoice: false, linked: [], suggested: [] };
  const linked = chatsWith(service, friend);
  const suggested = chatsCalled(voice, name).filter((chat) => !linked.includes(chat));
  return {
    hasVoice: true,
    linked: summariseChats(voice, linked).map((chat) => ({ ...chat, byOwner: linkedKeys(friend).includes(chat.key) })),
    suggested: summariseChats(voice, suggested.slice(0, MOST_SUGGESTED)),
  };
}
