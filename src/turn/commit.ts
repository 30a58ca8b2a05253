// Ends a turn, in one transaction: the bubbles or the line in their place, and the wish for a photo.

import { SECOND } from "../clock.js";
import { type BudgetTier, claimHeld, OVER_BUDGET } from "../delivery/budget.js";
import { closeTurn, type TurnOutcome } from "../delivery/inbox/turns.js";
import { requestPhoto } from "../life/photo-request.js";
import { BLOCK_REASONS, ignoreBot, tellOfLimit, tellPastLimits } from "../people/blocks.js";
import { tellAside } from "../people/crisis.js";
import { STEPPED_IN } from "../people/in-person.js";
import { NO_MODEL, tellOfNoModel } from "../people/no-model.js";
import { askOwner } from "../people/questions.js";
import { relay } from "../people/stepping-back.js";
import type { Job, Service } from "../service.js";
import { isAlwaysOn } from "../skills/api/skill.js";
import type { Queries } from "../store/store.js";
import type { Friend, Outgoing, Text, Trace } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { type Acted, storeStage } from "./act.js";
import type { TurnInput } from "./perceive.js";
import { choiceIn } from "./quiet.js";
import { type Answer, ASSURED_LENGTH } from "./reply.js";
import { perceived, withSteps } from "./trace.js";

/** Long enough for one call to cover a few turns. */
const REMEMBER_AFTER = 10 * SECOND;

type Written = Exclude<Answer, { kind: "waiting" | "failed" }>;

/** Gives a time if the turn stays open. If the reply failed, its stage is stored and then its error is thrown. */
export async function commit(service: Service, job: Job, given: TurnInput, acted: Acted, answer?: Answer) {
  const { turn, texts } = given;
  // Unsynced, since the deliver job syncs before it sends.
  await job.commit(async (tx) => {
    const input = { ...given, to: { ...given.to, friend: await tx.friends.lock(turn.friendId) } };
    if (!(await tx.turns.isOpen(turn))) return;
    const tier = await claimHeld(tx, turn.id);
    if (answer?.kind === "waiting") return storeStage(tx, turn.id, acted);
    if (answer?.kind === "failed") {
      await sendFooter(service, tx, input, acted);
      return storeStage(tx, turn.id, { ...acted, footer: [] });
    }
    const outcome = answer
      ? await respond(service, tx, input, { acted, answer, tier })
      : await sayNothing(service, tx, input, acted);
    if (answer) await sendFooter(service, tx, input, acted);
    const steps = withSteps(perceived(texts), acted.steps, answer?.steps ?? []);
    const trace: Trace = { intent: answer?.intent ?? null, steps, heldBack: answer?.heldBack, chose: choiceIn(answer) };
    await closeTurn(tx, turn, { ...outcome, trace }, service.clock());
  }, "unsynced");
  if (answer?.kind === "failed") throw answer.error;
  return answer?.kind === "waiting" ? answer.until : undefined;
}

async function sendFooter(service: Service, tx: Queries, { turn, to }: TurnInput, { footer }: Acted): Promise<void> {
  for (const text of footer) await tellPastLimits(service, tx, to, { text, turnId: turn.id });
}

/** The persona has nothing to answer, or may not. */
async function sayNothing(service: Service, tx: Queries, input: TurnInput, acted: Acted): Promise<TurnOutcome> {
  const { turn, to, texts } = input;
  const { outcome, isTold } = acted;
  const isAnswered = texts.every(({ answered }) => answered);
  if (!isAnswered) await sendFooter(service, tx, input, acted);
  switch (outcome.kind) {
    case "crisis":
      // The owner is alerted once an hour, and in person must miss none of it.
      if (service.clock() < to.friend.inPersonUntil) await relay(service, tx, to.friend, texts);
      return { state: "handled" };
    case "respond":
      return isTold ? { state: "handled" } : { state: "paused", problem: STEPPED_IN };
    case "aside":
      // Not by `isTold`, since a limit may have held back the answer to a command.
      return isAnswered ||
        (await tx.outbox.ofTurns([turn.id])).length > 0 ||
        (await tellAside(service, tx, to, turn.id))
        ? { state: "handled" }
        : { state: "paused", problem: BLOCK_REASONS.aside };
    case "silent": {
      const { reason } = outcome;
      if (reason === "in-person") {
        const isForOwner = ({ answered, text }: Text): boolean => {
          const call = service.skills.readSlash(text);
          return !answered && !(call && isAlwaysOn(call));
        };
        await relay(service, tx, to.friend, texts.filter(isForOwner));
      }
      if (reason === "sample")
        await service.alerts.ofFault("sample", `A friend wrote and was not answered. ${BLOCK_REASONS.sample}`, tx);
      if (reason === "bot" && !isTold) await ignoreBot(service, tx, to.friend);
      if ((reason === "limit" || reason === "budget") && !isTold) await tellOfLimit(service, tx, to, turn.id, reason);
      const isPaused = reason === "paused" || reason === "all-paused" || reason === "in-person";
      return { state: isPaused ? "paused" : "skipped", problem: BLOCK_REASONS[reason] };
    }
  }
}

