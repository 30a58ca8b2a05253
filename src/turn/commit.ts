// Carries out a plan, in one transaction: notices, commands, bubbles and the wish for a photo.

import type { BudgetTier } from "../budget/budget.js";
import { claimHeld, OVER_BUDGET } from "../budget/budget.js";
import { SECOND } from "../clock.js";
import { BLOCK_REASONS, ignoreBot, tellOfLimit, tellPastLimits } from "../friends/blocks.js";
import { callOwner } from "../friends/call-owner.js";
import { reportCrisis, tellAside } from "../friends/crisis.js";
import { mustWaitToForget } from "../friends/forget.js";
import type { TurnOutcome } from "../inbox/turns.js";
import { closeTurn } from "../inbox/turns.js";
import { ownWords } from "../inbox/words.js";
import { requestPhoto } from "../life/photo-request.js";
import type { Recipient } from "../outbox/outbox.js";
import { cutAtWord } from "../persona/bubbles.js";
import type { Job, Uses } from "../service.js";
import { isErasure } from "../skills/api/skill.js";
import type { ReadyCall, RunParts } from "../skills/run.js";
import { prepareCall } from "../skills/run.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Outgoing, Trace, Turn } from "../store/tables.js";
import type { Draft } from "./draft.js";
import { ASSURED_LENGTH } from "./draft.js";
import type { TurnInput } from "./perceive.js";
import type { Facts, Notice, Plan, Talk } from "./plan.js";
import { talkOf } from "./plan.js";

/** Long enough for one call to cover a few turns. */
const REMEMBER_AFTER = 10 * SECOND;
const LOOK_AGAIN = 200;

type Parts = RunParts & Uses<"today">;

export interface Decision {
  facts: Facts;
  plan: Plan;
  draft: Draft;
}

/** Gives a time if the turn stays open. If the draft failed, all else is carried out and then its error is thrown. */
export async function commitTurn(
  service: Parts,
  job: Job,
  input: TurnInput,
  decision: Decision,
): Promise<number | undefined> {
  const { turn, texts } = input;
  const { facts, plan, draft } = decision;
  // The helpline waits for nothing else. It starts the turn over, and that run carries out the commands.
  if (plan.kind === "crisis" && plan.isNew) return reportCrisis(service, plan.crisis, texts).then(service.clock);

  const calls: ReadyCall[] = [];
  for (const call of plan.calls) calls.push(await prepareCall(service, { ...input, turnId: turn.id }, call));

  const commit = async (tx: Queries): Promise<number | undefined> => {
    const now = service.clock();
    const to = { ...input.to, friend: await tx.friends.lock(turn.friendId) };
    if (!(await tx.turns.isOpen(turn))) return undefined;
    const tier = await claimHeld(tx, turn.id);
    if (plan.endsAside) await tx.friends.update(to.friend.id, { asideUntil: 0 });
    for (const notice of plan.notices) await tell(service, tx, to, turn, notice);

    if (plan.calls.some((call) => isErasure(call) && call.isSure) && (await mustWaitToForget(tx, to.friend.id, now))) {
      // The texts that earned a notice have had it. The erasure's own is read again.
      const told = facts.texts.filter(
        (text) => text.wantsOwner || text.asksIfBot || text.isUnknownCommand || (text.call && !isErasure(text.call)),
      );
      await tx.inbox.update(told, { answered: 1, remainder: "" });
      return now + LOOK_AGAIN;
    }
    if (to.friend.awaitingYes && facts.texts.some(({ isUnread }) => isUnread))
      await tx.friends.update(to.friend.id, { awaitingYes: null });
    for (const apply of calls) await apply(tx);
    if (draft.kind === "failed") return keepOnlyTalk(tx, texts, talkOf(plan));

    if (to.friend.machineStreak !== facts.machineStreak)
      await tx.friends.update(to.friend.id, { machineStreak: facts.machineStreak });
    // The commands may have changed them.
    if (calls.length > 0) to.friend = await tx.friends.lock(turn.friendId);
    const outcome = await finish(service, tx, { ...input, to }, decision, tier);
    await closeTurn(tx, turn, { ...outcome, trace: traceOf(input, decision) }, now);
    return undefined;
  };
  // Bubbles are synced before they are sent. A command, such as an erasure, may send none.
  const again = await job.commit(commit, calls.length > 0 ? "synced" : "unsynced");
  if (draft.kind === "failed") throw draft.error;
  return again;
}

async function tell(service: Parts, tx: Queries, to: Recipient, turn: Turn, notice: Notice): Promise<void> {
  if (notice === "owner-called") {
    const text = await callOwner(service, tx, to.friend);
    if (text) await tellPastLimits(service, tx, to, { text, turnId: turn.id });
  } else if (
    !(await service.outbox.enqueue(tx, to, { kind: "notice", text: service.outbox.notice(notice), turnId: turn.id }))
  ) {
    await tellOfLimit(service, tx, to, turn.id, "budget");
  }
}

