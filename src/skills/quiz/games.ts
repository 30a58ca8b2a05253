// Beginning a game, and finding one by its link.

import { randomBytes } from "node:crypto";
import { DAY } from "../../clock.js";
import { publicLink } from "../../delivery/outbox/links.js";
import { chatsOfPerson } from "../../people/chats.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Friend, Quiz, Round } from "../../store/tables.js";
import { fillNotice, type OwnWording } from "../../text/prompts.js";
import { candidatesIn, ROUNDS } from "./material.js";

const LINK_LASTS = 7 * DAY;

export type GameParts = Uses<"persona" | "settings" | "models" | "modelProfile" | "clock">;

/** For the owner. A friend is told only that there is too little, or that it cannot be done. */
export const NO_QUIZ = {
  "no-model": "A quiz needs a model to write the stand-in's replies. Choose one under Set-up in the console.",
  blocked: "They are blocked, so they could not open it. Allow them first.",
  unlinked:
    "No chat of your archive is linked to them, so there is no history to play with. Import your chat with them, and link it on their page in the console.",
  "too-little": `There is too little history with them for ${ROUNDS} new rounds. Import more of your chat with them. A tuned model can be asked only about your latest conversations, which it was not trained on.`,
  changed: "Some of their chat was removed from the voice, so the quiz has ended. Make it again.",
  unfit: "Too many of the model's replies could not be used. Try again, or with another PERSONA_MODEL.",
};

export function quizLink({ settings }: Uses<"settings">, { token }: Quiz): string {
  return publicLink(settings, `/quiz/${token}/`);
}

/**
 * Gives the friend's unfinished game, whose replies are paid for, or else a new one. The friend must be locked.
 * The quiz job then writes what rounds it lacks, and tells them at `addressId` if that is given.
 */
export async function openGame(
  service: GameParts,
  tx: Queries,
  friend: Friend,
  addressId: number | null = null,
): Promise<Quiz | keyof typeof NO_QUIZ> {
  const { voice } = service.persona();
  const now = service.clock();
  const chats = await chatsOfPerson(service, tx, friend);
  if (friend.standing === "blocked") return "blocked";
  if (!voice || chats.length === 0) return "unlinked";

  const last = await tx.quizzes.latest(friend.id);
  const rounds = last ? await tx.quizzes.rounds(last.id) : [];
  const fresh = { token: randomBytes(16).toString("hex"), expiresAt: now + LINK_LASTS, addressId };
  const isTheirs = rounds.every(await theirRounds(service, tx, friend));
  const open = isTheirs && rounds.filter(({ picked }) => picked !== null).length < ROUNDS ? last : undefined;

  const wanted = ROUNDS - (open ? rounds.length : 0);
  const isTuned = service.modelProfile().hasReadArchive;
  if (wanted > 0 && !service.models.persona) return "no-model";
  if (wanted > 0 && candidatesIn(voice, chats, await tx.quizzes.roundsOf(friend.id), isTuned).length < wanted)
    return "too-little";
  if (!open) return tx.quizzes.add({ ...fresh, friendId: friend.id, state: "making" });

  const changes = {
    ...fresh,
    // It follows them to the handle that they ask from.
    ...(addressId ? { friendId: friend.id } : { addressId: open.addressId }),
    // A link that has run out stays dead.
    token: open.expiresAt > now ? open.token : fresh.token,
    ...(open.state === "failed" && { state: "making" as const, problem: null }),
    // Only the owner may pay again for a model whose replies could not be used.
    ...(open.state === "failed" && !addressId && { tries: 0 }),
  };
  await tx.quizzes.update(open.id, changes);
  return { ...open, ...changes };
}

/** Whether a round is from a chat that is theirs now. It may have been linked to the wrong person, and unlinked since. */
async function theirRounds(service: GameParts, tx: Queries, friend: Friend): Promise<(round: Round) => boolean> {
  const directory = service.persona().voice?.directory();
  const chats = await chatsOfPerson(service, tx, friend);
  return ({ chatKey }) => chats.includes(directory?.numberOf(chatKey) ?? -1);
}

/** Call it when a link has changed. The rounds of a chat that they have lost, and their corrections, wait unseen for it. */
export async function reviewGames(service: GameParts, tx: Queries, friendId: number): Promise<void> {
  const isTheirs = await theirRounds(service, tx, await tx.friends.lock(friendId));
  for (const round of await tx.quizzes.roundsOf(friendId))
    if (isTheirs(round) === Boolean(round.isWithheld)) await tx.quizzes.withhold(round.id, round.isWithheld ? 0 : 1);
}

/** Undefined if it may not be played now. */
export async function roundsToPlay(service: GameParts, tx: Queries, quiz: Quiz): Promise<Round[] | undefined> {
  const [friend, rounds] = [await tx.friends.byId(quiz.friendId), await tx.quizzes.rounds(quiz.id)];
  const isOpen = service.clock() < quiz.expiresAt && friend.standing !== "blocked";
  return isOpen && rounds.every(await theirRounds(service, tx, friend)) ? rounds : undefined;
}

export function repliesOf({ real, standIn, realSide }: Round): [string, string] {
  return realSide === 0 ? [real, standIn] : [standIn, real];
}

export function isRight({ picked, realSide }: Round): boolean {
  return picked === realSide;
}

/** Made to be passed on, so it holds none of the words. */
export function scoreCard(own: OwnWording, rounds: Round[], language: string | null = "en"): string {
  const squares = rounds.map((round) => (isRight(round) ? "🟩" : "🟥")).join("");
  const score = { right: rounds.filter(isRight).length, rounds: rounds.length };
  return `${fillNotice("quiz/score", language, score, own)}\n${squares}`;
}
