// A round copies words out of the voice, so they must go when those are removed from it.

import { MINUTE } from "../../clock.js";
import type { Store } from "../../store/store.js";
import type { Round } from "../../store/tables.js";
import { wordsOf } from "../../text/normalise.js";
import type { ScreenedMessage } from "../../voice/archive/protect/screen.js";
import { excluder } from "../../voice/archive/store/exclude.js";
import { Manifest } from "../../voice/archive/store/manifest.js";
import type { Voice } from "../../voice/voice.js";
import { NO_QUIZ } from "./games.js";
import { ROUNDS } from "./material.js";

/** Every other round stays, and every score. An unfinished game that loses one ends, until it is asked for again. */
export async function eraseRemovedRounds(store: Store, voice: Voice | undefined): Promise<void> {
  const isRemoved = voice ? removedFrom(voice) : () => true;
  for (const friendId of await store.quizzes.friendIds()) {
    await store.transaction(async (tx) => {
      await tx.friends.lock(friendId);
      const rounds = await tx.quizzes.roundsOf(friendId);
      for (const round of rounds.filter((one) => one.said && isRemoved(one))) {
        await tx.quizzes.eraseWords(friendId, round);
        const played = rounds.filter(({ quizId, picked }) => quizId === round.quizId && picked !== null);
        if (played.length < ROUNDS)
          await tx.quizzes.update(round.quizId, { state: "failed", problem: NO_QUIZ.changed, expiresAt: 0 });
      }
    });
  }
}

function removedFrom(voice: Voice): (round: Round) => boolean {
  const [view, exclude] = [voice.seenBy({ exit: "owner" }), excluder(new Manifest(voice.manifest))];
  const sessions = view.sessions();
  return ({ chatKey, saidAt: at, said, real, standIn }) => {
    const chat = voice.directory().numberOf(chatKey);
    // Another export of the chat may have moved it by some seconds.
    const session = sessions.findLast((one) => one.chat === chat && one.at <= at + MINUTE);
    const held = new Set((session ? view.read(session) : []).flatMap(({ text }) => wordsOf(text)));
    // The stand-in's reply was never in the voice, and may name what has been excluded since.
    const lines = [said, real, standIn].map((text) => ({ by: "me", text, at, follows: true }) as ScreenedMessage);
    exclude(chat, lines);
    return lines.some(({ leftOut }) => leftOut) || wordsOf(`${said} ${real}`).some((word) => !held.has(word));
  };
}
