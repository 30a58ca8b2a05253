import { guessLanguage } from "../../classifier/language.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";

/** Gives the friend with the language of these words, if that is plain. One that has no notices counts as English. */
export async function noteLanguage(tx: Queries, friend: Friend, words: string): Promise<Friend> {
  // What follows a command is a name, a place or a search, from any language.
  if (words.trimStart().startsWith("/")) return friend;
  const { likeliest, isSure } = guessLanguage(words);
  const language = likeliest === "other" ? "en" : likeliest;
  if (!isSure || language === (friend.language ?? "en")) return friend;
  await tx.friends.update(friend.id, { language });
  return { ...friend, language };
}
