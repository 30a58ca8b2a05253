// Plays a chat through the real service, on a virtual clock and a channel in memory, and finds what spoiled each reply.

import type { ChatModel, ChatRequest } from "../src/models/ports.js";
import { chatsOfPerson } from "../src/people/chats.js";
import { linkChat } from "../src/people/linking.js";
import type { Service } from "../src/service.js";
import type { Settings } from "../src/settings/settings.js";
import type { Friend, Outgoing, Text, Trace, Turn } from "../src/store/tables.js";
import { fakeModel } from "../src/testing/fakes.js";
import { Manifest } from "../src/voice/archive/store/manifest.js";
import type { Burst, Script } from "./replay-script.js";
import { simulate } from "./simulation.js";

/** What the persona says where the owner said nothing. Those turns are not scored. */
const FILLER = "hmm";
const LINK = /(?:https?:\/\/|\bwww\.\w)\S*(?<![.,;:!?)])/gi;
/** Anywhere, since a bubble that closed with them may have been joined to the next. */
const KISSES = /(?<![\p{L}\p{N}])x+(?![\p{L}\p{N}])/gu;

export interface Outcome extends Burst {
  sent: Pick<Outgoing, "kind" | "text">[];
  /** The stand-in chose to react or to say nothing, so there is no reply to score. */
  isQuiet: boolean;
  /** Undefined if the reply arrived whole and alone, or there was none by choice. */
  cause: string | undefined;
  /** Whether the service takes the imported chat for this friend's. */
  isLinked: boolean;
}

/** The name under which a chat is imported. */
export const chatLabel = (chat: number): string => `#${chat}`;

export function play(
  settings: Settings,
  { chats, bursts }: Script,
  onOutcome: (outcome: Outcome) => void,
  utility: ChatModel = fakeModel((_said, request) => findNothing(request)),
): Promise<void> {
  let reply: string[] = [];
  const persona = fakeModel(() => reply.join("\n") || FILLER);
  const options = { start: bursts[0]?.at ?? 0, models: { persona, utility } };
  return simulate(settings, options, async ({ service, friendId, send }) => {
    const { store, encoder } = service;
    if (encoder.isOn) await encoder.open();
    const manifest = new Manifest(structuredClone(service.persona().voice?.manifest));
    const disclosed = new Set<number>();
    let playing: number | undefined;
    for (const burst of bursts) {
      const label = chatLabel(burst.chat);
      const id = await friendId(label);
      await store.friends.update(id, { name: chats[burst.chat]?.friend });
      const { key, isGroup } = manifest.chats[manifest.chatNumber(label)] ?? {};
      // Two of the file's chats may have been imported as one, which goes to whoever is playing.
      if (key && isGroup === false && playing !== id)
        await store.transaction((tx) => linkChat(service, tx, id, key, { move: true }));
      playing = id;

      reply = burst.reply;
      persona.requests.length = 0;
      const rows = await send(label, burst.texts, burst.at);
      const sent = rows.filter(({ kind }) => kind !== "disclosure" || disclosed.has(id));
      if (rows.length > sent.length) disclosed.add(id);
      const friend = await store.friends.byId(id);
      const received = await store.inbox.latest(id, burst.texts.length);
      const turns = await store.turns.byIds(received.flatMap(({ turnId }) => turnId ?? []));
      const isQuiet = sent.length === 0 && turns.length > 0 && turns.every((turn) => traceOf(turn).chose);
      const cause = isQuiet
        ? undefined
        : causeOf(service, friend, burst, { received, turns, sent, prompts: persona.requests });
      const isLinked = (await chatsOfPerson(service, store, friend)).length > 0;
      onOutcome({ ...burst, sent: sent.map(({ kind, text }) => ({ kind, text })), isQuiet, cause, isLinked });
    }
  });
}

/** The emptiest answer that fits the request's schema: the verdict "none", and no skills, moments or memories. */
function findNothing({ jsonSchema }: ChatRequest): string {
  const fields = Object.entries((jsonSchema?.schema.properties ?? {}) as Record<string, { type?: string }>);
  const empty: Record<string, unknown> = { array: [], string: "none", boolean: false, number: 0 };
  return JSON.stringify(Object.fromEntries(fields.map(([name, { type = "" }]) => [name, empty[type] ?? null])));
}

/**
 * Letters, digits and emoji, so that joined or split bubbles and stripped Markdown compare as equal. Case and kisses
 * are left out too, since code sets those by the owner's habits.
 */
export function wordsOf(bubbles: string[]): string {
  return (
    bubbles
      .join("\n")
      .normalize()
      .toLowerCase()
      .replace(KISSES, "")
      .match(/[\p{L}\p{M}\p{N}\p{Emoji_Presentation}\p{Extended_Pictographic}]/gu)
      ?.join("") ?? ""
  );
}

function traceOf({ trace }: Turn): Partial<Trace> {
  return JSON.parse(trace ?? "{}");
}

function causeOf(
  { clock }: Service,
  friend: Friend,
  { reply }: Burst,
  { received, turns, sent, prompts }: { received: Text[]; turns: Turn[]; sent: Outgoing[]; prompts: ChatRequest[] },
): string | undefined {
  const has = (kind: Outgoing["kind"]): boolean => sent.some((row) => row.kind === kind);
  const bubbles = sent.filter(({ kind }) => kind === "reply").map(({ text }) => text);
  if (has("helpline")) return "helpline";
  if (has("reply") && wordsOf(bubbles) === wordsOf(reply)) {
    if (has("notice") || has("opt-out")) return "fixed line beside the reply";
    return has("disclosure") ? "disclosure repeated" : undefined;
  }

  if (friend.optedOut) return "opted out";
  if (turns.length === 0) return `text skipped: ${received.at(-1)?.reason}`;
  if (clock() < friend.asideUntil) return "aside after a helpline";
  if (clock() < friend.ignoredUntil) return "taken for another program";
  if (turns.some(({ overLimit }) => overLimit)) return "hourly limit";

  const known = [...bubbles, ...prompts.flatMap(({ messages }) => messages.map(({ content }) => content))].join("\n");
  const links = reply.join("\n").match(LINK) ?? [];
  if (prompts.length > 0 && links.some((link) => !known.includes(link))) return "link that was not in the prompt";
  const heldBack = turns.map((turn) => traceOf(turn).heldBack).find(Boolean);
  if (heldBack) return `guard: ${heldBack}`;
  if (turns.some(({ state }) => state === "failed")) return "turn failed";
  if (has("reply")) return "words changed";
  return has("notice") ? "fixed line in place of the reply" : "no reply";
}
