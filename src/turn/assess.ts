// Finds the facts that `plan` decides by. It decides nothing itself, and changes nothing for the friend.

import type { Safety } from "../care/safety.js";
import { ownWords } from "../delivery/inbox/contents.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { describeError } from "../errors.js";
import { subjectAskedFor } from "../life/subjects.js";
import { GROUP_SKILLS, withoutOurName } from "../people/addressing.js";
import { blocksOn } from "../people/blocks.js";
import { machineStreak } from "../people/machines.js";
import type { Job, Uses } from "../service.js";
import { splitMessage } from "../skills/friend/human.js";
import { reminderAskedFor } from "../skills/friend/remind.js";
import { matchSkills } from "../skills/match.js";
import { asksForNothing, BUILT_IN } from "../skills/plain-talk.js";
import { confirmedCall } from "../skills/run.js";
import { joinTalk, namesSkill, piecesOf } from "../skills/talk.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Turn } from "../store/tables.js";
import { cut } from "../text/cut.js";
import type { TurnInput } from "./perceive.js";
import { type Facts, type Plan, SHUT_OUT, type TextFacts } from "./plan.js";

const LINES_FOR_MATCHING = 4;

type Parts = Uses<
  | "store"
  | "settings"
  | "safety"
  | "skills"
  | "channels"
  | "budget"
  | "models"
  | "clock"
  | "log"
  | "persona"
  | "encoder"
  | "localModels"
>;

/** All that can be known with no model service. */
export async function assess(service: Parts, input: TurnInput): Promise<Facts> {
  const { store, settings, safety, channels } = service;
  const { turn, to, texts } = input;
  const fresh = texts.filter(({ handled }) => !handled);
  const confirmed = confirmedCall(service, to.friend, ownWords(fresh));
  const readings = await Promise.all(texts.map((text) => readText(service, text, confirmed && fresh.includes(text))));

  const policy = channels.policy(to.address);
  const isWatched = settings.botTurns > 0 && !policy.isAlwaysAPerson;
  const saysItIsOne = readings.some(({ announcesBot }) => announcesBot);
  const streak = !isWatched
    ? 0
    : saysItIsOne
      ? settings.botTurns
      : await machineStreak(store, to.friend, texts, policy);
  const blocks = await blocksOn(service, store, to.friend);
  if (isWatched && streak >= settings.botTurns) blocks.push("bot");
  if (turn.overLimit) blocks.push("limit");

  const words = ownWords(texts).join("\n");
  const needsNotice =
    confirmed || readings.some((text) => text.call || text.isUnknownCommand || (text.asksIfBot && !text.isHandled));
  return {
    texts: readings,
    confirmed,
    blocks,
    machineStreak: streak,
    crisis: await safety.crisisIn(words),
    saysAllRight: blocks.includes("aside") && (await safety.saysAllRight(words)),
    matched: needsTelling(service, readings, Boolean(to.friend.isGroup)) ? "failed" : [],
    canAffordNotice: !needsNotice || (await canAffordNotice(service, to)),
  };
}

/** With no matcher, as in a group, the persona can never do more than talk. A tuned one is put off by notes, and is told only when a skill is named. */
function needsTelling({ models, settings, skills }: Parts, texts: TextFacts[], isGroup: boolean): boolean {
  if (models.utility && !isGroup) return false;
  return settings.replies.style === "prompted" || namesSkill(wordsToMatch(texts), skills.list());
}

async function readText(service: Parts, text: TextWithAttachments, isAYes = false) {
  const { safety, skills, persona } = service;
  const own = isAYes ? [] : await withRequestAsSlash(service, text);
  const slash = text.handled ? undefined : own.find(isSlashCommand);
  const typed = own.filter((said) => !isSlashCommand(said)).join("\n");
  const split = text.speaker ? undefined : splitMessage(typed, persona().profile.name);
  const named = slash ? skills.readSlash(slash) : undefined;
  const slashCall = named && (!text.speaker || GROUP_SKILLS.includes(named.skill.key)) ? named : undefined;
  const forOwner = split ? typed : slashCall?.skill.key === "human" ? slash?.replace(/^\s*\S+/, "") : undefined;
  const inMessage = forOwner === undefined ? undefined : await safety.signsIn(forOwner);
  // Grave news is passed on whole, wherever "tell robin" stands in it.
  const { talk, message } = split && inMessage?.isGrave ? { talk: "", message: typed } : (split ?? {});
  const words = talk === undefined ? typed : joinTalk(piecesOf(talk));
  const call = !slash && message && !text.handled ? skills.readSlash(`/human ${message}`) : slashCall;
  const signs = await safety.signsIn(words);
  return {
    ...signs,
    isGrave: signs.isGrave || Boolean(call?.skill.key === "human" && inMessage?.isGrave),
    asksIfBot: signs.asksIfBot || Boolean(split && inMessage?.asksIfBot),
    id: text.id,
    words: text.remainder ?? (signs.asksIfBot ? await withoutBotQuestion(safety, words) : words),
    hasAttachment: text.attachments.some(({ kind }) => kind !== "voice"),
    isAnswered: Boolean(text.answered),
    crisis: text.crisis,
    isHandled: Boolean(text.handled),
    isMatched: text.remainder !== null,
    isUnknownCommand: Boolean(slash && !call),
    call,
  };
}

