// The quiz in a friend's own thread: by buttons where their app has them, and otherwise as a link.

import { canOpenLinks } from "../../delivery/outbox/links.js";
import type { Recipient } from "../../delivery/outbox/outbox.js";
import { blocksOn } from "../../people/blocks.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Quiz, Round } from "../../store/tables.js";
import { type GameParts, isRight, NO_QUIZ, openGame, quizLink, repliesOf, roundsToPlay, scoreCard } from "./games.js";

export type ChatParts = GameParts & Uses<"outbox" | "channels">;

const LETTERS = ["A", "B"];

const tooLittle = (name: string): string => `I don't have enough history of you and ${name} for a new quiz.`;

/** Gives what to tell them now, if anything. */
export async function askForQuiz(
  service: ChatParts,
  tx: Queries,
  { friend, address }: Recipient,
): Promise<string | undefined> {
  const { name } = service.persona().profile;
  const policy = service.channels.policy(address);
  if (!policy.hasButtons && !canOpenLinks(service.settings, policy))
    return `The quiz is a web page, and ${name} hasn't given me a web address yet.`;
  const quiz = await openGame(service, tx, friend, address.id);
  if (quiz === "no-model") return "I can't make a quiz right now.";
  if (typeof quiz === "string") return tooLittle(name);
  await tx.jobs.schedule("quiz", quiz.id, service.clock());
  return quiz.state === "making" ? "Picking ten rounds from our old messages. Give me a minute." : undefined;
}

/** Tells a friend who asked for it how it has turned out. They must be locked. */
export async function announce(service: ChatParts, tx: Queries, quiz: Quiz, to: Recipient): Promise<void> {
  const { name } = service.persona().profile;
  const rounds = quiz.state === "ready" && (await roundsToPlay(service, tx, quiz));
  if ((await blocksOn(service, tx, to.friend)).length > 0) return;
  const intro = `Real or stand-in? One reply is what ${name} really sent you, and I wrote the other.`;
  if (rounds && service.channels.policy(to.address).hasButtons) return nextRound(service, tx, to, rounds, intro);
  const failure =
    quiz.problem === NO_QUIZ["too-little"]
      ? tooLittle(name)
      : "Sorry, I couldn't finish the quiz. Try /quiz again later.";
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
  const { name } = service.persona().profile;
  const verdict = `${isRight(next) ? "✅ Yes" : "❌ Fooled you"}: ${LETTERS[round.realSide]} was the real ${name}.`;
  await nextRound(service, tx, to, rounds, verdict);
}

async function nextRound(
  service: ChatParts,
  tx: Queries,
  to: Recipient,
  rounds: Round[],
  before: string,
): Promise<void> {
  const { outbox } = service;
  const { name } = service.persona().profile;
  const round = rounds.find(({ picked }) => picked === null);
  if (!round) {
    // Apart, so that the score can be forwarded by itself.
    for (const text of [before, scoreCard(name, rounds)]) await outbox.enqueue(tx, to, { kind: "notice", text });
    return;
  }
  const replies = repliesOf(round).map((reply, side) => `${LETTERS[side]}: ${reply}`);
  const question = `${rounds.indexOf(round) + 1}/${rounds.length}. You said: ${round.said}`;
  const buttons = LETTERS.map((letter, side) => ({ label: `${letter} is real`, value: `quiz ${round.id} ${side}` }));
  const text = [before, question, ...replies].join("\n\n");
  await outbox.enqueue(tx, to, { kind: "notice", text, buttons: JSON.stringify(buttons) });
}