/** `tier` is that of the money that was held for the first bubble. */
async function respond(
  service: Service,
  tx: Queries,
  input: TurnInput,
  { acted, answer, tier }: { acted: Acted; answer: Written; tier: BudgetTier },
): Promise<TurnOutcome> {
  const { turn, to } = input;
  const isGrave = acted.talk?.hints.includes("grave-news");
  const sendLine = async (name: string): Promise<TurnOutcome | undefined> => {
    const text = service.outbox.notice(to.friend, name);
    return (
      (await service.outbox.enqueue(tx, to, { kind: "notice", text, turnId: turn.id, tier })) && { state: "handled" }
    );
  };

  let outcome: TurnOutcome | undefined;
  if (answer.kind === "texts") outcome = await sendBubbles(service, tx, input, answer, tier);
  // "I can't make real plans" is no answer to grave news.
  else if (isGrave) outcome = await sendLine("sympathy");
  // That the owner has been told is answer enough.
  else if (acted.footer.length > 0) outcome = { state: "handled" };
  else if (answer.kind === "fallback") outcome = await sendLine(`instead-of/${answer.rule}`);
  else if (answer.kind === "reaction" || answer.why === "chose-to") {
    // One that cannot be queued leaves silence, which does as well.
    if (answer.kind === "reaction")
      await service.outbox.enqueue(tx, to, { kind: "reaction", text: answer.emoji, turnId: turn.id, tier });
    await planCheckIn(service, tx, to.friend);
    // No model was asked, so this does not show that replies work.
    return { state: "handled" };
  } else if (answer.why === "no-model") {
    await tellOfNoModel(service, tx, to, turn.id);
    // A friend's text is then listed in the console, to be answered once there is a model.
    return service.channels.isOwner(to.friend) ? { state: "handled" } : { state: "failed", problem: NO_MODEL };
  }
  if (outcome) await service.alerts.ofWorking("replies", tx);
  else await tellOfLimit(service, tx, to, turn.id, "budget");
  return outcome ?? { state: "skipped", problem: OVER_BUDGET };
}

/** Undefined if the budget has no room for any of them. */
async function sendBubbles(
  service: Service,
  tx: Queries,
  { turn, to }: TurnInput,
  answer: Extract<Written, { kind: "texts" }>,
  assured: BudgetTier,
): Promise<TurnOutcome | undefined> {
  const { outbox, channels, models, clock } = service;
  const queue = (text: string, tier?: BudgetTier) =>
    outbox.enqueue(tx, to, { kind: "reply", text, turnId: turn.id, tier });
  const queued: Outgoing[] = [];
  for (const bubble of answer.bubbles) {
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

  if (answer.isConfidential) await tx.turns.updateOpen(turn.id, { isConfidential: 1 });
  if (answer.asksOwner) await askOwner(service, tx, to.friend, answer.asked);
  const scene = queued.map(({ text }) => text).join("\n");
  if (answer.photo) await requestPhoto(service, tx, to, { ...answer.photo, turnId: turn.id, scene, after });
  // Nothing is learned in a group, so that a member's words can be erased whole.
  if (models.utility && models.persona && !to.friend.isGroup)
    await tx.jobs.schedule("remember", to.friend.id, clock() + REMEMBER_AFTER);
  await planCheckIn(service, tx, to.friend);
  const isCutShort = queued.length < answer.bubbles.length;
  return { state: "answered", problem: isCutShort ? `Cut short. ${OVER_BUDGET}` : undefined };
}

async function planCheckIn({ settings, clock }: Service, tx: Queries, friend: Friend): Promise<void> {
  if (settings.checkIns && friend.wantsCheckIns)
    await tx.jobs.schedule("check-in", friend.id, clock() + REMEMBER_AFTER);
}
