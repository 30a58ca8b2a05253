// Who may see what of the archive. A chat reaches only the friend whose number or email address it is with,
// or to whom the owner has linked it.
// Everyone else gets small talk: exchanges in which neither side tells of anything.

import { parsePhoneNumberFromString } from "libphonenumber-js";
import { countryOf, spellingsOf } from "../text/phone-numbers.js";
import { type ExchangeRow, readFact, type VoiceFile } from "./file.js";
import { sealWith } from "./seal.js";
import { isGeneric, isSmallTalk } from "./small-talk.js";
import { hashOfWords, proseOf } from "./stretches.js";

/** The chats that are the friend's own, or "owner" for the owner at their terminal. */
export type Audience = readonly number[] | "owner";

/** What the archive's ledger holds of whom a chat is with. All of it is sealed. */
export interface ChatIdentity {
  /** Its label. */
  key: string;
  /** The numbers and addresses of the other side, as the archive wrote them. Absent if it was imported without. */
  handles?: string[];
  /** One mark for each person whom it may be with. Two spellings of a number have the same. */
  people?: string[];
  /** Absent until it is imported by a version that records this, and until then it may be one. */
  isGroup?: boolean;
}

export function isWithOnePerson({ people = [], isGroup }: ChatIdentity): boolean {
  return people.length <= 1 && isGroup === false;
}

/** Past this length a bubble holds a whole stretch, and is caught as one. */
const LONGEST_BUBBLE = 12;

/** Finds the chats that are with a handle. A number with no country code is taken to be from `homeCountry`. */
export function chatLinker(file: VoiceFile): (handle: string, homeCountry: string, keys?: string[]) => number[] {
  const { salt, chats } = readFact<{ salt: string; chats: ChatIdentity[] }>(file, "ledger");
  const seal = sealWith(salt);
  const byHandle = new Map<string, number[]>();
  for (const [chat, { key, handles = [key], people = [] }] of chats.entries()) {
    // Two people who were saved under one name.
    if (people.length > 1) continue;
    for (const sealed of handles) byHandle.set(sealed, [...(byHandle.get(sealed) ?? []), chat]);
  }
  const byKey = new Map(chats.flatMap((one, chat) => (isWithOnePerson(one) ? [[one.key, chat] as const] : [])));
  return (handle, homeCountry, keys = []) => [
    ...new Set([
      ...spellingsOf(handle)
        .flatMap((one) => writtenForms(one, homeCountry))
        .flatMap((spelling) => byHandle.get(seal(`chat ${spelling}`)) ?? []),
      ...keys.flatMap((key) => byKey.get(key) ?? []),
    ]),
  ];
}

function writtenForms(handle: string, homeCountry: string): string[] {
  const number = handle.startsWith("+") ? parsePhoneNumberFromString(handle) : undefined;
  if (!number) return handle.includes("@") ? [handle.toLowerCase()] : [];
  const digits = handle.slice(1);
  const isHome = countryOf(handle) === homeCountry;
  // An outdated spelling could be read as another number: Mexico's 1 55… as one in the United States.
  const national =
    isHome && number.isPossible() ? [number.nationalNumber, number.formatNational().replace(/\D/g, "")] : [];
  // Without its "+", a foreign number could be somebody's at home.
  return [
    handle,
    number.formatInternational(),
    `00${digits}`,
    ...national,
    ...(isHome || digits.length > 11 ? [digits] : []),
  ];
}

export function isSmallTalkExchange({ friend, me }: Pick<ExchangeRow, "friend" | "me">): boolean {
  return isGeneric(me.split("\n")) && isGeneric(friend.split("\n"));
}

/** Records which chats each short bubble was said in. A voice of format 1 lacks this, and gets it in memory. */
export function indexBubbles(file: VoiceFile, schema: "main" | "temp"): void {
  file.exec(`CREATE TABLE ${schema}.bubbles (hash INTEGER, chat INTEGER, PRIMARY KEY (hash, chat)) WITHOUT ROWID`);
  const insert = file.prepare(`INSERT OR IGNORE INTO ${schema}.bubbles SELECT value, ? FROM json_each(?)`);
  const said = file
    .prepare<[number, number], string>("SELECT friend || char(10) || me FROM exchanges WHERE id BETWEEN ? AND ?")
    .pluck();
  const sessions = file
    .prepare<[], { chat: number; first: number; size: number }>("SELECT chat, first, size FROM sittings")
    .all();
  file.transaction(() => {
    for (const { chat, first, size } of sessions) {
      const bubbles = said
        .all(first, first + size - 1)
        .join("\n")
        .split("\n")
        .map(proseOf);
      const telling = bubbles.filter((words) => words.length <= LONGEST_BUBBLE && !words.every(isSmallTalk));
      insert.run(chat, JSON.stringify(telling.map(hashOfWords)));
    }
  })();
}

/**
 * Whether a reply repeats a bubble that was said only in other people's chats, however short. `shown` is the prompt:
 * what the model could take from there, such as "happy birthday" to "it's my birthday", gives nothing away.
 */
export function bubbleGuard(file: VoiceFile): (reply: string, audience: Audience, shown: string) => boolean {
  const chatsOf = file.prepare<[number], number>("SELECT chat FROM bubbles WHERE hash = ?").pluck();
  return (reply, audience, shown) => {
    if (audience === "owner") return false;
    let known: string | undefined;
    const wasShown = (words: string[]): boolean => {
      known ??= ` ${proseOf(shown).join(" ")} `;
      const telling = words.filter((word) => !isSmallTalk(word));
      return known.includes(` ${(telling.length === 1 ? telling : words).join(" ")} `);
    };
    // A short bubble can turn up inside a longer line by chance, so it counts only as a clause of its own.
    return [...reply.split("\n"), ...reply.split(/[\n.,!?;:]/), reply]
      .flatMap((part) => runsIn(proseOf(part)))
      .some((words) => {
        const chats = chatsOf.all(hashOfWords(words));
        return chats.length > 0 && !chats.some((chat) => audience.includes(chat)) && !wasShown(words);
      });
  };
}

/** The runs of words that tell of something, and either hold all that the clause tells or are long enough to be no accident. */
function runsIn(words: string[]): string[][] {
  const tells = words.map((word) => !isSmallTalk(word));
  const total = tells.filter(Boolean).length;
  const runs: string[][] = [];
  for (let start = 0; start < words.length; start++) {
    for (let [end, telling] = [start + 1, 0]; end <= Math.min(words.length, start + LONGEST_BUBBLE); end++) {
      if (tells[end - 1]) telling++;
      if (telling > 0 && (telling === total || (telling >= 2 && end - start >= 3))) runs.push(words.slice(start, end));
    }
  }
  return runs;
}