/** The turn stays open for the persona to try again. What has been done must not be done a second time. */
async function keepOnlyTalk(tx: Queries, texts: TextWithAttachments[], talk: Talk | undefined): Promise<undefined> {
  for (const text of texts) {
    const words = talk?.texts.find(({ id }) => id === text.id)?.words;
    // If the matcher failed too, it gets another try.
    if (talk?.hints.includes("talk-only") && words === ownWords([text]).join("\n")) continue;
    await tx.inbox.update([text], words === undefined ? { answered: 1, remainder: "" } : { remainder: words });
  }
}

async function finish(
  service: Parts,
  tx: Queries,
  input: TurnInput,
  { facts, plan, draft }: Decision,
  tier: BudgetTier,
): Promise<TurnOutcome> {
  const { turn, to } = input;
  const hasAnswer = plan.calls.length > 0 || plan.notices.length > 0;
  switch (plan.kind) {
    case "crisis":
      return { state: "handled" };
    case "aside": {
      const isTold =
        hasAnswer || facts.texts.every(({ isAnswered }) => isAnswered) || (await tellAside(service, tx, to, turn.id));
      return isTold ? { state: "handled" } : { state: "paused", problem: BLOCK_REASONS.aside };
    }
    case "silent": {
      const { reason } = plan;
      if (reason === "bot" && !hasAnswer) await ignoreBot(service, tx, to.friend);
      if ((reason === "limit" || reason === "budget") && !hasAnswer)
        await tellOfLimit(service, tx, to, turn.id, reason);
      return {
        state: reason === "paused" || reason === "all-paused" ? "paused" : "skipped",
        problem: BLOCK_REASONS[reason],
      };
    }
    case "respond": {
      if (draft.kind === "none")
        return hasAnswer
          ? { state: "handled" }
          : { state: "paused", problem: "You stepped in, so it was left to you." };
      const outcome = await speak(service, tx, input, draft, tier);
      if (!outcome) await tellOfLimit(service, tx, to, turn.id, "budget");
      return outcome ?? { state: "skipped", problem: OVER_BUDGET };
    }
  }
}

/** Undefined if the budget has no room for any of it. `assured` is the tier of the money that was held. */
async function speak(
  service: Parts,
  tx: Queries,
  { turn, to }: TurnInput,
  draft: Draft,
  assured: BudgetTier,
): Promise<TurnOutcome | undefined> {
  const { outbox, channels, models, settings, clock } = service;
  if (draft.kind === "fallback") {
    const text = outbox.notice(`instead-of/${draft.rule}`);
    return (
      (await outbox.enqueue(tx, to, { kind: "notice", text, turnId: turn.id, tier: assured })) && { state: "handled" }
    );
  }
  if (draft.kind !== "ok") return undefined;

  const queue = (text: string, tier?: BudgetTier) =>
    outbox.enqueue(tx, to, { kind: "reply", text, turnId: turn.id, tier });
  const queued: Outgoing[] = [];
  for (const bubble of draft.bubbles) {
    const whole = await queue(bubble);
    const row =
      whole ??
      (queued.length === 0 &&
        (await queue(cutAtWord(channels.policy(to.address).format(bubble), ASSURED_LENGTH), assured)));
    if (row) queued.push(row);
    if (!whole) break;
  }
  const [after] = queued;
  if (!after) return undefined;

  const scene = queued.map(({ text }) => text).join("\n");
  if (draft.photo) await requestPhoto(service, tx, to, { ...draft.photo, turnId: turn.id, scene, after });
  if (models.utility && models.persona) await tx.jobs.schedule("remember", to.friend.id, clock() + REMEMBER_AFTER);
  if (settings.checkIns && to.friend.wantsCheckIns)
    await tx.jobs.schedule("check-in", to.friend.id, clock() + REMEMBER_AFTER);
  return { state: "answered", problem: queued.length < draft.bubbles.length ? `Cut short. ${OVER_BUDGET}` : undefined };
}

/** How it came about, for "behind the scenes". */
function traceOf({ texts }: TurnInput, { plan, draft }: Decision): Trace {
  const described = (wanted: string): string[] =>
    texts.flatMap(({ attachments }) =>
      attachments.flatMap(({ kind, description }) => (kind === wanted && description) || []),
    );
  const safeguards = [
    plan.kind === "crisis" && `They may be in trouble (${plan.crisis}), so the persona stepped aside.`,
    plan.kind === "aside" && BLOCK_REASONS.aside,
    plan.endsAside && "They said that they are all right, so the persona is back.",
    plan.notices.includes("owner-called") && "They seem to need the real you.",
    plan.notices.includes("is-a-bot") && "They asked whether it is a bot, and were told the truth.",
  ];
  const { intent, steps } = "trace" in draft ? draft.trace : { intent: null, steps: [] };
  const all = [
    { label: "Saw", lines: described("photo") },
    { label: "Heard", lines: described("voice") },
    { label: "Safeguard", lines: safeguards.flatMap((line) => line || []) },
    {
      label: "Skills",
      lines: plan.calls.map(({ skill, values }) => [skill.key, ...Object.values(values).filter(Boolean)].join(" · ")),
    },
    ...steps,
  ];
  return { intent, steps: all.filter(({ lines }) => lines.length > 0) };
}
