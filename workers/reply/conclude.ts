// Ends a turn, in one transaction: texts answered, bubbles queued, commands carried out, photo requested.
import { SECOND } from "../../src/clock.js";
import { ASSURED_LENGTH } from "../../src/conversation/compose.js";
import { isTalk, ownWords } from "../../src/conversation/history.js";
import { enqueue, notice } from "../../src/conversation/outbox.js";
import { requestPhoto } from "../../src/conversation/photo-request.js";
import {
  applyRestraint,
  BLOCK_REASONS,
  tellPastLimits,
  whyBlocked,
} from "../../src/conversation/safeguards/restraint.js";
import { answerTrouble, callOwner } from "../../src/conversation/safeguards/trouble.js";
import type { Recipient } from "../../src/conversation/service.js";
import { plainPunctuation } from "../../src/conversation/sms.js";
import { type BudgetTier, claimHeld } from "../../src/conversation/spending.js";
import { closeTurn, putBack, type TurnOutcome } from "../../src/conversation/turns.js";
import { cutAtWord } from "../../src/persona/bubbles.js";
import type { App } from "../../src/skills/api/skill.js";
import { runCalls } from "../../src/skills/run.js";
import type { Queries } from "../../src/store/store.js";
import type { Outgoing, Step, Turn } from "../../src/store/tables.js";
import type { Decision } from "./decision.js";

/** Long enough for one call to cover a few turns. */
const REMEMBER_AFTER = 10 * SECOND;

/** `assured` pays for the beginning of the reply, if all of it cannot be had. */
type Funded = Decision & { assured: BudgetTier };

export async function commitTurn(app: App, tx: Queries, turn: Turn, decision: Decision): Promise<void> {
  const friend = await tx.friends.lock(turn.friendId);
  // A STOP or an erasure may have closed it while the persona was thinking.
  if ((await tx.turns.open(friend.id))?.id !== turn.id) return;
  const assured = await claimHeld(tx, turn.id);
  const { machineStreak, intent = null } = decision;
  if (friend.awaitingYes || friend.machineStreak !== machineStreak) {
    await tx.friends.update(friend.id, { awaitingYes: null, machineStreak });
  }
  const outcome = await act(app, tx, { friend, address: decision.heard.to.address }, { ...decision, assured });
  const steps = stepsOf(decision).filter(({ lines }) => lines.length > 0);
  await closeTurn(tx, turn, { ...outcome, trace: { intent, steps } }, app.clock());
}

async function act(app: App, tx: Queries, to: Recipient, decision: Funded): Promise<TurnOutcome> {
  const { turn, texts } = decision.heard;
  if (decision.trouble) {
    await answerTrouble(app, tx, to, turn.id, decision.trouble);
    return { state: "handled" };
  }
  // The owner may have paused it while the persona was thinking.
  const restraint = decision.restraint ?? (await whyBlocked(app, tx, to.friend));
  const isShutOut = restraint === "opted-out" || restraint === "unwelcome";
  const ownerCalled = decision.wantsOwner && !isShutOut && (await callOwner(app, tx, to.friend));
  if (ownerCalled) await tellPastLimits(app, tx, to, { text: ownerCalled, turnId: turn.id });

  const words = ownWords(texts).join("\n");
  // Somebody who is shut out can still have themselves erased, but nothing is sent or spent for them.
  const calls = (decision.calls ?? []).filter(({ skill }) => !isShutOut || skill.key === "forget");
  const searches = await runCalls({ app, tx, ...to, turnId: turn.id, words }, calls);
  if (restraint) {
    if (!ownerCalled && calls.length === 0) await applyRestraint(app, tx, to, turn, restraint);
    return { state: restraint === "paused" ? "paused" : "skipped", problem: BLOCK_REASONS[restraint] };
  }

  const line = decision.notice && { kind: "notice" as const, text: notice(app, decision.notice), turnId: turn.id };
  if (line && !(await enqueue(app, tx, to, line))) return overBudget(app, tx, to, turn);
  if (decision.putsOffTalk) await putBack(tx, texts.filter(isTalk), app.clock());
  // Grave news joins the history, so that the persona does not joke at the next text.
  if (!decision.bubbles) return { state: searches || decision.wantsOwner ? "answered" : "handled" };
  return speak(
    app,
    tx,
    { ...to, friend: calls.length > 0 ? await tx.friends.lock(turn.friendId) : to.friend },
    decision,
  );
}

async function speak(
  app: App,
  tx: Queries,
  to: Recipient,
  { heard, bubbles = [], photo, assured }: Funded,
): Promise<TurnOutcome> {
  const { turn } = heard;
  const queued = await queueBubbles(app, tx, to, turn, bubbles, assured);
  const [after] = queued;
  if (!after) return overBudget(app, tx, to, turn);

  const scene = queued.map(({ text }) => text).join("\n");
  if (photo) await requestPhoto(app, tx, to, { ...photo, turnId: turn.id, scene, after });
  if (app.models.utility && app.models.persona)
    await tx.jobs.schedule("remember", to.friend.id, app.clock() + REMEMBER_AFTER);
  if (app.settings.checkIns && to.friend.wantsCheckIns)
    await tx.jobs.schedule("check-in", to.friend.id, app.clock() + REMEMBER_AFTER);
  return {
    state: "answered",
    problem: queued.length < bubbles.length ? `Cut short. ${BLOCK_REASONS.budget}` : undefined,
  };
}

/** Queues as many of the bubbles as the budget has room for. */
async function queueBubbles(
  app: App,
  tx: Queries,
  to: Recipient,
  turn: Turn,
  bubbles: string[],
  assured: BudgetTier,
): Promise<Outgoing[]> {
  const queue = (text: string, purse?: BudgetTier) =>
    enqueue(app, tx, to, { kind: "reply", text, turnId: turn.id, purse });
  const queued: Outgoing[] = [];
  for (const bubble of bubbles) {
    const row = await queue(bubble);
    if (row) queued.push(row);
    else if (queued.length > 0) break;
    else {
      const beginning = await queue(cutAtWord(plainPunctuation(bubble), ASSURED_LENGTH), assured);
      return beginning ? [beginning] : [];
    }
  }
  return queued;
}

async function overBudget(app: App, tx: Queries, to: Recipient, turn: Turn): Promise<TurnOutcome> {
  await applyRestraint(app, tx, to, turn, "budget");
  return { state: "skipped", problem: BLOCK_REASONS.budget };
}

function stepsOf({ heard, trouble, wantsOwner, notice, calls = [], steps = [] }: Decision): Step[] {
  const attachments = heard.texts.flatMap((text) => text.attachments);
  const described = (wanted: string) =>
    attachments.flatMap(({ kind, description }) => (kind === wanted && description) || []);
  const safeguards = [
    trouble && `They may be in trouble (${trouble}), so the persona stepped aside.`,
    wantsOwner && "They seem to need the real you.",
    notice === "is-a-bot" && "They asked whether it is a bot, and were told the truth.",
  ];
  const shown = calls.map(({ skill, values }) => [skill.key, ...Object.values(values).filter(Boolean)].join(" · "));
  return [
    { label: "Saw", lines: described("photo") },
    { label: "Heard", lines: described("voice") },
    { label: "Safeguard", lines: safeguards.flatMap((line) => line || []) },
    { label: "Skills", lines: shown },
    ...steps,
  ];
}
