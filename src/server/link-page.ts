// What the pages behind an unguessable link share: a guest's chat and the quiz.

import { readFile } from "node:fs/promises";
import staticFiles from "@fastify/static";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { packageFile } from "../package-files.js";
import { LINK_HEADERS, Refusal } from "./listener.js";

export type Link = { Params: { token: string; id: string; file: string } };

/** Serves `page` and its assets under PREFIX/TOKEN/. Gives a function that finds what a request's link opens, or refuses it. */
export async function serveLinkPage<Found>(
  app: FastifyInstance,
  prefix: string,
  page: string,
  byToken: (token: string) => Promise<Found | undefined>,
): Promise<(request: FastifyRequest<Link>) => Promise<Found>> {
  const find = async (token: string) => (/^[0-9a-f]{32}$/.test(token) ? byToken(token) : undefined);
  await app.register(staticFiles, { root: packageFile("dist", "guest"), serve: false, cacheControl: false });
  app.addHook("onRequest", async (_request, reply) => void reply.headers(LINK_HEADERS));

  app.get<Link>(`${prefix}/:token(^[\\w-]+$)`, ({ params }, reply) => reply.redirect(`${params.token}/`));
  // The page is the same for everyone. For a dead link it says so in words.
  app.get<Link>(`${prefix}/:token/`, async ({ params }, reply) => {
    reply.code((await find(params.token)) ? 200 : 404).type("text/html; charset=utf-8");
    return readFile(packageFile("dist", "guest", page));
  });
  app.get<Link>(`${prefix}/:token/assets/:file(^[\\w-]+\\.\\w+$)`, ({ params }, reply) =>
    reply.sendFile(`assets/${params.file}`),
  );
  return async ({ params }) =>
    (await find(params.token)) ?? Promise.reject(new Refusal(404, "This link no longer works."));
}
