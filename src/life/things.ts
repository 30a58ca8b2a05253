// The owner's pets and things, from persona.yaml and the names of their photos, so that a picture shows the right one.

import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, RollPhoto } from "../store/tables.js";
import { isInDictionary, isRarerWord } from "../text/dictionary.js";
import { wordsOf } from "../text/normalise.js";
import { loadGivenNames } from "../voice/archive/protect/given-names.js";
import { kindOf as kindOfWord } from "../voice/archive/protect/ordinary-words.js";
import { mayGet } from "./camera-roll.js";

/** What a friend may call a thing, and then the kinds of it. A closed list, since "Tom is a plumber" must stay a person. */
const FAMILIES = [
  [
    "dog|pup|puppy|doggo|doggy|pooch",
    "\\w*hound|\\w*doodle|\\w+poo|\\w+dog|terrier|spaniel|retriever|collie|shepherd|lab|labrador|poodle|whippet|lurcher|beagle|pug|corgi|husky|dachshund|chihuahua|dalmatian|mutt|mongrel|staffie|frenchie|schnauzer|rottweiler|doberman|mastiff|setter|pointer|shiba|akita|vizsla|pomeranian|russell|dane|tzu|pit ?bull",
  ],
  ["cat|kitten|kitty|moggy", "tabby|siamese|ragdoll|tortoiseshell|calico|tomcat|coon|shorthair|sphynx"],
  ["bird", "parrot|budgie|cockatiel|cockatoo|canary|parakeet|macaw|hen|chicken|duck|pigeon"],
  ["horse|pony", "mare|gelding|stallion"],
  ["rabbit|bunny", "lop"],
  ["fish", "goldfish|betta|koi"],
  [
    "pet",
    "hamster|gerbil|pig|rat|mouse|ferret|chinchilla|hedgehog|tortoise|turtle|gecko|lizard|dragon|snake|python|frog|axolotl|tarantula|goat|sheep|donkey|alpaca",
  ],
  ["bike|bicycle", "tandem|fixie|brompton|motorbike|motorcycle|scooter|vespa"],
  ["car|van", "\\w+van|camper|truck|jeep|hatchback"],
  ["boat", "\\w+boat|dinghy|kayak|canoe|yacht"],
  ["plant", "\\w+plant|cactus|fern|monstera|bonsai|ficus|orchid"],
].map(([called = "", kinds]) => ({ called, is: new RegExp(`\\b(?:${called}|${kinds})s?\\b`, "i"), kinds }));
const ANIMALS = FAMILIES.slice(0, 7);

const KIND = `(?:${FAMILIES.flatMap(({ called, kinds }) => [called, kinds]).join("|")})`;
const NOT_ADJECTIVE = "an?|the|my|his|her|their|our|and|or|with|of|to|for|on|in|at|by|is|has|who|that";
const WHAT = `(?<what>(?:(?!(?:${NOT_ADJECTIVE}) )[\\p{L}\\d-]+ ){0,3}${KIND})s?`;
const WHOSE = "(?:an?|the|my|his|her|their|our|two|three|four|\\p{L}+['’]s)";
/** "A dog walker" is no dog. */
const ENDS = "(?=$|[,.;:!)]| (?:who|which|that|and|with|from|of|in|at|on|he|she|they|i)\\b)";
const NAME = "(?<names>[\\p{L}-]+(?:(?:, | and | & )[\\p{L}-]+){0,3})";
const DESCRIPTIONS = [
  `\\b${WHOSE} ${WHAT}(?:['’]s name is|,? (?:(?:who |which )?(?:is |are )?(?:called|named))| is| are|[,:]| [-–—])? [("“]?${NAME}`,
  `\\b${NAME}(?:,| is| are|:| [-–—])? \\(?${WHOSE} ${WHAT}${ENDS}`,
  `\\b(?:has|have|owns?|keeps?|rides?|drives?|lives? with) an? ${WHAT}${ENDS}`,
].map((pattern) => new RegExp(pattern, "giu"));
const NOT_A_NAME =
  /^(?:\P{Lu}.*|I|He|She|It|They|We|This|That|There|Ha(?:s|ve)|Owns|Keeps|Loves|Likes|Wants|Walks|Rides|Drives|With|\w+days?)$/u;

const KIN =
  /^(?:me|myself|us|selfie|mum|mom|dad|mother|father|brother|sister|son|daughter|baby|kids?|wife|husband|partner|\w*friends?|nephew|niece|cousin|aunt\w*|uncle|nan|gran(?:ny|[dmp]a\w*|d[cdfmps]\w+)?|family)$/i;
const HUMAN = /\b(?:wom[ae]n|m[ae]n|girls?|boys?|child(?:ren)?|kids?|baby|person|people|couple|selfie|me)\b/i;

let givenNames: ReadonlySet<string> | undefined;

export interface Thing {
  name?: string;
  /** "brindle greyhound" */
  what?: string;
  /** The allowed photos that the owner has named as it. */
  photos: RollPhoto[];
}

