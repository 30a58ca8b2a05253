// A friend asks about the owner's life, and the persona does not know.

import { anyOf, phrases, plain } from "../text/phrases.js";
import { sharingWords } from "../text/subjects.js";
import type { Profile } from "../voice/profile.js";
import { lastWords, type ReplyContext } from "./request.js";

/** How a prompted model says that it does not know, in any language. */
export const ASK_MARK = /\[ask\]|\(ask\)/gi;

const PARTICULAR = anyOf(`
  names?, called, surname, birthday, age, job, school, uni, university, degree, hometown, car, allerg\\w+, size, born, married
`);

const ASKS_FOR_A_FACT = phrases`
  (?:what|whats|who|whos|when|whens|which|where|how (?:old|many|long|tall)) ~ (?:your|you) ~ ${PARTICULAR}
  (?:name|age) of your|how (?:old|tall) (?:are you|is your)|how many \w+ (?:do you have|have you got)
  (?:where|when|what year|which \w+) (?:did|were) you (?:grow|go to (?:school|uni|college)|study|meet|move|graduate|born|get married)
  what (?:does|do) your \w+ do|do you have (?:any |a )?(?:siblings|brothers?|sisters?|kids|children|pets?)
`;
const ABOUT_THEM = phrases`you|your|youre|tu|tus|te|ti|teu|tua|voce|seu|sua|du|deine?n?|ton|ta|tes|toi|tuo|tuoi`;
const ASKS = phrases`\?|^(?:what|whats|who|whos|when|where|which|how|do you|did you|have you|are you)`;
/** The owner could not say either. */
const OF_THE_MOMENT = phrases`how (?:are|r) you|you (?:think|reckon|want|wanna|fancy|feel|feeling|mean|doing|up to|ok|going to|gonna)|should|would|will`;
const DOES_NOT_KNOW = phrases`
  no (?:idea|clue)|(?:dont|cant) (?:actually |really |even )?(?:know|remember|recall)(?! (?:what|why|how|about|if|whether))|couldnt (?:tell you|say)|dunno|idk|not sure(?! (?:if|about|how|why))
  (?:have|need) to ask|drawing a blank|escapes me|ni idea|no (?:lo )?se|nao sei|keine ahnung|aucune idee|sais pas|non (?:lo )?so
`;

/** A question for a name, a date or the like, with nothing in the profile or the notes that bears on it. */
export function lacksAnswer({ bio = "", routine = "", facts }: Profile, prompt: ReplyContext): boolean {
  const asked = lastWords(prompt);
  if (!ASKS_FOR_A_FACT.test(plain(asked)) || OF_THE_MOMENT.test(plain(asked)) || prompt.relatedFacts?.length)
    return false;
  return (
    sharingWords(asked, [bio, routine, ...facts, ...(prompt.about ?? []), ...prompt.notes], (known) => known).length ===
    0
  );
}

/** A name or a number that the model was given nowhere, in answer to a question that `lacksAnswer`. */
export function inventsDetail(output: string, shown: string[]): boolean {
  const given = shown.join("\n").toLowerCase();
  const details = output.match(/(?<=[\p{L},] |\b(?:Mrs?|Ms|Dr|St)\. )\p{Lu}\p{Ll}{2,}|\b\d{2,4}\b/gu) ?? [];
  return details.some((detail) => !given.includes(detail.toLowerCase()));
}

/** Whether the model owned up to not knowing something that the friend asked about the owner. */
export function admitsNotKnowing(asked: string, output: string): boolean {
  if (output.search(ASK_MARK) >= 0) return true;
  const question = plain(asked);
  return (
    ABOUT_THEM.test(question) &&
    ASKS.test(question) &&
    !OF_THE_MOMENT.test(question) &&
    DOES_NOT_KNOW.test(plain(output))
  );
}

/** A small model also gives the bare mark for news, where "couldn't tell you" is no answer. */
export function isStrayMark(asked: string, output: string): boolean {
  const isBare = output.search(ASK_MARK) >= 0 && !output.replace(ASK_MARK, "").trim();
  return isBare && !/[?¿？؟]/.test(asked) && !ASKS.test(plain(asked));
}
