// The digest: who wrote, their news, what awaits an answer, and the best exchange. It is read from the threads each
// time, and quotes them, so it can make nothing up and keeps nothing that an erasure would miss.

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { isNews } from "../care/news.js";
import { isSexual } from "../care/reply-rules/indecency.js";
import { DAY, MINUTE } from "../clock.js";
import { wordsForOwner } from "../delivery/inbox/contents.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { ListedFriend } from "../store/records.js";
import type { Alert, Turn } from "../store/tables.js";
import { bothEnds } from "../text/cut.js";
import { wordsOf } from "../text/normalise.js";
import { plain } from "../text/phrases.js";
import { mayAsk } from "../text/question.js";
import { quotable } from "../text/quote.js";
import { subjectWords } from "../text/subjects.js";
import { hasSecret } from "../voice/archive/protect/secrets.js";
import { isGeneric, isLaughter } from "../voice/small-talk.js";
import { touchedBy } from "../voice/topics.js";
import { labelOf } from "./naming.js";

/** Anything older is left under Needs you, and not brought up evening after evening. */
const WAITS = 3 * DAY;
export const LONGEST_SPAN = 7 * DAY;
const MOST = { texts: 200, news: 4, notes: 2, characters: 240 };
const LAUGHS_WITHIN = 10 * MINUTE;

type Parts = Uses<"store" | "channels" | "clock">;
type Span = { since: number; until: number };

export interface Digest extends Span {
  waiting: (Pick<Alert, "id" | "kind"> & Named & { words: string; at: number; isGroup: boolean })[];
  /** Those with news first. */
  friends: Entry[];
  best: (Named & Exchange) | null;
}
type Named = { friendId: number; label: string };
type Exchange = { said: string; reply: string };

export interface Entry extends Named {
  texts: number;
  /** In their own words. */
  news: string[];
  /** With no news: the most that they said at once, in case that was some. */
  line: string | null;
  /** What it has learned of them. */
  notes: string[];
  /** "unanswered" if their last text got no answer, from the stand-in or the owner. */
  flags: ("helpline" | "low" | "unanswered")[];
}

/** For `/digest` and the console: a day, or more if an evening was missed. */
export async function latestSpan({ store, clock }: Parts): Promise<Span> {
  const [until, last = Infinity] = [clock(), await store.keyValues.get("digest-at")];
  return { since: Math.max(until - LONGEST_SPAN, Math.min(last, until - DAY)), until };
}

export async function awaitingAnswer({ store, channels, clock }: Parts, since = Infinity) {
  const alerts = await store.alerts.awaitingAnswer(Math.min(since, clock() - WAITS));
  const friends = await store.friends.byIds(alerts.map(({ friendId }) => Number(friendId)));
  const reachable = friends.filter((friend) => !friend.optedOut && channels.isWelcome(friend));
  return alerts.flatMap((alert) =>
    reachable.filter(({ id }) => id === alert.friendId).map((friend) => ({ ...alert, friend })),
  );
}

/** Each friend who has written in that time, with their texts. */
export async function* threadsIn({ store, channels }: Parts, { since, until }: Span) {
  for (const friend of await store.records.friends()) {
    if (friend.lastTextAt <= since || channels.isOwner(friend) || !channels.isWelcome(friend)) continue;
    const all = await store.inbox.between(friend.id, since, until, MOST.texts);
    const texts = all.filter(({ reason }) => reason !== "reaction");
    if (texts.length > 0) yield { friend, texts, all };
    await yieldToEventLoop();
  }
}

/** A crisis has had its own alert, and a group's members must be able to erase their words. */
export function mayQuote({ crisis, speaker, text }: TextWithAttachments): boolean {
  return !crisis && !speaker && !isSlashCommand(text);
}

export async function readDigest(service: Parts, span: Span): Promise<Digest> {
  const { store } = service;
  const alerts = await awaitingAnswer(service, span.since);
  const named = (friend: ListedFriend): Named => ({ friendId: friend.id, label: labelOf(service, friend) });
  const waiting = alerts.map(({ id, kind, friend, quote, createdAt: at }) => ({
    id,
    kind,
    ...named(friend),
    words: quotable(quote ?? ""),
    at,
    isGroup: Boolean(friend.isGroup),
  }));

  const friends: Entry[] = [];
  let best: { score: number; exchange: Digest["best"] } = { score: 0, exchange: null };
  for await (const { friend, texts, all } of threadsIn(service, span)) {
    const turns = await store.turns.byIds(texts.flatMap(({ turnId }) => turnId ?? []));
    const isListed = (text: TextWithAttachments): boolean =>
      waiting.some(({ friendId, words }) => friendId === friend.id && words.includes(wordsIn([text])));
    const unlisted = texts.filter((text) => mayQuote(text) && !isListed(text));
    const [news, flags] = [newsIn(unlisted), await flagsOn(service, friend, texts, turns)];
    const learned = (await store.memories.of(friend.id)).filter(({ turnId }) => turns.some(({ id }) => id === turnId));
    const notes = learned.slice(-MOST.notes).map(({ text }) => quotable(text));
    const isSerious = flags.includes("helpline");
    const line = news.length > 0 || isSerious ? null : longestLine(unlisted);
    friends.push({ ...named(friend), texts: texts.length, news, line, notes, flags });
    if (isSerious || flags.includes("low") || friend.isGroup) continue;
    for (const { score, isLight, ...exchange } of await exchangesIn(service, turns, unlisted, all))
      if (score > best.score && isLight()) best = { score, exchange: { ...named(friend), ...exchange } };
  }
  for (const entry of friends) if (entry.line && best.exchange?.said.includes(entry.line)) entry.line = null;
  const weight = ({ flags, news }: Entry): number => 2 * Number(flags.includes("helpline")) + Number(news.length > 0);
  friends.sort((a, b) => weight(b) - weight(a) || b.texts - a.texts);
  return { ...span, waiting, friends, best: best.exchange };
}

