// The quiz in a friend's own thread: by buttons where their app has them, and otherwise as a link.

import { canOpenLinks } from "../../delivery/outbox/links.js";
import type { Recipient } from "../../delivery/outbox/outbox.js";
import { blocksOn } from "../../people/blocks.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Quiz, Round } from "../../store/tables.js";
import { type GameParts, isRight, openGame, quizLink, repliesOf, roundsToPlay, scoreCard } from "./games.js";

export type ChatParts = GameParts & Uses<"outbox" | "channels">;

const LETTERS = ["A", "B"];

/** Gives what to tell them now, if anything. */
export async function askForQuiz(
  service: ChatParts,
  tx: Queries,
  { friend, address }: Recipient,
): Promise<string | undefined> {
  const policy = service.channels.policy(address);
  if (!policy.hasButtons && !canOpenLinks(service.settings, policy))
    return service.outbox.notice(friend, "quiz/no-link");
  const quiz = await openGame(service, tx, friend, address.id);
  if (typeof quiz === "string")
    return service.outbox.notice(friend, quiz === "no-model" ? "quiz/no-model" : "quiz/too-little");
  await tx.jobs.schedule("quiz", quiz.id, service.clock());
  return quiz.state === "making" ? service.outbox.notice(friend, "quiz/meanwhile") : undefined;
}

/** Tells a friend who asked for it how it has turned out. They must be locked. */
export async function announce(
  service: ChatParts,
  tx: Queries,
  quiz: Quiz,
  to: Recipient,
  isTooLittle: boolean,
): Promise<void> {
  const rounds = quiz.state === "ready" && (await roundsToPlay(service, tx, quiz));
  if ((await blocksOn(service, tx, to.friend)).length > 0) return;
  const intro = service.outbox.notice(to.friend, "quiz/intro");
  if (rounds && service.channels.policy(to.address).hasButtons) return nextRound(service, tx, to, rounds, intro);
  const failure = service.outbox.notice(to.friend, isTooLittle ? "quiz/too-little" : "quiz/failed");
  const text = rounds ? `${intro} ${quizLink(service, quiz)}` : failure;
  await service.outbox.enqueue(tx, to, { kind: "notice", text });
}

/** A button under a round that has been answered, or under somebody else's, does nothing. */
export async function press(service: ChatParts, tx: Queries, to: Recipient, value: string): Promise<void> {
  const [, roundId, side] = /^quiz (\d{1,15}) ([01])$/.exec(value) ?? [];
  const round = roundId ? await tx.quizzes.round(Number(roundId)) : undefined;
  const quiz = round && (await tx.quizzes.byId(round.quizId));
  if (!round || quiz?.friendId !== to.friend.id || (await blocksOn(service, tx, to.friend)).length > 0) return;
  const rounds = await roundsToPlay(service, tx, quiz);
  const next = rounds?.find(({ picked }) => picked === null);
  const picked = side === "0" ? 0 : 1;
  if (!rounds || next?.id !== round.id || !(await tx.quizzes.guess(round.id, picked))) return;

  next.picked = picked;
  const verdict = { isRight: isRight(next), letter: LETTERS[round.realSide] };
  await nextRound(service, tx, to, rounds, service.outbox.notice(to.friend, "quiz/verdict", verdict));
}

async function nextRound(
  service: ChatParts,
  tx: Queries,
  to: Recipient,
  rounds: Round[],
  before: string,
): Promise<void> {
  const { outbox } = service;
  const round = rounds.find(({ picked }) => picked === null);
  if (!round) {
    // Apart, so that the score can be forwarded by itself.
    const score = scoreCard(service.persona().profile, rounds, to.friend.language);
    for (const text of [before, score]) await outbox.enqueue(tx, to, { kind: "notice", text });
    return;
  }
  const replies = repliesOf(round).map((reply, side) => `${LETTERS[side]}: ${reply}`);
  const question = outbox.notice(to.friend, "quiz/round", {
    number: rounds.indexOf(round) + 1,
    rounds: rounds.length,
    said: round.said,
  });
  const buttons = LETTERS.map((letter, side) => ({
    label: outbox.notice(to.friend, "quiz/button", { letter }),
    value: `quiz ${round.id} ${side}`,
  }));
  const text = [before, question, ...replies].join("\n\n");
  await outbox.enqueue(tx, to, { kind: "notice", text, buttons: JSON.stringify(buttons), awaitsAnswer: 1 });
}
