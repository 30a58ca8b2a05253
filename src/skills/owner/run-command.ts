// The command box. Plain phrasings are read by pattern, for nothing; the utility model gets only what they miss.

import { randomUUID } from "node:crypto";
import { UserError } from "../../errors.js";
import { awaitingAnswer } from "../../people/digest.js";
import { friendsCalled, labelOf, reachedAt } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { ListedFriend } from "../../store/records.js";
import { untappable } from "../../text/quote.js";
import { lacking, type SkillCall, SkillRegistry } from "../api/registry.js";
import { inLanguage } from "../api/wording.js";
import { matchSkills } from "../match.js";
import type { OwnerCommand } from "./command.js";
import { GENERAL_COMMANDS, POST_STORY } from "./general.js";
import { FRIEND_COMMANDS } from "./on-a-friend.js";
import { ALERT_COMMANDS, ALERT_LASTS, HAND_BACK, orderOn } from "./on-an-alert.js";
import { DAY_COMMANDS, SEND_WAITING, UNDO_TODAY } from "./on-the-day.js";
import type { Order, Outcome } from "./outcome.js";

const HELP = /^\/?(help|\?|commands|what can (you|i) (do|say|type))\??$/i;
const WITH_NO_NAME = /^\/(yes|no|leave)(?: it)?[.!]*$/i;
const MOST_CHOICES = 8;
const LONGEST_NAME = 6;

/** Apart from the friends' registry, so that no text can reach these. "pause everyone" must be tried before "pause Sam". */
const commands = new SkillRegistry<OwnerCommand>().add(
  ...DAY_COMMANDS,
  ...GENERAL_COMMANDS,
  ...FRIEND_COMMANDS,
  ...ALERT_COMMANDS,
);
/** Those that only a button or a code on the phone can stand for. */
const UNTYPED = [POST_STORY, HAND_BACK, SEND_WAITING, UNDO_TODAY];
const examples = commands.list().flatMap(({ slash }) => (slash ? inLanguage(slash.usage, "en") : []));

export async function runOwnerText(
  service: Service,
  text: string,
  { mayAskModel = true, ...from }: Pick<Order, "addressId" | "textId"> & { mayAskModel?: boolean } = {},
): Promise<Outcome> {
  if (!text.trim() || HELP.test(text.trim())) return { say: "You can type, for example:", examples };
  const answer = WITH_NO_NAME.exec(text.trim())?.[1];
  if (answer) return answerWhoeverWaits(service, answer.toLowerCase(), from);
  const calls = await parseCommands(service, text, mayAskModel);
  const [first, ...next] = (calls ?? []).map(({ skill, values }) => ({
    key: skill.key,
    variables: Object.fromEntries(
      Object.entries(values).filter(([, value]) => value !== undefined),
    ) as Order["variables"],
  }));
  // A model may have misread whom it is for, or changed the words.
  const [{ skill, isSure } = {}] = calls ?? [];
  const isOwnWords = first && isSure && skill && "isOwnWords" in skill;
  if (isOwnWords && (await isTrusted(service, from)) && !(await mayMeanGroup(service, String(first.variables.who)))) {
    const variables = { ...first.variables, once: `text ${from.textId}` };
    return runOwnerCommand(service, { ...first, ...from, variables, confirmed: true });
  }
  if (first) return runOwnerCommand(service, { ...first, ...from, ...(next.length > 0 && { next }) });
  const cause = calls
    ? "I did not understand that."
    : service.models.utility
      ? "Today’s budget is used up, so only plain commands work until midnight."
      : "There is no model to read that (UTILITY_MODEL), so only plain commands work.";
  return { say: `${cause} Try one of these:`, examples };
}

/** A word of its title is enough, so "/tell Mum" can find a group, all of whom would read it. */
async function mayMeanGroup(service: Service, who: string): Promise<boolean> {
  return friendsCalled(service, await service.store.records.friends(), who).some(({ isGroup }) => isGroup);
}

/** The owner is asked before anything is sent, since they may have had somebody else in mind. */
async function answerWhoeverWaits(service: Service, key: string, from: Partial<Order>): Promise<Outcome> {
  const open = await awaitingAnswer(service, service.clock() - ALERT_LASTS);
  const waiting = open.filter(({ kind }) => key === "leave" || kind === "invitation");
  const choices = (await service.store.records.friends()).flatMap((friend) => {
    const alertId = waiting.findLast(({ friendId }) => friendId === friend.id)?.id;
    const label = untappable(tellApart(service, friend));
    return alertId ? { label, order: { ...orderOn(friend.id, key, { alertId }), ...from } } : [];
  });
  if (choices.length > 1) return { say: "To whom?", choices: choices.slice(0, MOST_CHOICES) };
  if (choices[0]) return runOwnerCommand(service, choices[0].order);
  return { say: key === "leave" ? "Nothing awaits an answer." : "No invitation is waiting." };
}

