import { roundsOf } from "../../voice/rounds.js";
import type { Voice } from "../../voice/voice.js";
import { isStock, lettersOf } from "./reply.js";

/** "stock" is a short phrase that anyone might repeat. "longer" is somebody's own wording. */
export type Copy = "stock" | "longer";

/**
 * For each reply, whether it is in the archive word for word, whoever wrote it there. One long bubble is enough to
 * make a copy, while a short one counts only if it is the whole reply.
 */
export function findCopies(voice: Voice, replies: string[][]): (Copy | undefined)[] {
  const piecesOf = (bubbles: string[]): string[] => [bubbles.join(" "), ...bubbles].map(lettersOf);
  const wanted = new Set(replies.flatMap(piecesOf));
  const found = new Set<string>();
  const view = voice.seenBy({ exit: "owner" });
  for (const session of view.sessions()) {
    for (const turn of roundsOf(view.read(session)).flatMap(({ friend, me }) => [friend, me])) {
      for (const piece of piecesOf(turn.map(({ text }) => text))) if (wanted.has(piece)) found.add(piece);
    }
  }

  return replies.map((bubbles) => {
    const pieces = piecesOf(bubbles);
    if (pieces.some((piece) => found.has(piece) && !isStock(piece))) return "longer";
    return pieces[0] && found.has(pieces[0]) ? "stock" : undefined;
  });
}
