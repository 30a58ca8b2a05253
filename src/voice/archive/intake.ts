import { hash } from "node:crypto";
import { MINUTE } from "../../clock.js";
import { addOne } from "../../text/tally.js";
import type { Topic } from "../topics.js";
import { greetedName } from "./protect/names.js";
import { type Reason, type ScreenedRound, screenRounds } from "./protect/screen.js";
import type { Archive, ArchiveMessage } from "./read/archive.js";
import { roundsOf, SESSION_GAP } from "./rounds.js";
import type { Chat } from "./store/manifest.js";
import type { Staging } from "./store/staging.js";

/** Two labels that share this many exchanges are one chat, renamed between exports. */
const SAME_CHAT = 3;

/** Takes archives into a staging area: learns who is in them, screens what was said, and counts what is left out. */
export class Intake {
  readonly leftOut = new Map<Reason, number>();
  /** By chat. These are shown to the owner once and never stored. */
  readonly labels = new Map<number, string>();
  /** By chat, the rounds left out as being about dating or sex. */
  readonly romantic = new Map<number, number>();
  groupMessages = 0;
  /** Messages that answer nothing or got no answer. */
  unpaired = 0;
  private readonly learned = new Set<string>();

  constructor(
    private readonly staging: Staging,
    private readonly options: { groups: boolean; topics: Topic[] },
  ) {}

  take(archive: Archive, onProgress: (fraction: number) => void): void {
    const { manifest } = this.staging;
    const shared = new Map<string, number>();
    let [number, previous, wasPrivate]: [number, number | null, boolean] = [0, null, false];

    for (const round of screenRounds(roundsOf(this.meetPeople(archive, onProgress)), this.options.topics)) {
      if (round.silence === Number.POSITIVE_INFINITY) number = manifest.chatNumber(round.conversation);
      if (round.silence > SESSION_GAP) [previous, wasPrivate] = [null, false];
      const chat = manifest.chats[number] as Chat;
      if (round.isPrivate) withhold(chat, round, wasPrivate);
      wasPrivate = round.isPrivate ?? false;
      if (round.leftOut === "dating" || round.leftOut === "sex") addOne(this.romantic, number);

      const isPair = round.friend.length > 0 && round.me.length > 0;
      if (!isPair) this.unpaired += round.friend.length + round.me.length;
      else if (round.leftOut) addOne(this.leftOut, round.leftOut);
      if (!isPair || round.leftOut) {
        previous = null;
        continue;
      }

      const { began, at } = round;
      const [friend, me, fingerprint] = [round.friend.join("\n"), round.me.join("\n"), fingerprintOf(round)];
      const filedUnder = this.staging.add({ fingerprint, previous, chat: number, began, at, friend, me });
      previous = fingerprint;
      if (filedUnder !== number) addOne(shared, `${filedUnder} ${number}`);
    }

    for (const [pair, count] of shared) {
      if (count >= SAME_CHAT) link(...(pair.split(" ").map((one) => manifest.chats[Number(one)]) as [Chat, Chat]));
    }
    manifest.mergeWithheld();
  }

  /** Notes everybody's name, even in the group chats that it then holds back. */
  private *meetPeople(archive: Archive, onProgress: (fraction: number) => void): Generator<ArchiveMessage> {
    const { manifest } = this.staging;
    let [seen, conversation]: [number, string | undefined] = [0, undefined];
    let [chat, members]: [Chat | undefined, Set<string>] = [undefined, new Set()];
    const senders = new Set<string>();
    const meet = (label: string): void => {
      if (members.has(label)) return;
      members.add(label);
      if (chat) manifest.addToChat(chat, label);
      this.learn(label);
    };

    for (const message of archive.messages) {
      if (++seen % 2000 === 0) onProgress(seen / archive.count);
      if (message.conversation !== conversation) {
        conversation = message.conversation;
        [chat, members] = [message.group && !this.options.groups ? undefined : this.open(conversation), new Set()];
        senders.clear();
        meet(conversation);
      }
      if (chat) chat.isGroup ||= Boolean(message.group);
      if (message.fromMe) this.learn(greetedName(message.text));
      else meet(message.sender);
      const [title, sender] = message.group ? ["", ""] : [conversation, message.sender];
      if (chat && !message.fromMe && !senders.has(sender)) {
        senders.add(sender);
        manifest.addHandles(chat, title, sender);
      }
      if (chat) yield message;
      else this.groupMessages++;
    }
  }

  private learn(name: string | undefined): void {
    if (name === undefined || this.learned.has(name)) return;
    this.learned.add(name);
    this.staging.manifest.learnName(name);
  }

  private open(label: string): Chat {
    const number = this.staging.manifest.chatNumber(label);
    const chat = this.staging.manifest.chats[number] as Chat;
    // What was withheld is not stored by subject, so asking for a new subject means judging the chat afresh.
    if (this.options.topics.some((topic) => !chat.keptTopics.includes(topic))) chat.withheld = [];
    chat.keptTopics = this.options.topics;
    this.labels.set(number, label);
    return chat;
  }
}

/** Made of what every export of an exchange agrees on: some have no seconds, and any can cut a turn short. */
function fingerprintOf({ at, friend, me }: ScreenedRound): number {
  const digest = hash("sha1", `${Math.floor(at / MINUTE)}\n${friend.at(-1)}\n${me[0]}`);
  return Number.parseInt(digest.slice(0, 13), 16);
}

function withhold(chat: Chat, { began, at }: ScreenedRound, continues: boolean): void {
  const last = chat.withheld.at(-1);
  if (continues && last) last[1] = at;
  else chat.withheld.push([began, at]);
}

function link(one: Chat, other: Chat): void {
  const [marks, withheld] = [[...new Set([...one.marks, ...other.marks])].sort(), [...one.withheld, ...other.withheld]];
  for (const chat of [one, other]) Object.assign(chat, { marks, withheld });
}
