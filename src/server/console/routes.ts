// Everything under /api/console. The owner's listener has let only the owner through.
import type { FastifyPluginAsync } from "fastify";
import { z } from "zod";
import { Fault, UserError } from "../../errors.js";
import type { Service } from "../../service.js";
import { Refusal } from "../listener.js";
import { attentionRoutes } from "./attention.js";
import { chatRoutes } from "./chats.js";
import { conversationRoutes } from "./conversation.js";
import { correctionRoutes } from "./corrections.js";
import { digestRoutes } from "./digest.js";
import { friendRoutes } from "./friend.js";
import { friendListRoutes } from "./friend-list.js";
import { read } from "./input.js";
import { journalRoutes } from "./journal.js";
import { personaRoutes } from "./persona.js";
import { photoRoutes } from "./photos.js";
import { proposalRoutes } from "./proposals.js";
import { quizRoutes } from "./quiz.js";
import { viewSpending } from "./spending.js";
import { storyRoutes } from "./stories.js";

const named = z.object({ key: z.string(), variables: z.record(z.string(), z.string()) });
const offered = z.object({ role: z.enum(["persona", "vision", "speech"]).default("persona") });
const command = z.union(
  [
    z.object({ text: z.string().max(2000) }),
    z.object({
      order: named.extend({
        next: z.array(named).max(8).optional(),
        friendId: z.int().optional(),
        confirmed: z.boolean().optional(),
      }),
    }),
  ],
  { error: "A command is a text of 2000 characters at most." },
);

export function consoleRoutes(service: Service): FastifyPluginAsync {
  return async (app) => {
    // Both are worded for the owner, so here, unlike on the public listener, they can be shown.
    app.setErrorHandler((error) => {
      throw error instanceof UserError || error instanceof Fault ? new Refusal(400, error.message) : error;
    });
    for (const routes of [
      attentionRoutes,
      conversationRoutes,
      correctionRoutes,
      digestRoutes,
      friendListRoutes,
      friendRoutes,
      journalRoutes,
      personaRoutes,
      photoRoutes,
      proposalRoutes,
      chatRoutes,
      quizRoutes,
      storyRoutes,
    ]) {
      routes(app, service);
    }

    app.get("/spending", () => viewSpending(service));

    app.post("/model", (request) => {
      const { role } = read(offered, request.body ?? {});
      // The offer shows how it goes.
      const { localModels } = service;
      (localModels.offerFor(role)?.hosted ?? localModels.hosted(role))?.fetch().catch(() => {});
      return {};
    });

    app.post("/commands", async (request) => {
      const given = read(command, request.body);
      const { runOwnerCommand, runOwnerText } = await import("../../skills/owner/run-command.js");
      return "text" in given ? runOwnerText(service, given.text) : runOwnerCommand(service, given.order);
    });
  };
}
