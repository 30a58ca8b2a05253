// What a prompt holds of the friendship: the real chat's latest messages, the live thread, and older passages.

import { estimateTokenCount } from "tokenx";
import type { ModelProfile } from "../models/profile.js";
import type { Step } from "../store/tables.js";
import { counted } from "../text/counted.js";
import { cutAtWord } from "../text/cut.js";
import { phrases, plain } from "../text/phrases.js";
import { sharingWords } from "../text/subjects.js";
import type { Message } from "../voice/messages.js";
import type { Persona } from "../voice/persona.js";
import type { Said } from "../voice/profile.js";
import { type Hit, hasSubject, type Passage, passagesOf, search } from "../voice/recall.js";
import { topicsOf } from "../voice/topics.js";
import type { View } from "../voice/view.js";
import { lastWords, type ReplyContext } from "./request.js";
import { dayAndTime, newestWithin, tokensIn } from "./transcript.js";

export interface Memory {
  chat: Message[];
  thread: Said[];
  passages: Passage[];
  /** A passage is a sensitive one of the archive's, or was written from one. */
  hasSensitive: boolean;
  /** For "behind the scenes". */
  step: Step;
}

/** The rules, and the marks and template around the turns. */
const FIXED_TOKENS = 450;
const HITS_SHOWN = 4;
/** Once the best passage is good enough, the others need this share of that score. */
const SHARE_OF_LEAST = 0.8;
/** A passage is read while the friend waits, so a slow model gets less, and only for a text that asks or looks back. */
const SLOW = { tokensASecond: 120, recallTokens: 150 };
const LOOKS_BACK = phrases`\?|remember|again|last (?:time|week|month|year)|^(?:what|whats|who|whos|when|where|which)`;

function mayConfide(context: ReplyContext, model: ModelProfile): boolean {
  return Boolean(context.mayConfide) && model.isPrivate;
}

/** The archive as this reply may draw on it. */
export function viewFor({ voice }: Persona, context: ReplyContext, model: ModelProfile): View | undefined {
  const isConfidential = mayConfide(context, model);
  return voice?.seenBy({ exit: "friend", chats: context.chats, isConfidential }, { before: context.archiveBefore });
}

export function remember(persona: Persona, context: ReplyContext, model: ModelProfile): Memory {
  const { profile } = persona;
  const thread = newestWithin(context.conversation, model.historyTokens, { inSteps: model.style !== "tuned" });
  const view = model.chatTokens + model.recallTokens > 0 ? viewFor(persona, context, model) : undefined;
  const given = [profile.bio ?? "", profile.routine ?? "", ...profile.lines.slice(-12), ...(context.about ?? [])];
  const facts = Math.min(model.room.factTokens, estimateTokenCount(profile.facts.join("\n")));
  const afterStart =
    model.contextTokens - model.replyTokens - FIXED_TOKENS - facts - estimateTokenCount(given.join("\n"));
  const room = afterStart - estimateTokenCount(context.notes.join("\n")) - tokensIn(thread);
  // The chat's share is fixed, so that it reads the same from turn to turn. Only a crowded prompt halves it. For a model
  // that keeps its state, neither this turn's notes nor the thread's length may decide that.
  const chatRoom = model.keepsState ? afterStart - model.historyTokens : room;
  const chatTokens = [model.chatTokens, model.chatTokens / 2].find((tokens) => tokens <= chatRoom) ?? 0;
  const latest = view?.latest(chatTokens) ?? [];
  const chat = latest.slice(latest.length - newestWithin(latest, chatTokens, { inSteps: false }).length);

  const text = lastWords(context);
  const isAsked = LOOKS_BACK.test(plain(text));
  const isSlow = Number(context.readingSpeed) < SLOW.tokensASecond;
  const mostRecalled = isSlow ? Math.min(model.recallTokens, isAsked ? SLOW.recallTokens : 0) : model.recallTokens;
  const recallTokens =
    hasSubject(text) && !context.isUnasked ? Math.min(mostRecalled, room - (chat.length > 0 ? chatTokens : 0)) : 0;
  const query = { text, vector: context.vector, names: [profile.name, context.friendName ?? ""] };
  const past = recallTokens > 0 ? context.threadBefore?.(thread[0]?.at ?? 0, mayConfide(context, model)) : undefined;
  const [archived, live] = [(recallTokens > 0 && view?.search(query, chat)) || [], past ? search(past, query) : []];
  const least = model.leastRecall[isAsked ? "asked" : "unasked"];
  const found = [...archived, ...live].sort((a, b) => b.score - a.score);
  const hits = Number(found[0]?.score) >= least ? found.filter(({ score }) => score >= SHARE_OF_LEAST * least) : [];
  const { passages, used } = passagesOf(hits, recallTokens);

  const hasSensitive = passages.flat().some((line) => line.sensitive && ("chat" in line || line.isConfidential));
  const until = chat.length > 0 && dayAndTime(Number(chat.at(-1)?.at), profile.timezone)[0];
  const lines = [
    ...(until ? [`The latest ${counted(chat.length, "message")} of your chat, up to ${until}.`] : []),
    ...used.slice(0, HITS_SHOWN).map((hit) => showHit(hit, profile.timezone)),
    ...(used.length > HITS_SHOWN ? [`And ${counted(used.length - HITS_SHOWN, "more message")}.`] : []),
  ];
  return { chat, thread, passages, hasSensitive, step: { label: "Recalled", lines } };
}

/** Whether a reply was written from a sensitive passage, or goes on with an earlier reply that was. */
export function isConfidential(bubbles: string[], { hasSensitive, thread }: Memory): boolean {
  const earlier = thread.filter((said) => said.isConfidential);
  if (hasSensitive || earlier.length === 0) return hasSensitive;
  const text = bubbles.join("\n");
  return topicsOf(text).length > 0 || (hasSubject(text) && sharingWords(text, earlier, (said) => said.text).length > 0);
}

/** A sensitive message stays in the voice, and is not copied into the database. */
function showHit({ line }: Hit, timezone: string): string {
  const words = line.sensitive ? "a sensitive message" : cutAtWord(line.text, 160);
  return `${dayAndTime(line.at, timezone)[0]}, ${line.by === "me" ? "you" : "them"}: ${words}`;
}
