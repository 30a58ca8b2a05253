import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../src/errors.js";
import { ONLY_HERE } from "../src/people/invitations.js";
import { friendsCalled, labelOf, reachedAt } from "../src/people/naming.js";
import type { Service } from "../src/service.js";
import { isLoopback } from "../src/settings/fields.js";
import { loadSettings } from "../src/settings/settings.js";
import { NO_QUIZ, openGame, quizLink } from "../src/skills/quiz/games.js";
import { ROUNDS } from "../src/skills/quiz/material.js";
import type { Queries } from "../src/store/store.js";
import type { Quiz } from "../src/store/tables.js";
import { Runner } from "../workers/runner.js";
import { WORKERS } from "../workers/workers.js";
import { openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";
import { withService } from "./service.js";
import { useRunningTunnel } from "./tunnel.js";

/** By default the runner would retry for a quarter of an hour. */
const MOST_FAILURES = 4;

export async function quiz(words: string[]): Promise<void> {
  useRunningTunnel();
  const settings = loadSettings();
  (await openScreenedPersona(settings)).voice?.close();
  await withService(settings, async (service) => {
    const game = await service.store.transaction(async (tx) => {
      const friend = await tx.friends.lock(await friendMeant(service, tx, words.join(" ")));
      const opened = await openGame(service, tx, friend);
      if (typeof opened === "string") throw new UserError(NO_QUIZ[opened]);
      await tx.jobs.schedule("quiz", opened.id, service.clock());
      return opened;
    });
    await withProgress("Writing the stand-in's replies", (update) => write(service, game, update));
    const link = quizLink(service, game);
    console.log(link);
    console.error(
      "Send it to them alone, since it shows your old messages with them. It works for a week, while the service runs.",
    );
    if (isLoopback(new URL(link).hostname))
      console.error(`${ONLY_HERE}${settings.telegram ? " On Telegram they can text /quiz instead." : ""}`);
  });
}

async function friendMeant(service: Service, tx: Queries, typed: string): Promise<number> {
  const handle = service.channels.parseHandle(typed);
  if (handle) return (await tx.friends.ensure(handle)).id;
  const found = friendsCalled(service, await tx.records.friends(), typed);
  const [first] = found;
  if (first && found.every(({ id, personId }) => id === first.id || (personId && personId === first.personId)))
    return first.id;
  if (!first)
    throw new UserError(
      `No friend is called "${typed}". Give their number, or add them and link their chat in the console.`,
    );
  throw new UserError(
    `Which one? ${found.map((one) => `"#${one.id}" is ${labelOf(service, one)}, ${reachedAt(service, one)}`).join(". ")}.`,
  );
}

/** Runs the job here, or waits for the service if that has taken it. */
async function write(service: Service, { id }: Quiz, update: (fraction: number) => void): Promise<void> {
  const { store } = service;
  const showing = setInterval(
    async () => update((await store.quizzes.rounds(id).catch(() => [])).length / ROUNDS),
    500,
  );
  const runner = new Runner(service, WORKERS, MOST_FAILURES);
  try {
    for (; ; await sleep(200)) {
      await runner.run("quiz", String(id));
      const game = await store.quizzes.byId(id);
      if (game?.state === "ready") return;
      if (game?.state !== "making")
        throw new UserError(`${game?.problem ?? "It was erased."} The replies so far are kept.`);
    }
  } finally {
    clearInterval(showing);
  }
}
