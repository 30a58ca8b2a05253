// What the persona did not know goes to the owner, and their answer goes back to that friend alone.

import { hash } from "node:crypto";
import { DAY } from "../clock.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { clausesOf } from "../text/filler.js";
import { wordsOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import { fillPrompt } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import { gist, quoteOf } from "./call-owner.js";
import { sendInPerson } from "./in-person.js";
import { labelOf } from "./naming.js";

const QUESTION_LENGTH = 200;
const ANSWER_LENGTH = 300;
/** From one friend in a day. Past the first few they wait in the console, and the owner is not texted. */
const QUESTIONS = { texted: 2, kept: 10 };

export async function mayAskOwner({ clock }: Uses<"clock">, tx: Queries, friendId: number): Promise<boolean> {
  return (await askedToday(tx, friendId, clock())) < QUESTIONS.kept;
}

async function askedToday(tx: Queries, friendId: number, now: number): Promise<number> {
  return (await tx.alerts.about(friendId, now - DAY)).filter(({ kind }) => kind === "question").length;
}

/** The same question is put once a day, and not at all if it has come to the owner as an invitation. */
export async function askOwner(
  service: Uses<"alerts" | "channels" | "clock">,
  tx: Queries,
  friend: Friend,
  words: string,
): Promise<void> {
  const earlier = await tx.alerts.about(friend.id, service.clock() - DAY);
  if (earlier.some(({ kind, quote }) => kind === "invitation" && gist(quote) === gist(quoteOf(words)))) return;
  const question = cutAtWord(oneLine(words), QUESTION_LENGTH);
  await service.alerts.raise(tx, {
    kind: "question",
    key: `question ${friend.id} ${Math.floor(service.clock() / DAY)} ${hash("sha256", question.toLowerCase())}`,
    friendId: friend.id,
    summary: `${labelOf(service, friend)} asked something that it does not know.`,
    quote: question,
    isQuiet: (await askedToday(tx, friend.id, service.clock())) >= QUESTIONS.texted,
  });
}

/**
 * Sends the answer as the owner's own, and has it remembered with that friend. A second press does nothing.
 * If it can be remembered but not sent, gives the reason.
 */
export async function answerQuestion(
  service: Uses<"store" | "outbox" | "channels" | "clock">,
  id: number,
  answer: string,
): Promise<string | undefined> {
  const { store, clock } = service;
  const { kind, friendId, quote } = (await store.alerts.byId(id)) ?? {};
  if (kind !== "question" || !friendId) throw new UserError("That question is no longer stored.");
  return store.transaction(async (tx) => {
    const friend = await tx.friends.lock(friendId);
    if (!(await tx.alerts.takeToAnswer(id, clock()))) return undefined;
    await rememberAnswer(service, tx, friend, quote ?? "", answer);
    return sendInPerson(service, tx, friendId, answer).then(
      () => undefined,
      (error) => {
        if (error instanceof UserError) return error.message;
        throw error;
      },
    );
  });
}

const PUTS_OFF = phrases`
  no (?:idea|clue|comment)|(?:dont|cant|not) (?:\w+ )?(?:know|remember|recall|say|saying|sure|tell|telling)|dunno|idk|(?:i )?(?:forget|forgot)$
  ^(?:(?:ill|will|let me|lemme|gonna) )?(?:tell you|explain|check|think|find out|look it up|get back|call|ring|text you|talk|speak|ask)
  ^(?:hang|hold) on|^(?:one|a|just a|give me a|gimme a) (?:sec|second|min|minute|mo|moment)$|^(?:later|brb|wait|not now|never mind|nvm)$
  ^(?:im )?(?:busy|driving|in a meeting)(?: right now| now| atm)?$|your (?:own )?business|rather not|wouldnt you like|nice try|^(?:its a )?(?:secret|long story)$|(?:good|great|weird|random) question
  ni idea|no (?:lo )?se|te (?:lo )?(?:digo|cuento)|nao sei|keine ahnung|weiss (?:ich )?nicht|sag ich dir|aucune idee|sais pas|je te (?:le )?dis|non (?:lo )?so|te lo dico
`;
const NOISE =
  /^(?:[ha]{3,}|h[ei]+(?:h[ei]+)*|[jk][jka]{2,}|lo+l|lmao|omg|h*m+|u[hm]+|o+h|a+h|ok|okay|well|wow|sorry|hello|mate|x+)$/;

/** A reply to a question may only laugh, ask back or put it off, and that is no fact to remember. */
export function mayBeAnswer(reply: string): boolean {
  return clausesOf(reply).some((clause) => {
    const words = wordsOf(clause).filter((word) => /[\p{L}\p{N}]/u.test(word) && !NOISE.test(word));
    const asksBack = /[?？¿؟]/.test(clause) || /^(?:why|how come|who told|who wants)\b/.test(words.join(" "));
    return words.length > 0 && !asksBack && !PUTS_OFF.test(plain(words.join(" ")));
  });
}

export async function rememberAnswer(
  { clock }: Uses<"clock">,
  tx: Queries,
  { id: friendId, isGroup }: Friend,
  question: string,
  answer: string,
): Promise<void> {
  const text = fillPrompt("notes/answered", { question, answer: cutAtWord(oneLine(answer), ANSWER_LENGTH) });
  // It quotes a member, who must be able to have their words erased.
  if (!isGroup) await tx.memories.add({ friendId, kind: "fact", text, createdAt: clock() });
}
