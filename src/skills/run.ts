// Carrying out a turn's calls. A skill's own code runs first, outside any transaction; what it changes comes after.

import pTimeout from "p-timeout";
import { z } from "zod";
import { MINUTE, SECOND } from "../clock.js";
import { ownWords } from "../delivery/inbox/contents.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { describeError } from "../errors.js";
import { tellPastLimits } from "../people/blocks.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { lacking, type SkillCall } from "./api/registry.js";
import { type CommandContext, isAlwaysOn, isErasure, type Skill } from "./api/skill.js";
import { type SenderParts, senderIn, skillContext } from "./sender.js";

const TIME_TO_CONFIRM = 10 * MINUTE;
const TIME_TO_HANDLE = 10 * SECOND;
/** The words of a request may have come a question or two before the rest. */
const RECENT_TEXTS = 8;
const LONGEST_ANSWER = 1500;
const YES = /^(y|yes|yeah|yep|yes please|confirm|s[ií]|sim|oui|ja)[\s.!]*$/i;

export type RunParts = SenderParts & Uses<"store" | "safety" | "log">;

interface Asking {
  to: Recipient;
  turnId: number;
  texts: TextWithAttachments[];
}

/** What is left to do for a call inside the transaction that ends its turn. */
export type ReadyCall = (tx: Queries) => Promise<void>;

/** The call that these words confirm, if they are a yes to a question that still stands. */
export function confirmedCall(
  { skills, clock }: Uses<"skills" | "clock">,
  friend: Friend,
  words: string[],
): SkillCall<Skill> | undefined {
  if (clock() >= friend.awaitingYesUntil || !words.every((said) => YES.test(said)) || words.length === 0)
    return undefined;
  const [, key = "", values = "{}"] = /^\/(\S+)(?: (.*))?$/s.exec(friend.awaitingYes ?? "") ?? [];
  const skill = skills.get(key);
  return skill && { skill, values: JSON.parse(values), isSure: true };
}

export async function prepareCall(service: RunParts, asking: Asking, call: SkillCall<Skill>): Promise<ReadyCall> {
  const answer = await answerTo(service, asking, call);
  // After an erasure there is no turn for the confirmation to belong to.
  const turnId = isErasure(call) && call.isSure ? null : asking.turnId;
  return async (tx) => {
    // Read again, since the last command may have changed them.
    const to = { ...asking.to, friend: await tx.friends.lock(asking.to.friend.id) };
    const text = cutAtWord((typeof answer === "function" ? await answer(tx, to) : answer) ?? "", LONGEST_ANSWER);
    if (text && isAlwaysOn(call)) await tellPastLimits(service, tx, to, { text, turnId });
    else if (text) await service.outbox.enqueue(tx, to, { kind: "notice", text, turnId });
  };
}

type Answer = string | undefined | ((tx: Queries, to: Recipient) => Promise<string | undefined>);

async function answerTo(service: RunParts, asking: Asking, call: SkillCall<Skill>): Promise<Answer> {
  const { outbox, safety, clock } = service;
  const { skill, values, isSure } = call;
  const { turnId } = asking;
  const variables = JSON.stringify(values);

  const [missing] = lacking(call);
  if (missing) {
    const question = z.globalRegistry.get(skill.variables.shape[missing])?.question;
    const usage = isSure || !question ? skill.slash?.usage : undefined;
    return outbox.notice(asking.to.friend, "missing", {
      question: question ?? (usage ? "" : `Which ${missing}?`),
      usage,
    });
  }
  if (skill.confirm && !isSure) {
    const awaiting = { awaitingYes: `/${skill.key} ${variables}`, awaitingYesUntil: clock() + TIME_TO_CONFIRM };
    return (tx, { friend }) => tx.friends.update(friend.id, awaiting).then(() => skill.confirm);
  }
  if ("find" in skill) {
    return async (tx, { friend, address }) => {
      const task = { friendId: friend.id, addressId: address.id, turnId, skill: skill.key, variables };
      await tx.jobs.schedule("task", await tx.tasks.add({ ...task, state: "open" }), clock());
      return skill.meanwhile;
    };
  }
  function failed(error: unknown): string {
    service.log.error({ friend: asking.to.friend.id }, `The ${skill.key} skill failed: ${describeError(error)}`);
    return outbox.notice(asking.to.friend, "skill-failed");
  }
  try {
    const handling = Promise.resolve(skill.handle(skill.variables.parse(values), commandContext(service, asking)));
    const answer = await pTimeout(handling, { milliseconds: TIME_TO_HANDLE });
    if (typeof answer !== "function")
      return !answer || (await safety.mayRepeat(answer)) ? answer : outbox.notice(asking.to.friend, "not-textable");
    return (tx, to) => {
      const change = async () => answer(senderIn(service, tx, to, turnId));
      // An erasure may be slow, and if it fails the turn is tried again.
      return isErasure(call)
        ? change()
        : tx.savepoint(() => pTimeout(change(), { milliseconds: TIME_TO_HANDLE })).catch(failed);
    };
  } catch (error) {
    return failed(error);
  }
}

function commandContext(service: RunParts, { to, texts }: Asking): CommandContext {
  const { store, safety } = service;
  return {
    ...skillContext(service, to, texts),
    notes: async () => (await store.memories.of(to.friend.id)).reverse().map(({ text }) => text),
    recentWords: async () => ownWords(await store.inbox.latest(to.friend.id, RECENT_TEXTS)).reverse(),
    mayRepeat: safety.mayRepeat,
  };
}
