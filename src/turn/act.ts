// Carries out a plan's calls and notices: first those that need no model, and then the requests that the matcher finds.

import { hasMoreThanWords, hasUnseen, ownWords, wordsForOwner } from "../delivery/inbox/contents.js";
import { canAffordNotice, tellOfLimit, tellPastLimits } from "../people/blocks.js";
import { callOwner } from "../people/call-owner.js";
import { mustWaitToForget } from "../people/forget.js";
import { passOnInvitation } from "../people/invited.js";
import type { Job, Service } from "../service.js";
import { isErasure, isPlea, isSureErasure } from "../skills/api/skill.js";
import { askToForget } from "../skills/owner/answer.js";
import { prepareCall, type ReadyCall } from "../skills/run.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Friend, Stage, Step } from "../store/tables.js";
import type { Ahead } from "./ahead.js";
import type { TurnInput } from "./perceive.js";
import { type Facts, type Outcome, type Plan, planRequests } from "./plan.js";
import { stepsOf, withSteps } from "./trace.js";

const LOOK_AGAIN = 200;

/** What is left for the reply. */
export interface Acted extends Stage {
  outcome: Outcome;
  /** They have had some answer to these texts. */
  isTold: boolean;
  steps: Step[];
}

export async function act(
  service: Service,
  job: Job,
  input: TurnInput,
  { facts, planned, ahead }: { facts: Facts; planned: Plan; ahead: Ahead },
): Promise<Acted | { waitUntil: number }> {
  const { store, clock } = service;
  const { turn, to, stage } = input;
  const start: Acted = {
    ...stage,
    // A voice note that could not be heard is assessed once it has been.
    textIds: input.texts.flatMap((text) => (hasUnseen([text]) && !text.text.trim() ? [] : text.id)),
    outcome: planned.outcome,
    isTold: facts.texts.length === 0,
    steps: turn.trace ? JSON.parse(turn.trace).steps : [],
  };
  const changes = changesTo(to.friend, turn.id, facts, planned);

  // An erasure goes last, after whatever is on its way to them or to the owner about them.
  const erasure = planned.calls.find(isSureErasure);
  if (erasure && (planned.notices.length > 0 || (await mustWaitToForget(store, turn.friendId, clock())))) {
    const calls = [{ key: erasure.skill.key, values: erasure.values }];
    await carryOut(service, job, input, { ...start, calls }, { ...planned, calls: [] }, changes);
    return { waitUntil: clock() + LOOK_AGAIN };
  }

  const acted = await carryOut(service, job, input, { ...start, calls: [] }, planned, changes);
  ahead.begin(planned.talk, planned.toMatch);
  const matches = await ahead.matches(planned.toMatch);
  // Both models are often one service. If it is down, a second draft would only fail as well.
  if (matches === "failed" && planned.talk && (await ahead.reply(planned.talk)).kind === "failed") return acted;
  const canAfford = matches === "failed" || matches.length === 0 || (await canAffordNotice(service, to));
  const texts = input.texts.map((text) => facts.texts.find(({ id }) => id === text.id) ?? asTyped(text));
  const rest = planRequests(planned, matches, { texts, canAffordNotice: canAfford });
  return carryOut(service, job, input, acted, rest, {});
}

/** For a text that an earlier run assessed. */
function asTyped(text: TextWithAttachments) {
  return { id: text.id, words: ownWords([text]).join("\n"), hasAttachment: hasMoreThanWords(text), isGrave: false };
}

/** In one transaction, which also stores the stage, so that nothing in it is ever done again. */
async function carryOut(
  service: Service,
  job: Job,
  input: TurnInput,
  before: Acted,
  planned: Plan,
  changes: Partial<Friend>,
): Promise<Acted> {
  const { turn } = input;
  const { outcome, calls, notices, isInvited, toMatch, talk } = planned;
  const isTold = before.isTold || calls.length + notices.length > 0;
  const steps = withSteps(before.steps, stepsOf(planned));
  const acted = { ...before, outcome, toMatch, talk, isTold, steps, footer: [...before.footer] };
  const isWaiting = before.calls.length > 0;
  if (!isWaiting && !isInvited && calls.length + notices.length + Object.keys(changes).length === 0) return acted;

  // A skill's own code must not run for a turn that has been closed or taken over.
  if (calls.length > 0 && !(await job.commit((tx) => tx.turns.isOpen(turn), "unsynced"))) return acted;
  // A forger can say yes as well, so the owner's phone is asked as for any command that destroys.
  const isOwnersPhone = service.channels.isOwnersPhone(input.to.friend);
  if (calls.some(isSureErasure) && !isOwnersPhone) await service.store.retention.mostOf(turn.friendId, service.clock());
  // That the owner has been told is said after the persona has answered the news itself.
  const defer = talk && ((text: string) => void acted.footer.push(text));
  const ready: ReadyCall[] = [];
  for (const call of calls) {
    const isNews = isPlea(call) && (!call.isSure || talk?.hints.includes("grave-news"));
    if (isErasure(call) && isOwnersPhone) ready.push((tx) => askToForget(service, tx, input.to));
    else ready.push(await prepareCall(service, { ...input, turnId: turn.id, defer: isNews ? defer : undefined }, call));
  }

  const commit = async (tx: Queries): Promise<void> => {
    const to = { ...input.to, friend: await tx.friends.lock(turn.friendId) };
    if (!(await tx.turns.isOpen(turn))) return;
    if (Object.keys(changes).length > 0) await tx.friends.update(turn.friendId, changes);
    for (const notice of notices) await tell(service, tx, { ...input, to }, notice, defer);
    if (isInvited) await passOnInvitation(service, tx, to.friend, wordsForOwner(input.texts));
    for (const apply of ready) await apply(tx);
    await storeStage(tx, turn.id, acted);
  };
  // Notices are synced before they are sent. A command, such as an erasure, may send none.
  await job.commit(commit, calls.length > 0 ? "synced" : "unsynced");
  return acted;
}

export async function storeStage(tx: Queries, turnId: number, acted: Acted): Promise<void> {
  const { textIds, calls, toMatch, talk, footer, steps } = acted;
  const stage: Stage = { textIds, calls, toMatch, talk, footer };
  await tx.turns.updateOpen(turnId, { stage: JSON.stringify(stage), trace: JSON.stringify({ intent: null, steps }) });
}

function changesTo(friend: Friend, turnId: number, facts: Facts, { endsAside }: Plan): Partial<Friend> {
  if (facts.texts.length === 0) return {};
  return {
    ...(endsAside && { asideUntil: 0 }),
    // What somebody says in a crisis is nothing to bring up later.
    ...(facts.blocks.includes("aside") && { rememberedTurnId: turnId }),
    ...(friend.machineStreak !== facts.machineStreak && { machineStreak: facts.machineStreak }),
    // A question of ours stands for one text.
    ...(friend.awaitingYes && { awaitingYes: null }),
  };
}

async function tell(
  service: Service,
  tx: Queries,
  { turn, to, texts }: TurnInput,
  notice: Plan["notices"][number],
  defer?: (text: string) => void,
): Promise<void> {
  if (notice === "owner-called") {
    const text = await callOwner(service, tx, to.friend, wordsForOwner(texts));
    if (text) await (defer ? defer(text) : tellPastLimits(service, tx, to, { text, turnId: turn.id }));
    return;
  }
  const text = service.outbox.notice(to.friend, notice);
  if (!(await service.outbox.enqueue(tx, to, { kind: "notice", text, turnId: turn.id })))
    await tellOfLimit(service, tx, to, turn.id, "budget");
}
