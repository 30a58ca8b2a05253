import { hash } from "node:crypto";

/** A salted hash, so that a name, number or word can be stored and matched, but not read. */
export type Seal = (text: string) => string;

export function sealWith(salt: string): Seal {
  return (text) => hash("sha256", `${salt}${text}`, "base64url").slice(0, 12);
}

/** Archives have few distinct words and sealing is slow, so results are cached, up to a bound. */
export function memoised<Value>(work: (key: string) => Value): (key: string) => Value {
  const answers = new Map<string, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) {
      if (answers.size > 200_000) answers.clear();
      answer = work(key);
      answers.set(key, answer);
    }
    return answer;
  };
}
