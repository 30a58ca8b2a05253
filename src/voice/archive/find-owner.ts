// Who the owner is, in archives that do not say. A wrong guess would learn a friend's voice, so doubt means asking.
import { comparable } from "./read/names.js";
import { rostersIn } from "./read/open.js";
import { printable } from "./read/problems.js";
import type { Choice, OpenQuestion, Roster } from "./read/questions.js";

/** What a table or an app writes where the owner's name would be. */
export const LABEL =
  /^(?:i|you|(?:the|account|phone) owner|(?:\w+ )?user|assistant|sender|sent|outgoing|unknown|yo|moi|ich|eu|io|ik|jag|jeg|du|я|我|私|自分|나)[ _]?\d*$/;

/** Puts a question to the owner. `likely` is what was worked out, if anything was. */
export type Ask = (question: string, choices: Choice[], likely?: string) => Promise<string | undefined>;

/** Settles the open questions of one import. With `ask`, the owner confirms who they are, once for all its files. */
export function questionAnswerer(paths: string[], personaName: string | undefined, ask?: Ask) {
  let everyChat: Promise<Roster[]> | undefined;
  const confirmed = new Set<string>();
  async function readAll(): Promise<Roster[]> {
    const all: Roster[] = [];
    for (const path of paths) all.push(...(await rostersIn(path)));
    return all;
  }

  return async ({ option, question, choices, rosters }: OpenQuestion, notices: string[]) => {
    if (option !== "me") return ask?.(question, choices);
    let found = workOutOwner(rosters, personaName);
    // WhatsApp gives a file for each chat.
    if (!found?.isSure && paths.length > 1) {
      everyChat ??= readAll();
      const common = workOutOwner(await everyChat, personaName);
      if (common && membersOf(rosters).some(({ key }) => comparable(key) === comparable(common.key))) found = common;
    }
    if (!ask) {
      if (found)
        notices.push(`Took "${printable(found.name)}" to be you, ${found.why}. If that is wrong, add --me NAME.`);
      return found?.key;
    }
    const isEverywhere = ({ value }: Choice) => rosters.every((chat) => chat.members.some(({ key }) => key === value));
    const [known, another] = choices.filter(({ value }) => confirmed.has(value));
    if (known && !another && (found ? found.key === known.value : isEverywhere(known))) return known.value;
    const chosen = await ask(question, choices, found?.key);
    if (chosen) confirmed.add(chosen);
    return chosen;
  };
}

type Member = Roster["members"][number];

function membersOf(chats: Roster[]): Member[] {
  return [...new Map(chats.flatMap(({ members }) => members).map((one) => [comparable(one.key), one])).values()];
}

export function workOutOwner(rosters: Roster[], personaName?: string) {
  const chats = rosters.filter(({ members }) => members.length > 1);
  const pairs = chats.filter(({ members, isGroup }) => members.length === 2 && !isGroup);
  // A chat between two is called after the friend.
  const friends = new Set(pairs.map(({ title = "" }) => comparable(title)));
  const senders = membersOf(rosters).filter(({ name }) => !friends.has(comparable(name)));
  const keysOf = (chat: Roster): string[] => chat.members.map(({ key }) => comparable(key));
  const inAll = membersOf(chats.slice(0, 1)).filter((one) =>
    chats.every((chat) => keysOf(chat).includes(comparable(one.key))),
  );
  const common =
    inAll.length === 1 ? senders.find(({ key }) => comparable(key) === comparable(inAll[0]?.key ?? "")) : undefined;
  const named = personaName ? calledLike(senders, comparable(personaName)) : undefined;
  // A friend can be in every chat only if all but one are groups, in which the owner may have kept quiet.
  const isSure = membersOf(pairs).length > 2;
  if (common && (isSure || !named || named === common))
    return { ...common, isSure, why: "as the one sender in every chat" };
  return named && !common ? { ...named, isSure: false, why: "by the persona's name" } : undefined;
}

/** "Robin" fits "Robin Hale", and the reverse. Beside a "You" or a second Robin, it may be a friend's name. */
function calledLike(senders: Member[], wanted: string): Member | undefined {
  const names = senders.map(({ name }) => comparable(name));
  if (names.some((name) => LABEL.test(name))) return undefined;
  const whole = wanted.includes(" ") && names.includes(wanted);
  const fits = (name = ""): boolean =>
    name === wanted || (!whole && (name.startsWith(`${wanted} `) || wanted.startsWith(`${name} `)));
  const found = senders.filter((_, place) => fits(names[place]));
  return found.length === 1 ? found[0] : undefined;
}
