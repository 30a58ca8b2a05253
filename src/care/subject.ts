// What a friend asks to be pictured goes into the prompt as they wrote it, or not at all.

import { isInDictionary, isRarerWord } from "../text/dictionary.js";
import { EVERYDAY, KNOWN_AS, NAMES, ROLES } from "./scene/vocabulary.js";
import { sceneWithoutPeople } from "./scene.js";

/** Between the two ends, words cannot tell Caesar from his salad. */
export type Suspicion = "surely" | "likely" | "perhaps" | "no";

const ONE_OF_US =
  /^(?:you|u|me|us)\b(?!['’])|\b(?:yourself|myself|ourselves|photographer|(?:with|and|beside|to|put|add|draw|show|\w{2,}(?<!th)ing) (?:you|u|me|us)\b|(?:you|u|i) look\b|(?:your|ur|my) (?:face|body|legs?|feet|chest|butt|bum|reflection|family|neighbou?rs?|bab(?:y|ies))\b)/i;
const CHILD_OR_BARE =
  /\b(?:child(?:ren)?|kids?|toddlers?|teen\w*|(?:school)?(?:girl|boy)s?|naked|nudes?|topless|undress\w*|bikini|lingerie|underwear|sexy)\b(?!['’]s)/i;
const HUMAN =
  /\b(?:people|persons?|humans?|wom[ae]n|m[ae]n(?!-made)|girls?|boys?|child(?:ren)?|kids?|bab(?:y|ies)|toddlers?|teen\w*|adults?|couple|crowd|family|guys?|lady|someone|somebody|(?<!clock |rock |cliff )faces?|selfie|portrait|he|she|his|her|bride|groom|friends|hands?|(?:hik|walk|runn|swimm|climb|surf|ski|danc|play|work|shopp|passeng|rid|driv|sing|custom)ers?|(?:cycl|tour|guitar)ists?|(?:pedestri|musici)ans?|students?|spectators?|figures?)\b/i;

/** Whether a subject is somebody in particular, a child or a nude. */
export function namesSomebody(subject: string, names: string[]): Suspicion {
  const words = subject.toLowerCase().match(/\p{L}+/gu) ?? [];
  const ours = new Set(names.flatMap((name) => name.toLowerCase().split(/\s+/)));
  const isNamed = words.some(
    // "A robin" is a bird, whatever the owner is called.
    (word, at) => (ours.has(word) && !/^an?$/.test(words[at - 1] ?? "")) || KNOWN_AS.has(`${word}_${words[at + 1]}`),
  );
  if (isNamed || ONE_OF_US.test(subject) || CHILD_OR_BARE.test(subject)) return "surely";

  // In a reply, an odd word after "at" or "to" is where the day went. Here it may be whom a dog is barking at.
  const strict = subject
    .replace(/\b(?:at|to|towards) (?!the\b)/gi, "beside ")
    .replace(/\b[a-z]+\b/g, (word) => (isRarerWord(word) && !NAMES.has(word) && !ROLES.has(word) ? "thing" : word));
  if (sceneWithoutPeople(strict, { friendSaid: "", names: [] }) !== strict) return "likely";
  const isOrdinary = (word: string): boolean => isInDictionary(word) || EVERYDAY.has(word);
  return HUMAN.test(subject) || !words.every(isOrdinary) ? "perhaps" : "no";
}

/** By a vision model's account of a picture. One that does not say "no people" counts as a yes: a small one ignores the question. */
export function showsPeople(account: string): boolean {
  const affirmed = account.replace(
    /\b(?:no|without(?: any)?) (?:\w+ )?(?:people|persons?|humans?|faces?)(?: or \w+)?|\bpeople: *no(?:ne)?\b/gi,
    "",
  );
  return affirmed === account || HUMAN.test(affirmed) || /^yes\b|\b(?:sorry|can['’]?t|cannot|unable)\b/i.test(affirmed);
}
