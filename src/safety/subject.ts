// What a friend asks to be pictured goes into the prompt as they wrote it, or not at all.

import { isRarerWord } from "./scene/dictionary.js";
import { NAMES, ROLES } from "./scene/words.js";
import { sceneWithoutPeople } from "./scene.js";

const ONE_OF_US =
  /^(?:you|u|me|us)\b(?!['’])|\b(?:yourself|myself|ourselves|(?:with|and|beside|to|put|add|draw|show) (?:you|u|me|us))\b/i;
const HUMAN =
  /\b(?:people|persons?|humans?|wom[ae]n|m[ae]n|girls?|boys?|child(?:ren)?|kids?|bab(?:y|ies)|toddlers?|teen\w*|adults?|couple|crowd|family|guys?|lady|someone|somebody|faces?|selfie|portrait|he|she|his|her|bride|groom|friends)\b/i;

export function namesSomebody(subject: string, names: string[]): boolean {
  const isSomebody = (word: string): boolean =>
    NAMES.has(word) || ROLES.has(word) || names.some((name) => name.toLowerCase().split(/\s+/).includes(word));
  // In a reply, an odd word after "at" or "to" is where the day went. Here it may be whom a dog is barking at.
  const strict = subject
    .replace(/\b(?:at|to|towards) (?!the\b)/gi, "beside ")
    .replace(/\b[a-z]+\b/g, (word) => (isRarerWord(word) && !isSomebody(word) ? "thing" : word));
  return ONE_OF_US.test(subject) || sceneWithoutPeople(strict, { friendSaid: "", names }) !== strict;
}

/** By a vision model's account of a picture. One that will not say counts as a yes. */
export function showsPeople(account: string): boolean {
  const affirmed = account.replace(
    /\b(?:no|without(?: any)?) (?:\w+ )?(?:people|persons?|humans?|faces?)(?: or \w+)?|\bpeople: *no(?:ne)?\b/gi,
    "",
  );
  return !account.trim() || HUMAN.test(affirmed) || /^yes\b|\b(?:sorry|can['’]?t|cannot|unable)\b/i.test(affirmed);
}