/** Their own words, with a plain request for a picture or a reminder as the command that it is. */
async function withRequestAsSlash(service: Parts, text: TextWithAttachments): Promise<string[]> {
  const own = ownWords([text]);
  const words = text.speaker ? withoutOurName(own.join("\n"), service.persona().profile.name) : own.join("\n");
  const subject = service.skills.get("pic") && (await subjectAskedFor(service, text, words));
  if (subject) return [`/pic ${subject}`];
  // A matcher in the process takes minutes over what code can read.
  const reminder = isMatcherLocal(service) && !text.speaker && service.skills.get("remind") && reminderAskedFor(words);
  return reminder ? [`/remind ${reminder}`] : own;
}

function isMatcherLocal({ models, localModels }: Parts): boolean {
  return Boolean(models.utility) && models.utility === localModels.of("utility");
}

async function withoutBotQuestion(safety: Safety, words: string): Promise<string> {
  const pieces = piecesOf(words);
  const signs = await Promise.all(pieces.map((piece) => safety.signsIn(piece)));
  const others = pieces.filter((_, index) => !signs[index]?.asksIfBot);
  // If no one piece asks it, the question runs across them.
  return others.length < pieces.length ? joinTalk(others) : "";
}

/** A reply reserves its own money. A command must not take effect if it could not be confirmed. */
function canAffordNotice({ budget, channels }: Parts, { friend, address }: Recipient): Promise<boolean> {
  return budget.canAfford(channels.policy(address).price({ text: "ok" }), friend.id);
}

/** What only the moderation endpoint sees. The words of somebody who is shut out are shown to no model service. */
export async function askAboutCrisis(
  { safety }: Uses<"safety">,
  { texts }: TurnInput,
  planned: Plan,
): Promise<Crisis | undefined> {
  if (planned.kind === "crisis" || (planned.kind === "silent" && SHUT_OUT.includes(planned.reason))) return undefined;
  return safety.askAboutCrisis(ownWords(texts).join("\n"));
}

/** Asks the utility model for requests in plain words, and waits for as long as that model may take. Never throws. */
export async function matchRequests(
  service: Parts,
  job: Job,
  { turn, to }: TurnInput,
  known: Facts,
): Promise<Partial<Facts>> {
  const text = wordsToMatch(known.texts);
  if (!text || !service.models.utility || to.friend.isGroup) return {};
  try {
    if (await isPlainTalk(service, to.friend.id, text)) {
      service.log.debug({ friend: to.friend.id }, "Plain talk, so the matcher is not asked.");
      return {};
    }
    const charge = { kind: "commands", friendId: to.friend.id, turnId: turn.id } as const;
    const earlier = await earlierLines(service.store, turn);
    const matched = await matchSkills(service, charge, service.skills.list(), { text, earlier }, job.signal);
    // With no money for the matcher there is little for a second draft, so that is kept for a likely request.
    if (!matched) return namesSkill(text, service.skills.list()) ? { matched: "failed" } : {};
    return matched.length > 0 ? { matched, canAffordNotice: await canAffordNotice(service, to) } : {};
  } catch (error) {
    if (!job.signal.aborted)
      service.log.warn({ friend: to.friend.id }, `Answering without looking for commands. ${describeError(error)}`);
    return { matched: "failed" };
  }
}

/** Whether the encoder is sure that a text asks for nothing, which saves a call. */
async function isPlainTalk(service: Parts, friendId: number, text: string): Promise<boolean> {
  const { encoder, skills, store } = service;
  const isLocal = isMatcherLocal(service);
  // It was taught the built-in skills alone.
  if (!encoder.isOn || skills.list().some(({ key }) => !BUILT_IN.includes(key))) return false;
  if (!(await asksForNothing(encoder, text, skills.list(), isLocal))) return false;
  // "at five" asks for nothing by itself, and may answer a question of ours.
  const [last] = await store.outbox.latest(friendId, 1);
  return last?.kind !== "notice" || (isLocal && !last.text.includes("?"));
}

export function wordsToMatch(texts: TextFacts[]): string {
  return texts.flatMap(({ words, isMatched }) => (!isMatched && words) || []).join("\n");
}

/** With slash commands and their answers, which the persona's history leaves out. */
async function earlierLines(store: Queries, { id, friendId }: Turn): Promise<string[]> {
  const [theirs, ours] = await Promise.all([
    store.inbox.latest(friendId, LINES_FOR_MATCHING),
    store.outbox.latest(friendId, LINES_FOR_MATCHING),
  ]);
  return [
    ...theirs
      .filter(({ turnId }) => turnId && turnId < id)
      .map(({ turnId, text }) => ({ turnId, line: `Them: ${text}` })),
    ...ours
      .filter((row) => row.turnId && row.kind !== "disclosure" && reaches(row))
      .map(({ turnId, text }) => ({ turnId, line: `Stand-in: ${text}` })),
  ]
    .sort((a, b) => Number(a.turnId) - Number(b.turnId))
    .slice(-LINES_FOR_MATCHING)
    .map(({ line }) => cut(line, 300));
}
