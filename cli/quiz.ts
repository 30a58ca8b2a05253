import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../src/errors.js";
import { createLog } from "../src/log.js";
import { ONLY_HERE } from "../src/people/invitations.js";
import { friendsCalled, labelOf, reachedAt } from "../src/people/naming.js";
import type { Service } from "../src/service.js";
import { isLoopback } from "../src/settings/fields.js";
import { loadSettings } from "../src/settings/settings.js";
import { NO_QUIZ, openGame, quizLink } from "../src/skills/quiz/games.js";
import { ROUNDS } from "../src/skills/quiz/material.js";
import type { Queries } from "../src/store/store.js";
import type { Quiz } from "../src/store/tables.js";
import { openService } from "../src/wiring.js";
import { Runner } from "../workers/runner.js";
import { WORKERS } from "../workers/workers.js";
import { openScreenedPersona } from "./encoder.js";
import { startProgress } from "./progress.js";
import { useRunningTunnel } from "./tunnel.js";

/** The runner would go on for a quarter of an hour. */
const MOST_FAILURES = 4;

export async function quiz(words: string[]): Promise<void> {
  useRunningTunnel();
  const settings = loadSettings();
  (await openScreenedPersona(settings)).voice?.close();
  const service = await openService(settings, { log: await createLog("silent"), wake: () => {} });
  try {
    const game = await service.store.transaction(async (tx) => {
      const opened = await openGame(
        service,
        tx,
        await tx.friends.lock(await friendMeant(service, tx, words.join(" "))),
      );
      if (typeof opened === "string") throw new UserError(NO_QUIZ[opened]);
      await tx.jobs.schedule("quiz", opened.id, service.clock());
      return opened;
    });
    await write(service, game);
    const link = quizLink(service, game);
    console.log(link);
    console.error(
      "Send it to them alone, since it shows your old messages with them. It works for a week, while the service runs.",
    );
    if (isLoopback(new URL(link).hostname))
      console.error(`${ONLY_HERE}${settings.telegram ? " On Telegram they can text /quiz instead." : ""}`);
  } finally {
    service.encoder.close();
    await Promise.all([service.store.close(), service.localModels.close()]);
  }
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
async function write(service: Service, { id }: Quiz): Promise<void> {
  const { store } = service;
  const progress = startProgress("Writing the stand-in's replies");
  const showing = setInterval(
    async () => progress.update((await store.quizzes.rounds(id).catch(() => [])).length / ROUNDS),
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
    progress.stop();
  }
}
