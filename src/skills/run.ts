// Carrying out a turn's calls. A skill's own code runs first, outside any transaction; what it changes comes after.

import pTimeout from "p-timeout";
import { z } from "zod";
import { MINUTE, SECOND } from "../clock.js";
import { ownWords } from "../delivery/inbox/contents.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { describeError } from "../errors.js";
import { tellPastLimits } from "../people/blocks.js";
import { notesFromChats } from "../people/chat-notes.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Friend, StoredCall } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { fold } from "../text/normalise.js";
import { lacking, type SkillCall, type SkillRegistry } from "./api/registry.js";
import { type AnswerText, type CommandContext, isAlwaysOn, isErasure, type Skill } from "./api/skill.js";
import { inLanguage, type Wording } from "./api/wording.js";
import { runChange } from "./change.js";
import { type SenderParts, senderIn, skillContext } from "./sender.js";

const TIME_TO_CONFIRM = 10 * MINUTE;
const TIME_TO_HANDLE = 10 * SECOND;
/** The words of a request may have come a question or two before the rest. */
const RECENT_TEXTS = 8;
const LONGEST_ANSWER = 1500;
/** Matched against folded words. "OK" and its like are too weak for what cannot be undone. */
const YES =
  /^¡?(?:y|yes|yeah|yep|confirm[oe]?|si|sim|oui|ouais|ja)(?:,? (?:please|por favor|bitte|stp|s'il te plait|per favore|grazie))?[\s.!]*$/;

export type RunParts = SenderParts & Uses<"store" | "safety" | "log">;

interface Asking {
  to: Recipient;
  turnId: number;
  texts: TextWithAttachments[];
  /** Takes its answer, if that is to be sent later. */
  defer?(text: string): void;
}

/** What is left to do for a call inside its turn's transaction. */
export type ReadyCall = (tx: Queries) => Promise<void>;

/** The call that these words confirm, if they are a yes to a question that still stands. */
export function confirmedCall(
  { skills, clock }: Uses<"skills" | "clock">,
  friend: Friend,
  words: string[],
): SkillCall<Skill> | undefined {
  const isYes = words.length > 0 && words.every((said) => YES.test(fold(said)));
  if (!isYes || !friend.awaitingYes || clock() >= friend.awaitingYesUntil) return undefined;
  return storedCalls(skills, [JSON.parse(friend.awaitingYes)])[0];
}

/** Calls that need no further question. A skill that has since been turned off is left out. */
export function storedCalls(skills: SkillRegistry<Skill>, calls: StoredCall[]): SkillCall<Skill>[] {
  return calls.flatMap(({ key, values }) => {
    const skill = skills.get(key);
    return skill ? { skill, values, isSure: true } : [];
  });
}

export async function prepareCall(service: RunParts, asking: Asking, call: SkillCall<Skill>): Promise<ReadyCall> {
  const answer = await answerTo(service, asking, call);
  // After an erasure there is no turn for the confirmation to belong to.
  const turnId = isErasure(call) && call.isSure ? null : asking.turnId;
  return async (tx) => {
    // Read again, since the last command may have changed them.
    const to = { ...asking.to, friend: await tx.friends.lock(asking.to.friend.id) };
    const said = typeof answer === "function" ? await answer(tx, to) : answer;
    const text = cutAtWord(textOf(said), LONGEST_ANSWER);
    if (!text) return;
    if (asking.defer) return asking.defer(text);
    const notice = { text, turnId, awaitsAnswer: typeof said === "object" ? 1 : 0 } as const;
    if (isAlwaysOn(call)) await tellPastLimits(service, tx, to, notice);
    else await service.outbox.enqueue(tx, to, { ...notice, kind: "notice" });
  };
}

function textOf(said: AnswerText): string {
  return (typeof said === "string" ? said : said?.question) ?? "";
}

type Answer = AnswerText | ((tx: Queries, to: Recipient) => Promise<AnswerText>);

async function answerTo(service: RunParts, asking: Asking, call: SkillCall<Skill>): Promise<Answer> {
  const { outbox, safety, clock } = service;
  const { skill, values, isSure } = call;
  const { turnId } = asking;
  const { friend } = asking.to;
  const worded = (wording?: Wording) =>
    wording && inLanguage(wording, friend.language ?? "en", outbox.wordingFor(friend));

  const [variable] = lacking(call);
  if (variable) {
    const own = worded(z.globalRegistry.get(skill.variables.shape[variable])?.question as Wording | undefined);
    const usage = isSure || !own ? worded(skill.slash?.usage) : undefined;
    const question = own ?? (usage ? "" : outbox.notice(friend, "which", { variable }));
    return { question: outbox.notice(friend, "missing", { question, usage }) };
  }
  const question = !isSure && worded(skill.confirm);
  if (question) {
    const pending: StoredCall = { key: skill.key, values };
    const awaiting = { awaitingYes: JSON.stringify(pending), awaitingYesUntil: clock() + TIME_TO_CONFIRM };
    return (tx) => tx.friends.update(friend.id, awaiting).then(() => ({ question }));
  }
  if ("find" in skill) {
    return async (tx, { address }) => {
      const task = { friendId: friend.id, addressId: address.id, turnId, skill: skill.key };
      const { id } = await tx.tasks.add({ ...task, variables: JSON.stringify(values), state: "open" });
      await tx.jobs.schedule("task", id, clock());
      return worded(skill.meanwhile);
    };
  }
  function failed(error: unknown): string {
    service.log.error({ friend: friend.id }, `The ${skill.key} skill failed: ${describeError(error)}`);
    return outbox.notice(friend, "skill-failed");
  }
  const abandon = new AbortController();
  try {
    const context = commandContext(service, asking, abandon.signal);
    const handling = Promise.resolve(skill.handle(skill.variables.parse(values), context));
    const answer = await pTimeout(handling, { milliseconds: TIME_TO_HANDLE });
    if (typeof answer !== "function")
      return !answer || (await safety.mayRepeat(textOf(answer))) ? answer : outbox.notice(friend, "not-textable");
    return (tx, to) => {
      const change = () => runChange(answer, senderIn(service, tx, to, turnId, asking.texts));
      // If an erasure fails, the turn is tried again.
      return isErasure(call) ? change() : tx.savepoint(change).catch(failed);
    };
  } catch (error) {
    abandon.abort(error);
    return failed(error);
  }
}

/** Once `abandoned` fires, a `handle` that is still running can read nothing more. */
function commandContext(service: RunParts, { to, texts }: Asking, abandoned: AbortSignal): CommandContext {
  const { store, safety } = service;
  async function inTime<Result>(read: () => Promise<Result>): Promise<Result> {
    abandoned.throwIfAborted();
    return read();
  }
  return {
    ...skillContext(service, to, texts),
    notes: () =>
      inTime(async () => {
        const notes = [
          ...(await notesFromChats(service, store, to.friend)),
          ...(await store.memories.of(to.friend.id)),
        ];
        return notes.reverse().map(({ text }) => text);
      }),
    recentWords: () => inTime(async () => ownWords(await store.inbox.latest(to.friend.id, RECENT_TEXTS)).reverse()),
    mayRepeat: (words) => inTime(() => safety.mayRepeat(words)),
  };
}
