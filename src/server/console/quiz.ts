import type { FastifyInstance } from "fastify";
import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import { isLoopback } from "../../settings/fields.js";
import { isRight, NO_QUIZ, openGame, quizLink, roundsToPlay } from "../../skills/quiz/games.js";
import { ROUNDS } from "../../skills/quiz/material.js";
import { scoresOf } from "../../skills/quiz/scores.js";
import { correctionKey } from "../../store/quizzes.js";
import { Refusal } from "../listener.js";
import { friendIn, idIn } from "./input.js";
import type { FriendQuizView, ScoreboardView } from "./views.js";

const LOST_SHOWN = 30;

export function quizRoutes(app: FastifyInstance, service: Service): void {
  const { store, clock } = service;

  app.get("/quiz", async (): Promise<ScoreboardView> => {
    const lost: ScoreboardView["lost"] = [];
    for (const { id, friendId, said, real, standIn } of await store.quizzes.lost(LOST_SHOWN)) {
      const corrections = await store.memories.corrections(friendId, 1000);
      const friend = labelOf(service, await store.friends.byId(friendId));
      const isCorrected = corrections.some(({ turnId }) => turnId === correctionKey(id));
      lost.push({ id, friend, said, real, standIn, isCorrected });
    }
    return { ...(await scoresOf(store, (friend) => labelOf(service, friend))), lost };
  });

  app.post("/quiz/rounds/:id/correction", async (request) => {
    const known = await store.quizzes.round(idIn(request));
    const quiz = known && (await store.quizzes.byId(known.quizId));
    await store.transaction(async (tx) => {
      const round = quiz && (await tx.friends.lock(quiz.friendId).then(() => tx.quizzes.round(known.id)));
      if (!quiz || !round?.said || round.picked === null) throw new Refusal(404, "That round is no longer stored.");
      const correction = { turnId: correctionKey(round.id), said: round.said, reply: round.real };
      await tx.memories.correct({ ...correction, friendId: quiz.friendId, createdAt: clock() });
    });
    return {};
  });

  app.get("/friends/:id/quiz", async (request): Promise<FriendQuizView> => {
    const quiz = await store.quizzes.latest((await friendIn(service, request)).id);
    if (!quiz) return { game: null };
    const rounds = await store.quizzes.rounds(quiz.id);
    const played = rounds.filter(({ picked }) => picked !== null).length;
    const url = quizLink(service, quiz);
    const { state, problem, expiresAt } = quiz;
    const isOver = played === ROUNDS || !(await roundsToPlay(service, store, quiz));
    const spotted = rounds.filter(isRight).length;
    const isLocal = isLoopback(new URL(url).hostname);
    return { game: { url, isLocal, state, problem, expiresAt, isOver, written: rounds.length, played, spotted } };
  });

  app.post("/friends/:id/quiz", async (request) => {
    const { id } = await friendIn(service, request);
    return store.transaction(async (tx) => {
      const quiz = await openGame(service, tx, await tx.friends.lock(id));
      if (typeof quiz === "string") throw new Refusal(400, NO_QUIZ[quiz]);
      await tx.jobs.schedule("quiz", quiz.id, clock());
      return { url: quizLink(service, quiz) };
    });
  });
}
