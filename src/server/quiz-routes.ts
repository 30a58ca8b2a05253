// A friend's quiz, on the public listener. The token in the path names the one game.

import type { FastifyPluginAsync } from "fastify";
import { z } from "zod";
import type { Service } from "../service.js";
import { isRight, repliesOf, roundsToPlay, scoreCard } from "../skills/quiz/games.js";
import { ROUNDS } from "../skills/quiz/material.js";
import type { Quiz, Round } from "../store/tables.js";
import { readThrottle } from "./guest-reads.js";
import { type Link, serveLinkPage } from "./link-page.js";
import { Refusal } from "./listener.js";
import type { GuessView, QuizView } from "./quiz-view.js";

const guess = z.object({ round: z.int().min(1), pick: z.literal([0, 1]) });

export function quizRoutes(service: Service): FastifyPluginAsync {
  const { store } = service;

  function view({ quiz: { state }, rounds }: { quiz: Quiz; rounds: Round[] }): QuizView {
    const { name } = service.persona().profile;
    const played = rounds.filter(({ picked }) => picked !== null);
    const next = state === "ready" ? rounds[played.length] : undefined;
    return {
      ...{ name, state, total: ROUNDS, results: played.map(isRight) },
      round: next ? { number: played.length + 1, said: next.said, replies: repliesOf(next) } : null,
      scoreCard: played.length === ROUNDS ? scoreCard(service.persona().profile, rounds) : null,
    };
  }

  return async (app) => {
    const gameOf = await serveLinkPage(app, "/quiz", "quiz.html", async (token) => {
      const quiz = await store.quizzes.byToken(token);
      const rounds = quiz && (await roundsToPlay(service, store, quiz));
      return rounds && { quiz, rounds };
    });
    const throttle = readThrottle();
    app.addHook<Link>("onRequest", ({ params }) => throttle(params.token));

    app.get<Link>("/quiz/:token/api/game", async (request) => view(await gameOf(request)));

    app.post<Link>("/quiz/:token/api/guesses", async (request): Promise<GuessView> => {
      const { data } = guess.safeParse(request.body);
      const { quiz, rounds } = await gameOf(request);
      const round = data && quiz.state === "ready" ? rounds[data.round - 1] : undefined;
      if (!data || !round || rounds.slice(0, data.round - 1).some(({ picked }) => picked === null))
        throw new Refusal(400, "That is not the round in play.");
      await store.quizzes.guess(round.id, data.pick);
      const after = await gameOf(request);
      return { picked: Number(after.rounds[data.round - 1]?.picked), real: round.realSide, next: view(after) };
    });
  };
}