/** A picture can be asked to copy its reference, so it has only the photos that `friend`, or else anybody, may be sent. */
export async function knownThings({ persona }: Uses<"persona">, tx: Queries, friend?: Friend): Promise<Thing[]> {
  const { name: owner, bio, routine, facts } = persona().profile;
  const named = (await tx.cameraRoll.allowed()).filter((photo) => photo.name && mayGet(friend, photo));
  const things = thingsDescribed([bio, routine, ...facts, ...named.map(({ name }) => name)].join("\n"), owner);
  for (const photo of named) {
    const label = String(photo.name).replace(/^(?:my|our|the|an?) /i, "");
    const alike = things.filter((one) => isKind(label) && familyOf(one) === familyOf({ what: label }));
    const isIt = ({ name }: Thing) => name && new RegExp(`^${escaped(name)}(?:$|,| the | \\()`, "i").test(label);
    const thing = things.find(isIt) ?? (alike.length === 1 ? alike[0] : undefined);
    if (thing) thing.photos.push(photo);
    else if (!isPerson(label, photo, owner))
      things.push({ name: label, what: isKind(label) ? label : undefined, photos: [photo] });
  }
  return things;
}

/** A thing's name is hidden from the check for people, so a photo that is named after somebody must not become one. */
function isPerson(label: string, { caption }: RollPhoto, owner: string): boolean {
  if (isKind(label)) return false;
  // "Anna's garden" is a garden.
  const words = wordsOf(label.replace(/\S+['’]s (?=.)/gu, ""));
  if (words.some((word) => KIN.test(word) || wordsOf(owner).includes(word))) return true;
  const [isAnimalShown, isHumanShown] = [ANIMALS.some(({ is }) => is.test(caption ?? "")), HUMAN.test(caption ?? "")];
  givenNames ??= loadGivenNames();
  if (words.some((word) => givenNames?.has(word) && (kindOfWord(word) === "name" || words.length === 1)))
    return isHumanShown || !isAnimalShown;
  if (!/^\p{Lu}|^\p{Lo}/u.test(label) || FAMILIES.some(({ is }) => is.test(`${label} ${caption}`))) return false;
  // No list has every name, so with nothing to say what the photo shows, only a word of the dictionary will do.
  return caption ? isHumanShown : !words.every((word) => isInDictionary(word) || isRarerWord(word));
}

export function thingsDescribed(text: string, owner: string): Thing[] {
  const things: Thing[] = [];
  for (const [index, pattern] of DESCRIPTIONS.entries())
    for (const { groups: { what = "", names = "" } = {} } of text.matchAll(pattern)) {
      const listed = names.split(/, | and | & /);
      // In "a cat, Mo, and Anna" only the first is a cat.
      const [nearest] = index === 0 ? listed : listed.toReversed();
      const isPlural = text.includes(`${what}s`);
      for (const name of isPlural ? listed : [nearest ?? ""])
        if (
          name &&
          !NOT_A_NAME.test(name) &&
          !owner.split(" ").includes(name) &&
          !things.some((one) => one.name === name)
        )
          things.push({ name, what, photos: [] });
      if (!names && !things.some((one) => familyOf(one) === familyOf({ what }))) things.push({ what, photos: [] });
    }
  return things;
}

const familyOf = ({ what = "" }: Pick<Thing, "what">) =>
  FAMILIES.find(({ is }) => is.test(what.split(" ").at(-1) ?? ""));
const isKind = (what: string): boolean => Boolean(familyOf({ what }));
export const isAnimal = (thing: Thing): boolean => ANIMALS.some((family) => family === familyOf(thing));

/** Whose words they are: a friend's "my dog" is another dog. */
type Speaker = "owner" | "friend";

const escaped = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** "biscuit" is the dog, and "a biscuit" is not. */
function mention(name: string, speaker: Speaker): RegExp {
  const anyOld = `an?|some|another${speaker === "friend" ? "|my|our" : ""}`;
  const before = `(?<!\\b(?:${anyOld}) (?:(?!(?:of|with|and|for|on|in|to|at|by) )\\p{Ll}+ )?)`;
  return new RegExp(`${before}(?<![\\p{L}\\d])${escaped(name)}(?![\\p{L}\\d])`, "iu");
}

/** Where a text speaks of a thing: by its name, or as "your dog" if there is only one. */
function mentionOf(thing: Thing, things: Thing[], speaker: Speaker): RegExp | undefined {
  const family = familyOf(thing);
  const kindOf = ({ what }: Thing): string => what?.split(" ").at(-1) ?? "";
  const isOnly = (same: (other: Thing) => boolean): boolean => things.filter(same).length === 1;
  const words = [
    ...(family && isOnly((other) => familyOf(other) === family) ? [family.called] : []),
    ...(family && isOnly((other) => kindOf(other) === kindOf(thing)) ? [escaped(kindOf(thing))] : []),
  ];
  const whose = `the|${speaker === "friend" ? "your|ur|yer" : "my|our"}`;
  const ways = [
    ...(words.length > 0 ? [`\\b(?:${whose}) (?:little |old |new |lovely )?(?:${words.join("|")})\\b`] : []),
    ...(thing.name ? [mention(thing.name, speaker).source] : []),
  ];
  return ways.length > 0 ? new RegExp(ways.join("|"), "iu") : undefined;
}

export function thingsIn(text: string, things: Thing[], speaker: Speaker): Thing[] {
  return things.filter((thing) => mentionOf(thing, things, speaker)?.test(text));
}

/** The things in a text, and the text without their names, which a check for people would take for somebody's. */
export function withoutNames(text: string, things: Thing[], speaker: Speaker) {
  const shown = thingsIn(text, things, speaker);
  const unnamed = shown.reduce((words, thing) => {
    const pattern = new RegExp(mentionOf(thing, things, speaker) ?? "", "giu");
    return words.replace(pattern, `the ${familyOf(thing)?.called.split("|")[0] ?? "thing"}`);
  }, text);
  return { shown, unnamed: unnamed.replace(/\b(?:your|ur|the) the\b/gi, "the") };
}
