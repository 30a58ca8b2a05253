/**
 * A turn answers one burst of a friend's texts. Each stage is a file of this folder:
 *
 *   receive    stores a text as it arrives, and gives a helpline at once if its words call for one
 *   perceive   puts photos and voice notes into words
 *   assess     finds what the texts hold: a crisis, commands, questions that the service answers itself
 *   plan       decides what is owed. It is pure, and no other place says what outranks what
 *   context    gathers what the persona knows
 *   draft      gets the persona's words, paid for first and checked afterwards
 *   commit     carries the plan out in one transaction, by way of the outbox
 *
 * Whatever outdates a turn under way (a helpline, a pause, the owner's own reply) takes its lease, and it starts over.
 */
import { isDeepStrictEqual } from "node:util";
import { hasUnseen } from "../inbox/words.js";
import { waitForDiary } from "../life/diary.js";
import type { Job, Service } from "../service.js";
import type { Turn } from "../store/tables.js";
import { askAboutCrisis, assess, matchRequests } from "./assess.js";
import type { Decision } from "./commit.js";
import { commitTurn } from "./commit.js";
import { asksOfDay, beginDraft } from "./draft.js";
import type { TurnInput } from "./perceive.js";
import { perceive, readTurn } from "./perceive.js";
import type { Facts, Plan } from "./plan.js";
import { plan, talkOf } from "./plan.js";

/** Gives a time if the turn is still open, and must be looked at again then. */
export async function runTurn(service: Service, job: Job, turn: Turn): Promise<number | undefined> {
  let input = await readTurn(service.store, turn);
  if (!input) return undefined;
  let facts = await assess(service, input);

  // Nothing is paid for on behalf of somebody who gets no answer, and no photo holds up a helpline.
  if (hasUnseen(input.texts) && wantsAttachments(plan(facts))) {
    input = await perceive(service, job, input);
    facts = await assess(service, input);
  }
  const waitUntil = asksOfDay(service, plan(facts)) && (await waitForDiary(service));
  if (waitUntil) return waitUntil;

  return commitTurn(service, job, input, await decide(service, job, input, facts));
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
    const matching =
      guess.kind === "respond" && early.isAffordable ? matchRequests(service, aside, input, known) : undefined;
    const crisis = known.crisis ?? (await askAboutCrisis(service, input, guess));
    // A crisis outranks whatever the matcher may find, so it does not wait for that.
    const facts = crisis ? { ...known, crisis } : { ...known, ...(await matching) };

    const final = plan(facts);
    if (isDeepStrictEqual(talkOf(final), talkOf(guess))) return { facts, plan: final, draft: await early.draft };
    // Both models are often one service. If it is down, a second draft would only fail as well.
    if (facts.matched === "failed" && (await early.draft).kind === "failed")
      return { facts, plan: final, draft: await early.draft };
    unwanted.abort();
    return { facts, plan: final, draft: await (await beginDraft(service, job, input, final)).draft };
  } finally {
    unwanted.abort();
  }
}

function wantsAttachments(planned: Plan): boolean {
  return planned.kind === "crisis" ? !planned.isNew : planned.kind !== "silent";
}
