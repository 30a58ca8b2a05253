/**
 * A turn answers one burst of a friend's texts. Each stage is a file of this folder, and runs once for each text:
 *
 *   receive    stores a text as it arrives, and gives a helpline at once if its words are certain to need one
 *   perceive   puts photos and voice notes into words
 *   assess     finds what the texts hold: a crisis, requests, questions that the service answers itself
 *   plan       decides what is owed. It is pure, and ranks a crisis, pauses, limits, requests and talk
 *   act        carries out requests and sends notices
 *   reply      has the persona answer, by way of ../reply/compose.ts
 *   commit     queues the answer in the outbox, and ends the turn
 *
 * Beside them, `record` is the transaction of `receive`, with `edits` for a changed text. `look` takes in one attachment, `screen` looks for a crisis,
 * `ahead` starts the slow calls early, `prepare` puts a local model to work before and after a turn, `quiet` says when
 * words may be left out, and `trace` tells how the turn came about.
 *
 * A turn that must wait, or has acted, stores what is left to do as its `stage`. Whatever outdates a turn under way
 * (a helpline, a pause, the owner's own reply) takes its lease, and the next run goes on from that stage.
 */
import { reportCrisis } from "../people/crisis.js";
import type { Job, Service } from "../service.js";
import type { Turn } from "../store/tables.js";
import { act } from "./act.js";
import { workAhead } from "./ahead.js";
import { assess } from "./assess.js";
import { commit } from "./commit.js";
import { perceive } from "./perceive.js";
import { plan } from "./plan.js";
import { choiceIn, needsWords } from "./quiet.js";

/** Gives a time if the turn is still open, and must be looked at again then. */
export async function runTurn(service: Service, job: Job, turn: Turn): Promise<number | undefined> {
  const input = await perceive(service, job, turn);
  if (!input) return undefined;
  const ahead = workAhead(service, job, input);
  try {
    const facts = await assess(service, input, ahead.begin);
    const planned = plan(facts);
    // The helpline waits for nothing else. It takes the lease, and the next run carries out any commands.
    if (planned.outcome.kind === "crisis" && planned.outcome.isNew)
      return await reportCrisis(service, planned.outcome.crisis, input.texts, facts.speaker).then(service.clock);

    const acted = await act(service, job, input, { facts, planned, ahead });
    if ("waitUntil" in acted) return acted.waitUntil;
    let answer = acted.talk && (await ahead.reply(acted.talk));
    if (acted.talk && choiceIn(answer) && needsWords(facts, acted))
      answer = await ahead.reply({ ...acted.talk, needsWords: true });
    return await commit(service, job, input, acted, answer);
  } finally {
    ahead.stop();
  }
}