/** Undefined if it needed a model, and none could be asked. */
async function parseCommands(
  service: Service,
  text: string,
  mayAskModel: boolean,
): Promise<SkillCall<OwnerCommand>[] | undefined> {
  // The registry drops one full stop from the end, and words to be sent must keep their own.
  const plain = commands.readSlash(`${text.trim()}.`);
  const who = plain?.values.who;
  // "invite Zed and pause Will" is two commands, and not one name.
  if (plain && !who && !/ (?:and|then) /i.test(plain.values.name ?? "")) return [plain];
  if (plain && who) {
    const friends = await service.store.records.friends();
    const isKnown = (name: string): boolean =>
      Boolean(service.channels.parseHandle(name)) || friendsCalled(service, friends, name).length > 0;
    const values = "text" in plain.values ? splitAfterName(text, isKnown) : isKnown(who) && plain.values;
    if (values) return [{ ...plain, values }];
  }
  const charge = { kind: "commands", friendId: null, turnId: null } as const;
  const matched = mayAskModel ? await matchSkills(service, charge, commands.list(), { text }) : [];
  return !matched?.length && plain ? [plain] : matched;
}

/** In "tell Mary Jane see you at six", the name is the most words that are somebody's, and never runs past a colon. */
function splitAfterName(command: string, isKnown: (name: string) => boolean) {
  const rest = command.trim().replace(/^\S+\s+(?:to\s+)?/i, "");
  const [, named = "", after = ""] = /^([^:]+):\s+(.+)$/s.exec(rest) ?? [];
  if (named && isKnown(named)) return { who: named, text: after };
  return [...rest.matchAll(/[:,]?\s+/g)]
    .slice(0, LONGEST_NAME)
    .map((gap) => ({ who: rest.slice(0, gap.index), text: rest.slice(gap.index + gap[0].length) }))
    .findLast(({ who }) => isKnown(who));
}

/** Carries out a command and those that wait behind it, up to a question that must be answered first. */
export async function runOwnerCommand(service: Service, order: Order): Promise<Outcome> {
  const outcome = await runOne(service, order);
  const [following, ...next] = order.next ?? [];
  if (!following || outcome.choices) return outcome;
  if (outcome.examples) return { ...outcome, say: `${outcome.say} The rest was not done.` };
  const later = await runOwnerCommand(service, {
    ...following,
    addressId: order.addressId,
    textId: order.textId,
    next,
  });
  return { ...outcome, ...later, say: `${outcome.say} ${later.say}` };
}

async function runOne(service: Service, order: Order): Promise<Outcome> {
  const { key, variables } = order;
  if (key === "cancel") return { say: "Nothing was done." };
  const skill = (order.addressId && UNTYPED.find((one) => one.key === key)) || commands.get(key);
  if (!skill) throw new UserError("There is no such command.");
  if (lacking({ skill, values: variables }).length > 0) {
    return {
      say: "Something is missing from that, or too long. Try it like this:",
      examples: [inLanguage(skill.slash?.usage ?? key, "en")],
    };
  }
  const needsCode = order.addressId && !order.confirmed && !skill.isHarmless && !(await isTrusted(service, order));
  const askForCode = (name: string, friendId?: number): Outcome => ({
    say: skill.ask?.(name, variables) ?? skill.about,
    choices: [{ label: "Go ahead", order: { ...order, friendId, confirmed: true } }],
  });
  if ("run" in skill) return needsCode ? askForCode("") : skill.run(service, variables, order);

  const friends = await service.store.records.friends();
  const found = order.friendId
    ? friends.filter(({ id }) => id === order.friendId)
    : onePerPerson(friendsCalled(service, friends, String(variables.who)));
  const handle = !order.friendId && service.channels.parseHandle(String(variables.who));
  if (handle && skill.runOnNew && !friends.some((one) => one.handle === handle))
    return needsCode ? askForCode(handle) : skill.runOnNew(service, handle);
  const [friend] = found;
  if (!friend)
    return { say: `Nobody here is called “${variables.who}”. Names are set on the Friends page.`, examples: [] };
  // A group's title and a profile name are of the friend's choosing.
  const shown = (label: string): string => (order.addressId ? untappable(label) : label);
  if (found.length > 1) {
    const choices = found
      .slice(0, MOST_CHOICES)
      .map((each) => ({ label: shown(tellApart(service, each)), order: { ...order, friendId: each.id } }));
    return { say: "Which one?", choices };
  }

  const name = shown(labelOf(service, friend));
  const asked = !order.confirmed && skill.confirm?.(name, variables);
  if (!asked && needsCode) return askForCode(name, friend.id);
  if (!asked)
    return {
      ...(order.addressId && { about: friend.id }),
      ...(await skill.runOn(service, friend, name, variables, order)),
    };
  const confirmed = { ...order, variables: { ...variables, once: randomUUID() }, friendId: friend.id, confirmed: true };
  return {
    say: asked.question,
    choices: [{ label: asked.yes, order: confirmed, grave: !skill.isOwnWords }],
  };
}

async function isTrusted({ store, channels }: Service, { addressId }: Pick<Order, "addressId">): Promise<boolean> {
  return addressId !== undefined && channels.isTrusted(await store.friends.address(addressId));
}

/** Of joined handles, the one that they last wrote from. */
function onePerPerson(friends: ListedFriend[]): ListedFriend[] {
  const isBehind = (one: ListedFriend, other: ListedFriend): boolean =>
    one.personId !== null &&
    one.personId === other.personId &&
    (other.lastTextAt - one.lastTextAt || other.id - one.id) > 0;
  return friends.filter((one) => !friends.some((other) => isBehind(one, other)));
}

function tellApart(service: Service, friend: ListedFriend): string {
  return friend.name
    ? `${friend.name} (${friend.relationship ?? reachedAt(service, friend)})`
    : labelOf(service, friend);
}
