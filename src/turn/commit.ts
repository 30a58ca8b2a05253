// Carries out a plan, in one transaction: notices, commands, bubbles and the wish for a photo.

import { SECOND } from "../clock.js";
import { type BudgetTier, claimHeld, OVER_BUDGET } from "../delivery/budget.js";
import { closeTurn, type TurnOutcome } from "../delivery/inbox/turns.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { requestPhoto } from "../life/photo-request.js";
import { BLOCK_REASONS, ignoreBot, tellOfLimit, tellPastLimits } from "../people/blocks.js";
import { callOwner } from "../people/call-owner.js";
import { reportCrisis, tellAside } from "../people/crisis.js";
import { STEPPED_IN } from "../people/in-person.js";
import { NO_MODEL, tellOfNoModel } from "../people/no-model.js";
import { askOwner } from "../people/questions.js";
import type { Job, Uses } from "../service.js";
import type { SkillCall } from "../skills/api/registry.js";
import type { Skill } from "../skills/api/skill.js";
import { prepareCall, type ReadyCall, type RunParts } from "../skills/run.js";
import type { Queries } from "../store/store.js";
import type { Friend, Outgoing, Step, Trace, Turn } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import type { Draft } from "./draft.js";
import type { TurnInput } from "./perceive.js";
import { type Facts, hasAnswer, isSureErasure, type Notice, type Plan, talkOf } from "./plan.js";
import { ASSURED_LENGTH } from "./words.js";

/** Long enough for one call to cover a few turns. */
const REMEMBER_AFTER = 10 * SECOND;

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
  const { plan, draft } = decision;
  // The helpline waits for nothing else. It starts the turn over, and that run carries out the commands.
  if (plan.kind === "crisis" && plan.isNew) return reportCrisis(service, plan.crisis, texts).then(service.clock);

  // A skill's own code must not run for a turn that has been closed or taken over.
  if (plan.calls.length > 0 && !(await job.commit((tx) => tx.turns.isOpen(turn), "unsynced"))) return undefined;
  if (plan.calls.some(isSureErasure)) await service.store.retention.mostOf(turn.friendId, service.clock());
  const calls: ReadyCall[] = [];
  for (const call of plan.calls) calls.push(await prepareCall(service, { ...input, turnId: turn.id }, call));

  const commit = async (tx: Queries): Promise<void> => {
    const to = { ...input.to, friend: await tx.friends.lock(turn.friendId) };
    if (!(await tx.turns.isOpen(turn))) return;
    const tier = await claimHeld(tx, turn.id);
    await noteOnFriend(tx, to.friend, turn, decision);
    const isGrave = decision.facts.texts.some((text) => text.isGrave && !text.isHandled);
    for (const notice of plan.notices) await tell(service, tx, { to, turn, isGrave }, notice);
    if (isGrave && plan.kind === "respond" && plan.calls.some(({ skill }) => skill.key === "human"))
      await service.outbox.enqueue(tx, to, { kind: "notice", text: sympathyFor(service, to.friend), turnId: turn.id });
    for (const apply of calls) await apply(tx);

    const trace = traceOf(input, decision);
    if (draft.kind === "later" || draft.kind === "failed") {
      await markDone(tx, decision);
      await tx.turns.updateOpen(turn.id, { trace: JSON.stringify(trace) });
      return;
    }
    // The commands may have changed them.
    if (calls.length > 0) to.friend = await tx.friends.lock(turn.friendId);
    await closeTurn(
      tx,
      turn,
      { ...(await finish(service, tx, { ...input, to }, decision, tier)), trace },
      service.clock(),
    );
  };
  // Bubbles are synced before they are sent. A command, such as an erasure, may send none.
  await job.commit(commit, calls.length > 0 ? "synced" : "unsynced");
  if (draft.kind === "failed") throw draft.error;
  return draft.kind === "later" ? service.clock() : undefined;
}

async function noteOnFriend(tx: Queries, friend: Friend, turn: Turn, { facts, plan }: Decision): Promise<void> {
  const { texts, machineStreak, confirmed } = facts;
  const changes: Partial<Friend> = {};
  if (plan.endsAside) changes.asideUntil = 0;
  // What somebody says in a crisis is nothing to bring up later.
  if (facts.blocks.includes("aside")) changes.rememberedTurnId = turn.id;
  if (texts.some(({ isHandled }) => !isHandled)) {
    if (friend.machineStreak !== machineStreak) changes.machineStreak = machineStreak;
    // A question of ours stands for one text.
    if (friend.awaitingYes && !isPutOff(confirmed, plan)) changes.awaitingYes = null;
  }
  if (Object.keys(changes).length > 0) await tx.friends.update(friend.id, changes);
}

