// Finds the facts that `plan` decides by. It decides nothing itself, and changes nothing for the friend.

import { hasMoreThanWords, ownWords } from "../delivery/inbox/contents.js";
import { blocksOn, canAffordNotice, SHUT_OUT } from "../people/blocks.js";
import { machineStreak } from "../people/machines.js";
import type { Service } from "../service.js";
import { isPlea } from "../skills/api/skill.js";
import { isTalkOnly } from "../skills/find-requests.js";
import { requestIn } from "../skills/recognise.js";
import { confirmedCall, storedCalls } from "../skills/run.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Talk } from "../store/tables.js";
import { clausesOf, isFiller, isWorthAnswering } from "../text/filler.js";
import type { TurnInput } from "./perceive.js";
import type { Facts, TextFacts } from "./plan.js";
import { detect, lookAgain } from "./screen.js";

/** `onPlainTalk` hears, before any model is waited for, if these texts seem to be no more than talk. */
export async function assess(
  service: Service,
  input: TurnInput,
  onPlainTalk: (talk: Talk, toMatch: number[]) => void,
): Promise<Facts> {
  const { store, settings, safety } = service;
  const { turn, to, stage } = input;
  const fresh = input.texts.filter(({ id }) => !stage.textIds.includes(id));
  const words = ownWords(fresh);
  const confirmed = confirmedCall(service, to.friend, words);
  const [texts, hits, blocks] = await Promise.all([
    Promise.all(fresh.map((text) => readText(service, text, Boolean(confirmed)))),
    detect(service, input.texts),
    blocksOn(service, store, to.friend),
  ]);

  const streak = await streakOf(service, input, fresh, texts);
  if (streak > 0 && streak >= settings.botTurns) blocks.push("bot");
  if (turn.overLimit) blocks.push("limit");
  const talkOnly = isTalkOnly(service, to.friend, words.join("\n"));
  const needsNoNotice = !confirmed && texts.every(isPlain);
  const isUntouched = fresh.length === input.texts.length && fresh.every(({ answered }) => !answered);
  const isCertain = hits.some(({ detection }) => detection.level === "certain");
  if (needsNoNotice && isUntouched && !isCertain && blocks.length === 0 && texts.every(({ hasTalk }) => hasTalk)) {
    const toMatch = texts.flatMap(({ id, words }) => (words ? id : []));
    onPlainTalk({ textIds: texts.map(({ id }) => id), hints: talkOnly ? ["talk-only"] : [] }, toMatch);
  }

  // The words of somebody who is shut out are shown to no model service.
  const isShutOut = blocks.some((block) => SHUT_OUT.includes(block));
  // After a fault, moderation may have been down too.
  const withModeration = fresh.length > 0 || turn.problem !== null;
  return {
    texts,
    all: input.texts,
    owed: { ...stage, calls: storedCalls(service.skills, stage.calls) },
    confirmed,
    blocks,
    machineStreak: streak,
    ...(await lookAgain(service, to.friend, isShutOut ? [] : hits, { withModeration })),
    saysAllRight: blocks.includes("aside") && fresh.length > 0 && (await safety.saysAllRight(words.join("\n"))),
    isPossibleHit: hits.some(({ detection }) => detection.level !== "none"),
    isUnread: service.encoder.isOn && hits.some(({ detection }) => !detection.isRead),
    talkOnly,
    canAffordNotice: needsNoNotice || (await canAffordNotice(service, to)),
  };
}

export function isPlain({ call, isUnknownCommand, asksIfBot, wantsOwner }: TextFacts): boolean {
  return !(call || isUnknownCommand || asksIfBot || wantsOwner);
}

export async function readText(service: Service, text: TextWithAttachments, isAYes: boolean): Promise<TextFacts> {
  const { safety } = service;
  const { call, isUnknownCommand, asked, rest } = await requestIn(service, text, isAYes);
  // A message for the owner may hold grave news, or ask whether this is a bot.
  const signs = await safety.signsIn(call && isPlea(call) ? asked : rest);
  const words = signs.asksIfBot ? await withoutBotQuestion(service, rest) : rest;
  const isBeside = Boolean(call && !call.isSure) || signs.asksIfBot;
  const hasAttachment = hasMoreThanWords(text);
  const hasWords = isBeside ? isWorthAnswering(words) : words !== "";
  return {
    ...signs,
    id: text.id,
    call,
    isUnknownCommand,
    words: hasWords ? words : "",
    hasAttachment,
    hasTalk: hasWords || hasAttachment || signs.isGrave,
    isFiller: !hasAttachment && !signs.isGrave && isFiller(words),
  };
}

async function withoutBotQuestion({ safety }: Service, words: string): Promise<string> {
  const clauses = clausesOf(words);
  const signs = await Promise.all(clauses.map((clause) => safety.signsIn(clause)));
  const others = clauses.filter((_, index) => !signs[index]?.asksIfBot);
  // If no one clause asks it, the question runs across them.
  return others.length < clauses.length ? others.join(" ") : "";
}

/** How many of their turns in a row, this one included, have looked like a program's. */
async function streakOf(service: Service, { to }: TurnInput, fresh: TextWithAttachments[], read: TextFacts[]) {
  const { botTurns } = service.settings;
  const policy = service.channels.policy(to.address);
  if (botTurns === 0 || policy.isAlwaysAPerson) return 0;
  if (read.some(({ announcesBot }) => announcesBot)) return botTurns;
  return machineStreak(service.store, to.friend, fresh, policy);
}
