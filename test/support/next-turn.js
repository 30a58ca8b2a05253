// Single stages of the turn for a friend's waiting texts, so that a test need not depend on what the persona draws.
import { gatherTurn } from "../../src/delivery/inbox/turns.js";
import { commit } from "../../src/turn/commit.js";
import { perceive } from "../../src/turn/perceive.js";
import { Runner } from "../../workers/runner.js";
import { WORKERS } from "../../workers/workers.js";

/** Opens their turn, and gives what `work(input, job)` makes of it. */
export async function inNextTurn({ service }, friendId, work) {
  let result;
  async function run(_service, job) {
    const turn = await job.commit((tx) => gatherTurn(tx, friendId, service.settings, service.clock()));
    result = await work(await perceive(service, job, turn), job);
  }
  const giveUp = (_service, _job, problem) => Promise.reject(new Error(problem));
  await new Runner(service, { ...WORKERS, reply: { run, giveUp } }, 1).run("reply", String(friendId));
  return result;
}

/** Ends their turn with a reaction, or with no emoji in silence, while money is held for its texts. Nothing is sent yet. */
export function endQuietly(world, friendId, emoji) {
  const { service } = world;
  return inNextTurn(world, friendId, async (input, job) => {
    const held = { kind: "held", amount: 5000, friendId, turnId: input.turn.id };
    await job.commit((tx) => service.budget.reserve(tx, [held]));
    const acted = { ...input.stage, outcome: { kind: "respond" }, isTold: false, steps: [] };
    const choice = emoji ? { kind: "reaction", emoji } : { kind: "nothing", why: "chose-to" };
    const steps = [{ label: "Chose", lines: ["No words, as you would."] }];
    await commit(service, job, input, acted, { ...choice, intent: null, asked: "", steps });
  });
}