/** The turn stays open. What has been done must not be done a second time, and only the talk is still owed. */
async function markDone(tx: Queries, { facts, plan, draft }: Decision): Promise<void> {
  // If the matcher has not run, or has failed too, it still gets its try.
  const hasMatched = draft.kind === "failed" && facts.matched !== "failed";
  for (const text of facts.texts) {
    const words = talkOf(plan)?.texts.find(({ id }) => id === text.id)?.words;
    await tx.inbox.update([text], {
      answered: words === undefined ? 1 : 0,
      handled: text.isHandled || !isPutOff(text.call ?? facts.confirmed, plan) ? 1 : 0,
      ...((hasMatched || !text.words) && { remainder: words ?? "" }),
    });
  }
}

function isPutOff(call: SkillCall<Skill> | undefined, { calls }: Plan): boolean {
  return call !== undefined && isSureErasure(call) && !calls.includes(call);
}

function sympathyFor({ persona, outbox }: Parts, friend: Friend): string {
  return persona().profile.fallbacks.sympathy ?? outbox.notice(friend, "sympathy");
}

async function tell(
  service: Parts,
  tx: Queries,
  { to, turn, isGrave }: { to: Recipient; turn: Turn; isGrave: boolean },
  notice: Notice,
): Promise<void> {
  if (notice === "owner-called") {
    const called = await callOwner(service, tx, to.friend);
    const text = called && isGrave ? `${sympathyFor(service, to.friend)}\n${called}` : called;
    if (text) await tellPastLimits(service, tx, to, { text, turnId: turn.id });
  } else if (
    !(await service.outbox.enqueue(tx, to, {
      kind: "notice",
      text: service.outbox.notice(to.friend, notice),
      turnId: turn.id,
    }))
  ) {
    await tellOfLimit(service, tx, to, turn.id, "budget");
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
  const isTold = hasAnswer(plan) || facts.texts.every(({ isHandled }) => isHandled);
  switch (plan.kind) {
    case "crisis":
      return { state: "handled" };
    case "aside": {
      const needsNoLine = isTold || facts.texts.every(({ isAnswered }) => isAnswered);
      return needsNoLine || (await tellAside(service, tx, to, turn.id))
        ? { state: "handled" }
        : { state: "paused", problem: BLOCK_REASONS.aside };
    }
    case "silent": {
      const { reason } = plan;
      if (reason === "sample")
        await service.alerts.ofFault("sample", `A friend wrote and was not answered. ${BLOCK_REASONS.sample}`, tx);
      if (reason === "bot" && !isTold) await ignoreBot(service, tx, to.friend);
      if ((reason === "limit" || reason === "budget") && !isTold) await tellOfLimit(service, tx, to, turn.id, reason);
      return {
        state: reason === "paused" || reason === "all-paused" ? "paused" : "skipped",
        problem: BLOCK_REASONS[reason],
      };
    }
    case "respond": {
      if (draft.kind === "none") return isTold ? { state: "handled" } : { state: "paused", problem: STEPPED_IN };
      if (draft.kind === "no-model") {
        await tellOfNoModel(service, tx, to, turn.id);
        // A friend's text is then listed in the console, to be answered once there is a model.
        return service.channels.isOwner(to.friend) ? { state: "handled" } : { state: "failed", problem: NO_MODEL };
      }
      const outcome = await speak(service, tx, input, draft, tier);
      if (outcome) await service.alerts.ofWorking("replies", tx);
      else await tellOfLimit(service, tx, to, turn.id, "budget");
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
    const own = service.persona().profile.fallbacks[draft.rule === "passing-on" ? "passing_on" : draft.rule];
    const text = own ?? outbox.notice(to.friend, `instead-of/${draft.rule}`);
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

  if (draft.question) await askOwner(service, tx, to.friend, draft.question);
  const scene = queued.map(({ text }) => text).join("\n");
  if (draft.photo) await requestPhoto(service, tx, to, { ...draft.photo, turnId: turn.id, scene, after });
  // Nothing is learned in a group, so that a member's words can be erased whole.
  if (models.utility && models.persona && !to.friend.isGroup)
    await tx.jobs.schedule("remember", to.friend.id, clock() + REMEMBER_AFTER);
  if (settings.checkIns && to.friend.wantsCheckIns)
    await tx.jobs.schedule("check-in", to.friend.id, clock() + REMEMBER_AFTER);
  return { state: "answered", problem: queued.length < draft.bubbles.length ? `Cut short. ${OVER_BUDGET}` : undefined };
}

/** How it came about, for "behind the scenes". */
function traceOf({ turn, texts }: TurnInput, { plan, draft }: Decision): Trace {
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
  const earlier: Step[] = turn.trace ? JSON.parse(turn.trace).steps : [];
  const after = (label: string, lines: string[]): Step => ({
    label,
    lines: [...new Set([...(earlier.find((step) => step.label === label)?.lines ?? []), ...lines])],
  });
  const all = [
    { label: "Saw", lines: described("photo") },
    { label: "Heard", lines: described("voice") },
    after(
      "Safeguard",
      safeguards.flatMap((line) => line || []),
    ),
    after(
      "Skills",
      plan.calls.map(({ skill, values }) => [skill.key, ...Object.values(values).filter(Boolean)].join(" · ")),
    ),
    ...steps,
  ];
  return { intent, steps: all.filter(({ lines }) => lines.length > 0) };
}