function wordsIn(texts: TextWithAttachments[]): string {
  return quotable(wordsForOwner(texts, { withSpeakers: texts.some(({ speaker }) => speaker) }));
}

function isTelling(text: TextWithAttachments): boolean {
  return Boolean(text.isNews) || text.verdict === "low" || isNews(wordsIn([text]));
}

/** News often comes in pieces, so it is quoted with the rest of its burst. */
function newsIn(texts: TextWithAttachments[]): string[] {
  // Past the limit, sadness gives way to events.
  const hits = texts.filter(isTelling).sort((a, b) => Number(isOnlyLow(a)) - Number(isOnlyLow(b)));
  const quotes = new Map<string, number>();
  for (const hit of hits) {
    const burst = wordsIn(texts.filter((text) => text === hit || (hit.turnId && text.turnId === hit.turnId)));
    const quote = burst.length <= MOST.characters ? burst : bothEnds(wordsIn([hit]), MOST.characters);
    if (quotes.size < MOST.news) quotes.set(quote, hit.id);
  }
  return [...quotes].sort((a, b) => a[1] - b[1]).map(([quote]) => quote);
}

function isOnlyLow(text: TextWithAttachments): boolean {
  return !text.isNews && !isNews(wordsIn([text]));
}

/** Fit to be shown for no better reason than that it was long or funny. */
function isHarmless(words: string): boolean {
  return touchedBy(words).topics.length === 0 && !hasSecret(words) && !isSexual(plain(words));
}

function longestLine(texts: TextWithAttachments[]): string | null {
  const lines = texts
    .map((text) => wordsIn([text]))
    .filter((line) => subjectWords(line).size >= 3 && !isGeneric([line]));
  const weight = (line: string): number => line.length * (mayAsk(line) ? 0.25 : 1);
  const longest = lines.sort((a, b) => weight(b) - weight(a)).find(isHarmless);
  return longest ? bothEnds(longest, MOST.characters) : null;
}

async function flagsOn({ store }: Parts, friend: ListedFriend, texts: TextWithAttachments[], turns: Turn[]) {
  const last = texts.findLast(({ turnId }) => turnId);
  const state = turns.find(({ id }) => id === last?.turnId)?.state;
  // After the owner's own reply, a text that awaits them is listed as such.
  const wasLeft = last && !last.answered && (state === "failed" || state === "skipped" || state === "paused");
  const isAnswered = async (at: number) =>
    (await store.outbox.fromOwner(friend.id, at)).some(reaches) ||
    (await store.alerts.about(friend.id, at - 1)).some(({ kind }) => kind === "relay");
  const holds = {
    helpline: texts.some(({ crisis }) => crisis),
    low: texts.some(({ verdict }) => verdict === "low"),
    unanswered: wasLeft && !(await isAnswered(last.receivedAt)),
  };
  return (Object.keys(holds) as Entry["flags"]).filter((flag) => holds[flag]);
}

/** Scored by whether the friend laughed next, and then by how much the reply said. `isLight` is slow, so it waits to be asked. */
async function exchangesIn({ store }: Parts, turns: Turn[], texts: TextWithAttachments[], all: TextWithAttachments[]) {
  const answered = turns.filter(({ state, isConfidential }) => state === "answered" && !isConfidential);
  const sent = (await store.outbox.saidIn(answered.map(({ id }) => id))).filter(
    (row) => row.kind === "reply" && reaches(row),
  );
  return answered.flatMap(({ id, startedAt }) => {
    const [theirs, ours] = [texts.filter(({ turnId }) => turnId === id), sent.filter(({ turnId }) => turnId === id)];
    const [said, reply] = [wordsIn(theirs), quotable(ours.map(({ text }) => text).join(" "))];
    if (!said || !reply || said.length + reply.length > 2 * MOST.characters) return [];
    const next = all.find((text) => text.id > Number(theirs.at(-1)?.id) && text.turnId !== id);
    const laughs = next && next.receivedAt < startedAt + LAUGHS_WITHIN && wordsOf(next.text).some(isLaughter);
    return {
      said,
      reply,
      isLight: () => !theirs.some(isTelling) && isHarmless(`${said}\n${reply}`),
      score: (laughs ? 20 : 0) + Math.min(8, subjectWords(reply).size) + Math.min(4, subjectWords(said).size),
    };
  });
}
