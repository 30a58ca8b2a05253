// The embed job, one for the whole service: has the encoder screen the imported messages, linked chats first.

import { SECOND } from "../src/clock.js";
import { linkedChats } from "../src/people/chats.js";
import { screenNext } from "../src/voice/archive/protect/by-meaning.js";
import type { Voice } from "../src/voice/voice.js";
import type { Worker } from "./runner.js";

const BATCH_SIZE = 100;
const POLL_MS = { busy: 20, idle: 5 * SECOND };

/** For each voice: whether its stale vectors have gone, and the chats that friends have, as of `at`. */
const states = new WeakMap<Voice, { isTidied?: boolean; isFinished?: boolean; linked: number[]; at: number }>();

export const embed: Worker = {
  async run(service) {
    const { encoder, clock } = service;
    if (!encoder.isOn) return undefined;
    const { voice, folder } = service.persona();
    if (!voice) return clock() + POLL_MS.idle;
    const state = states.get(voice) ?? { linked: [], at: Number.NEGATIVE_INFINITY };
    states.set(voice, state);
    if (!state.isFinished && clock() - state.at >= 2 * SECOND)
      Object.assign(state, { linked: await linkedChats(service), at: clock() });

    const step = await screenNext(encoder, { voice, folder }, { first: state.linked, count: BATCH_SIZE });
    state.isFinished = step === "finished";
    for (const topic of Number(step) > 0 ? ["screening", "encoder"] : []) await service.alerts.ofWorking(topic);
    // A removal may have overtaken this run, and a restore leaves vectors of the voice that it replaced.
    const current = service.persona().voice;
    if (current !== voice || (state.isFinished && !state.isTidied)) {
      current?.dropStaleVectors();
      state.isTidied = true;
    }
    return clock() + (typeof step === "number" ? POLL_MS.busy : POLL_MS.idle);
  },

  async giveUp({ alerts, clock }, _job, problem) {
    await alerts.ofFault(
      "screening",
      `Imported messages cannot be screened, and are not used until they are. ${problem}`,
    );
    return clock() + 600 * SECOND;
  },
};
