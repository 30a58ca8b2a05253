/**
 * A turn answers one burst of a friend's texts. Each stage is a file of this folder:
 *
 *   receive    stores a text as it arrives, and gives a helpline at once if its words call for one
 *   perceive   puts photos and voice notes into words
 *   assess     finds what the texts hold: a crisis, commands, questions that the service answers itself
 *   plan       decides what is owed. It is pure, and no other place says what outranks what
 *   context    gathers what the persona knows
 *   draft      has the persona answer: `words` pays for its words first and checks them afterwards
 *   commit     carries the plan out in one transaction, by way of the outbox
 *
 * Whatever outdates a turn under way (a helpline, a pause, the owner's own reply) takes its lease, and it starts over.
 */
import { isDeepStrictEqual } from "node:util";
import { hasUnseen } from "../delivery/inbox/contents.js";
import { waitForDiary } from "../life/diary.js";
import { mustWaitToForget } from "../people/forget.js";
import type { Job, Service } from "../service.js";
import type { Turn } from "../store/tables.js";
import { askAboutCrisis, assess, matchRequests, wordsToMatch } from "./assess.js";
import { commitTurn, type Decision } from "./commit.js";
import { asksOfDay, beginDraft } from "./draft.js";
import { perceive, readTurn, type TurnInput, type Wanted } from "./perceive.js";
import { type Facts, hasAnswer, isSureErasure, type Plan, plan, SHUT_OUT, talkOf } from "./plan.js";

const LOOK_AGAIN = 200;
const [NONE, LATER] = [{ kind: "none" }, { kind: "later" }] as const;

/** Gives a time if the turn is still open, and must be looked at again then. */
export async function runTurn(service: Service, job: Job, turn: Turn): Promise<number | undefined> {
  const input = await readTurn(service.store, turn);
  if (!input) return undefined;
  const facts = await assess(service, input);
  const planned = plan(facts);
  const stopTyping =
    talkOf(planned) || (planned.kind === "respond" && hasUnseen(input.texts))
      ? service.channels.showTyping(input.to.address, "text")
      : undefined;
  return answer(service, job, input, facts).finally(stopTyping);
}

async function answer(service: Service, job: Job, input: TurnInput, facts: Facts): Promise<number | undefined> {
  const { store, clock } = service;
  const { turn } = input;
  let planned = plan(facts);

  const wanted = hasUnseen(input.texts) && attachmentsWanted(planned);
  if (wanted) {
    input = await perceive(service, job, input, wanted);
    facts = await assess(service, input);
    planned = plan(facts);
  }

  if (planned.kind === "crisis" && planned.isNew)
    return commitTurn(service, job, input, { facts, plan: planned, draft: NONE });
  if (planned.calls.some(isSureErasure)) {
    // An erasure goes last, after whatever is on its way to them or to the owner about them.
    if (planned.notices.length > 0 || (await mustWaitToForget(store, turn.friendId, clock()))) {
      await commitTurn(service, job, input, { facts, plan: { ...planned, calls: [] }, draft: LATER });
      return clock() + LOOK_AGAIN;
    }
  } else if (planned.kind === "respond" && hasAnswer(planned) && (planned.talk || wordsToMatch(facts.texts))) {
    // Commands and notices wait for no model. The next run sees to the rest.
    return commitTurn(service, job, input, { facts, plan: planned, draft: LATER });
  }

  const waitUntil = (await asksOfDay(service, planned)) && (await waitForDiary(service));
  return waitUntil || commitTurn(service, job, input, await decide(service, job, input, facts));
}

/**
 * Two facts need a model: a crisis that only the moderation endpoint sees, and requests in plain words. Most texts
 * hold neither, so a draft is begun on that guess. It is used only if the whole facts call for the very same talk.
 */
async function decide(service: Service, job: Job, input: TurnInput, known: Facts): Promise<Decision> {
  const guess = plan(known);
  const unwanted = new AbortController();
  const aside = { ...job, signal: AbortSignal.any([job.signal, unwanted.signal]) };
  try {
    // First, so that the matcher can never take the last of the money from the reply.
    const early = await beginDraft(service, aside, input, guess);
    const mayMatch = guess.kind === "respond" && early.isAffordable && !guess.calls.some(isSureErasure);
    const matching = mayMatch ? matchRequests(service, aside, input, known) : undefined;
    const crisis = known.crisis ?? (await askAboutCrisis(service, input, guess));
    // A crisis outranks whatever the matcher may find, so it does not wait for that.
    const facts = crisis ? { ...known, crisis } : { ...known, ...(await matching) };

    const final = plan(facts);
    if (isDeepStrictEqual(talkOf(final), talkOf(guess))) return { facts, plan: final, draft: await early.draft };
    // Both models are often one service. If it is down, a second draft would only fail as well.
    if (talkOf(final) && facts.matched === "failed" && (await early.draft).kind === "failed")
      return { facts, plan: final, draft: await early.draft };
    unwanted.abort();
    return { facts, plan: final, draft: await (await beginDraft(service, job, input, final)).draft };
  } finally {
    unwanted.abort();
  }
}

/** No photo holds up a helpline, and none is paid for that will get no answer. */
function attachmentsWanted(planned: Plan): Wanted | undefined {
  if (planned.kind === "crisis") return planned.isNew ? undefined : "crisis";
  if (planned.kind === "silent") return SHUT_OUT.includes(planned.reason) ? undefined : "crisis";
  return "all";
}
