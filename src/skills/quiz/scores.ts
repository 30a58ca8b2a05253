import type { ListedFriend } from "../../store/records.js";
import type { Queries } from "../../store/store.js";
import { type Share, shareOf } from "../../text/share.js";

/** How often the stand-in was picked as the real one. Half is perfect: friends are then guessing. */
export interface Score extends Share {
  name: string;
  rounds: number;
  fooled: number;
}

export interface Scores {
  /** The sharpest first. */
  friends: Score[];
  models: Score[];
}

export async function scoresOf(store: Queries, labelOf: (friend: ListedFriend) => string): Promise<Scores> {
  const [tallies, friends] = [await store.quizzes.tallies(), await store.records.friends()];
  const personOf = (id: number) => {
    const friend = friends.find((one) => one.id === id);
    return friends.find((one) => one.id === friend?.personId) ?? friend;
  };
  function by(keyOf: (tally: (typeof tallies)[number]) => [key: unknown, name: string]): Score[] {
    const sums = new Map<unknown, Omit<Score, keyof Share>>();
    for (const tally of tallies) {
      const [key, name] = keyOf(tally);
      const { rounds = 0, fooled = 0 } = sums.get(key) ?? {};
      sums.set(key, { name, rounds: rounds + tally.rounds, fooled: fooled + tally.fooled });
    }
    return [...sums.values()]
      .map((sum) => ({ ...sum, ...shareOf(sum.fooled, sum.rounds) }))
      .sort((a, b) => a.share - b.share);
  }
  return {
    friends: by(({ friendId }) => {
      const person = personOf(friendId);
      return [person, person ? labelOf(person) : ""];
    }),
    models: by(({ model }) => [model, model]),
  };
}
