// Plays a chat through the real service, on a virtual clock and a channel in memory, and finds what spoiled each reply.
import { SECOND } from "../src/clock.js";
import { createLog } from "../src/log.js";
import type { ChatModel, ChatRequest } from "../src/models/ports.js";
import { chatsWith } from "../src/people/chats.js";
import { hostFor } from "../src/server/channel-host.js";
import type { Service } from "../src/service.js";
import type { Settings } from "../src/settings/settings.js";
import type { Store } from "../src/store/store.js";
import type { Friend, Outgoing } from "../src/store/tables.js";
import { fakeChannel, fakeModel } from "../src/testing/fakes.js";
import { type LedgerData, Manifest } from "../src/voice/archive/store/manifest.js";
import { openService } from "../src/wiring.js";
import { Runner } from "../workers/runner.js";
import { VirtualClock } from "../workers/virtual-clock.js";
import { WORKERS } from "../workers/workers.js";
import type { Burst, Script } from "./replay-script.js";

/** What the persona says where the owner said nothing. Those turns are not scored. */
const FILLER = "hmm";
const LINK = /(?:https?:\/\/|\bwww\.\w)\S*(?<![.,;:!?)])/gi;
/** More than any one turn sends. */
const RECENT_ROWS = 50;

export interface Outcome extends Burst {
  sent: Pick<Outgoing, "kind" | "text">[];
  /** Undefined if the reply arrived whole and alone. */
  cause: string | undefined;
  /** Whether the service takes the imported chat for this friend's. */
  isLinked: boolean;
}

/** The name under which a chat is imported. */
export const chatLabel = (chat: number): string => `#${chat}`;

export async function* play(
  settings: Settings,
  { chats, bursts }: Script,
  utility: ChatModel = fakeModel((_said, request) => findNothing(request)),
): AsyncGenerator<Outcome> {
  let reply: string[] = [];
  const persona = fakeModel(() => reply.join("\n") || FILLER);
  // The fake takes every thread for the owner's own, which friends' safeguards would pass over.
  const channel = { ...fakeChannel("replay"), isOwner: undefined };
  const clock = new VirtualClock(bursts[0]?.at ?? 0);
  const log = await createLog("silent");
  const service = await openService(settings, {
    log,
    wake: () => {},
    clock: clock.now,
    channels: [channel],
    models: { persona, utility },
  });
  const { store } = service;
  const runner = new Runner(service, WORKERS);
  try {
    if (service.encoder.isOn) await service.encoder.open();
    await channel.start({ ...hostFor(service, channel, new AbortController().signal), onPost() {} });
    const manifest = new Manifest(service.persona().voice?.manifest<LedgerData>());
    const disclosed = new Set<number>();

    for (const burst of bursts) {
      const { id } = await store.friends.ensure(`${channel.name}:${burst.chat}`);
      const linkedChats = manifest.chats[manifest.chatNumber(chatLabel(burst.chat))]?.key;
      await store.friends.update(id, { name: chats[burst.chat]?.friend, linkedChats });
      await clock.advance(Math.max(0, burst.at - clock.now()), store, runner);

      reply = burst.reply;
      persona.requests.length = 0;
      const [before] = await store.outbox.latest(id, 1);
      for (const text of burst.texts) await channel.text(String(burst.chat), text);
      while (await isBusy(store, id)) await clock.advance(SECOND, store, runner);

      const rows = (await store.outbox.latest(id, RECENT_ROWS)).filter((row) => row.id > (before?.id ?? 0));
      const sent = rows.filter(({ state, kind }) => state === "sent" && (kind !== "disclosure" || disclosed.has(id)));
      if (rows.some(({ kind }) => kind === "disclosure")) disclosed.add(id);
      const friend = await store.friends.byId(id);
      const cause = await causeOf(service, friend, burst, sent, persona.requests);
      const isLinked = chatsWith(service, friend).length > 0;
      yield { ...burst, sent: sent.map(({ kind, text }) => ({ kind, text })), cause, isLinked };
    }
  } finally {
    service.encoder.close();
    await store.close();
  }
}

/** The emptiest answer that fits the request's schema: the verdict "none", and no skills, moments or memories. */
function findNothing({ jsonSchema }: ChatRequest): string {
  const fields = Object.entries((jsonSchema?.schema.properties ?? {}) as Record<string, { type?: string }>);
  const empty: Record<string, unknown> = { array: [], string: "none", boolean: false, number: 0 };
  return JSON.stringify(Object.fromEntries(fields.map(([name, { type = "" }]) => [name, empty[type] ?? null])));
}

async function isBusy(store: Store, friendId: number): Promise<boolean> {
  const owed = await Promise.all(
    (["screen", "reply", "deliver"] as const).map((job) => store.jobs.isOwed(job, friendId)),
  );
  return owed.includes(true);
}

/** Letters, digits and emoji, so that joined or split bubbles and stripped Markdown compare as equal. */
function wordsOf(bubbles: string[]): string {
  return (
    bubbles
      .join("")
      .normalize()
      .match(/[\p{L}\p{M}\p{N}\p{Emoji_Presentation}\p{Extended_Pictographic}]/gu)
      ?.join("") ?? ""
  );
}

async function causeOf(
  { store, clock }: Service,
  friend: Friend,
  { texts, reply }: Burst,
  sent: Outgoing[],
  prompts: ChatRequest[],
): Promise<string | undefined> {
  const has = (kind: Outgoing["kind"]): boolean => sent.some((row) => row.kind === kind);
  const bubbles = sent.filter(({ kind }) => kind === "reply").map(({ text }) => text);
  if (has("helpline")) return "helpline";
  if (has("reply") && wordsOf(bubbles) === wordsOf(reply)) {
    if (has("notice") || has("opt-out")) return "fixed line beside the reply";
    return has("disclosure") ? "disclosure repeated" : undefined;
  }

  const received = await store.inbox.latest(friend.id, texts.length);
  const turns = await store.turns.byIds(received.flatMap(({ turnId }) => turnId ?? []));
  if (friend.optedOut) return "opted out";
  if (turns.length === 0) return `text skipped: ${received.at(-1)?.reason}`;
  if (clock() < friend.asideUntil) return "aside after a helpline";
  if (clock() < friend.ignoredUntil) return "taken for another program";
  if (turns.some(({ overLimit }) => overLimit)) return "hourly limit";

  const known = [...bubbles, ...prompts.flatMap(({ messages }) => messages.map(({ content }) => content))].join("\n");
  const links = reply.join("\n").match(LINK) ?? [];
  if (prompts.length > 0 && links.some((link) => !known.includes(link))) return "link that was not in the prompt";
  const heldBack = turns.map(({ trace }) => JSON.parse(trace ?? "{}").heldBack).find(Boolean);
  if (heldBack) return `guard: ${heldBack}`;
  if (turns.some(({ state }) => state === "failed")) return "turn failed";
  if (has("reply")) return "words changed";
  return has("notice") ? "fixed line in place of the reply" : "no reply";
}
