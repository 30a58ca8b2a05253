// A friend's quiz, on the public listener. The token in the path names the one game.

import { readFile } from "node:fs/promises";
import staticFiles from "@fastify/static";
import type { FastifyPluginAsync, FastifyRequest } from "fastify";
import { z } from "zod";
import { packageFile } from "../package-files.js";
import type { Service } from "../service.js";
import { isRight, repliesOf, roundsToPlay, scoreCard } from "../skills/quiz/games.js";
import { ROUNDS } from "../skills/quiz/material.js";
import type { Quiz, Round } from "../store/tables.js";
import { readPacer } from "./guest-reads.js";
import { LINK_HEADERS, Refusal } from "./listener.js";
import type { GuessView, QuizView } from "./quiz-view.js";

type Link = { Params: { token: string; file: string } };

const guess = z.object({ round: z.int().min(1), pick: z.literal([0, 1]) });

export function quizRoutes(service: Service): FastifyPluginAsync {
  const { store } = service;

  async function find({ params: { token } }: FastifyRequest<Link>) {
    const quiz = /^[0-9a-f]{32}$/.test(token) ? await store.quizzes.byToken(token) : undefined;
    const rounds = quiz && (await roundsToPlay(service, store, quiz));
    return rounds && { quiz, rounds };
  }

  async function gameOf(request: FastifyRequest<Link>): Promise<{ quiz: Quiz; rounds: Round[] }> {
    const game = await find(request);
    if (!game) throw new Refusal(404, "This link no longer works.");
    return game;
  }

  function view({ quiz: { state }, rounds }: { quiz: Quiz; rounds: Round[] }): QuizView {
    const { name } = service.persona().profile;
    const played = rounds.filter(({ picked }) => picked !== null);
    const next = state === "ready" ? rounds[played.length] : undefined;
    return {
      ...{ name, state, total: ROUNDS, results: played.map(isRight) },
      round: next ? { number: played.length + 1, said: next.said, replies: repliesOf(next) } : null,
      scoreCard: played.length === ROUNDS ? scoreCard(name, rounds) : null,
    };
  }

  return async (app) => {
    await app.register(staticFiles, { root: packageFile("dist", "guest"), serve: false, cacheControl: false });
    const pace = readPacer();
    app.addHook<Link>("onRequest", async ({ params }, reply) => {
      reply.headers(LINK_HEADERS);
      await pace(params.token);
    });

    app.get<Link>("/quiz/:token(^[\\w-]+$)", ({ params }, reply) => reply.redirect(`${params.token}/`));
    app.get<Link>("/quiz/:token/", async (request, reply) =>
      reply
        .code((await find(request)) ? 200 : 404)
        .type("text/html; charset=utf-8")
        .send(await readFile(packageFile("dist", "guest", "quiz.html"))),
    );
    app.get<Link>("/quiz/:token/assets/:file(^[\\w-]+\\.\\w+$)", ({ params }, reply) =>
      reply.sendFile(`assets/${params.file}`),
    );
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
