// The quiz job, one for each game: has the stand-in answer ten old texts. Each reply is stored as it comes, so none is paid for twice.

import { randomInt } from "node:crypto";
import { basename } from "node:path";
import { OVER_BUDGET } from "../src/delivery/budget.js";
import { Fault } from "../src/errors.js";
import { vectorOf } from "../src/models/encoder/closest.js";
import { chatsOfPerson } from "../src/people/chats.js";
import { relationshipOf } from "../src/people/naming.js";
import { composeReply } from "../src/reply/compose.js";
import type { ReplyContext } from "../src/reply/request.js";
import type { Job, Service } from "../src/service.js";
import { NO_QUIZ } from "../src/skills/quiz/games.js";
import { announce } from "../src/skills/quiz/in-chat.js";
import { asShown, type Candidate, candidatesIn, LONGEST, ROUNDS, withoutTrained } from "../src/skills/quiz/material.js";
import type { Friend, Quiz } from "../src/store/tables.js";
import { wordingOf } from "../src/text/normalise.js";
import { fillPrompt } from "../src/text/prompts.js";
import { withoutMessages } from "../src/voice/hold-out.js";
import type { Persona } from "../src/voice/persona.js";
import type { Worker } from "./runner.js";

const MOST_REPLIES = 3 * ROUNDS;

export const quiz: Worker = {
  async run(service, job) {
    const game = await service.store.quizzes.byId(Number(job.key));
    if (game?.state === "making") {
      const failure = await writeRounds(service, job, game);
      await finish(service, job, failure && NO_QUIZ[failure], failure === "too-little");
    } else if (game) await finish(service, job, game.problem);
    await service.budget.watch();
    return undefined;
  },
  giveUp: (service, job, problem) => finish(service, job, problem).then(() => undefined),
};

async function finish(service: Service, job: Job, problem: string | null, isTooLittle = false): Promise<void> {
  const known = await service.store.quizzes.byId(Number(job.key));
  if (!known) return;
  await job.commit(async (tx) => {
    await tx.friends.lock(known.friendId);
    const game = await tx.quizzes.byId(known.id);
    if (!game) return;
    // It may have moved to another of their handles.
    const friend = await tx.friends.lock(game.friendId);
    const outcome = { state: problem ? "failed" : "ready", problem, addressId: null } as const;
    await tx.quizzes.update(game.id, outcome);
    if (game.addressId)
      await announce(
        service,
        tx,
        { ...game, ...outcome },
        { friend, address: await tx.friends.address(game.addressId) },
        isTooLittle,
      );
  });
}

/** Gives the problem, if it could not be finished. */
async function writeRounds(service: Service, job: Job, game: Quiz): Promise<keyof typeof NO_QUIZ | null> {
  const { store, settings, models } = service;
  const persona = service.persona();
  const friend = await store.friends.byId(game.friendId);
  const chats = await chatsOfPerson(service, store, friend);
  if (!persona.voice || !models.persona) return persona.voice ? "no-model" : "unlinked";

  const isTuned = service.modelProfile().hasReadArchive;
  const written = await store.quizzes.rounds(game.id);
  const all = candidatesIn(persona.voice, chats, await store.quizzes.roundsOf(friend.id), isTuned);
  const waiting = (isTuned ? await withoutTrained(settings, all) : all).slice(0, MOST_REPLIES);
  const unseen = withoutMessages(persona, waiting);
  let [wanted, tries] = [ROUNDS - written.length, game.tries];
  while (wanted > 0) {
    const [next] = waiting.splice(0, 1);
    if (!next || waiting.length + 1 < wanted) return "too-little";
    if (tries >= MOST_REPLIES) return "unfit";
    const standIn = await standInFor(service, job, { persona: unseen, friend, chats }, next);
    if (standIn === "unfair") continue;
    // A second try comes after the others have had their first.
    if (!standIn.reply) waiting.push(next);
    else wanted--;
    const isStillWanted = await job.commit(async (tx) => {
      await tx.friends.lock(friend.id);
      if ((await tx.quizzes.byId(game.id))?.state !== "making") return false;
      await tx.quizzes.update(game.id, { tries: ++tries });
      const { chatKey, saidAt, said, real } = next;
      const made = { standIn: standIn.reply, model: nameOf(service), realSide: randomInt(2) as 0 | 1 };
      if (standIn.reply) await tx.quizzes.addRound({ quizId: game.id, chatKey, saidAt, said, real, ...made });
      return true;
    });
    if (!isStillWanted) return "changed";
  }
  return null;
}

function nameOf({ models, modelProfile }: Service): string {
  const name = String(models.persona?.name);
  return `${name.endsWith(".gguf") ? basename(name) : name}${modelProfile().hasReadArchive ? " (tuned)" : ""}`;
}

/** "unfair" costs nothing. An empty reply was paid for, and could not be used. */
async function standInFor(
  service: Service,
  job: Job,
  { persona, friend, chats }: { persona: Persona; friend: Friend; chats: number[] },
  { said, real, saidAt }: Candidate,
): Promise<"unfair" | { reply: string }> {
  const { budget, safety, encoder } = service;
  const about = fillPrompt("notes/friend", {
    ...friend,
    called: friend.name,
    ...relationshipOf(friend),
  });
  const isToMinor = Boolean(friend.minor);
  // The owner may have published that very line.
  const { lines, examples } = persona.profile;
  const isKnown = [...lines, ...examples.map(({ me }) => me.join(" "))].some(
    (line) => wordingOf(line) === wordingOf(real),
  );
  // Neither reply commits the owner to anything now, so both are held to the rule on content alone.
  if (isKnown || (await safety.checkReply({ text: `${said}\n${real}`, asked: said, isToMinor, isQuoted: true })))
    return "unfair";

  const context: ReplyContext = {
    conversation: [{ by: "friend", text: said, at: saidAt }],
    about: about ? [about] : [],
    notes: [],
    archiveBefore: saidAt,
    ...{ chats, now: saidAt, isToMinor, language: friend.language, vector: await vectorOf(encoder, said) },
  };
  const charge = { kind: "quiz", friendId: friend.id, turnId: null } as const;
  const composed = await composeReply({ ...service, persona: () => persona }, context, {
    purpose: "quiz",
    spend: (model, request) => budget.spend(charge, model, { ...request, canWait: true }, job.signal),
  });
  if (composed.kind === "nothing" && composed.why === "over-budget") throw new Fault(OVER_BUDGET, { retryable: false });
  const reply = composed.kind === "texts" ? asShown(composed.bubbles) : "";
  return { reply: reply.length <= LONGEST && wordingOf(reply) !== wordingOf(real) ? reply : "" };
}
