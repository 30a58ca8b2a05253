// The embed job, one for the whole service: has the encoder screen the imported messages, in batches.

import { SECOND } from "../src/clock.js";
import { screenStored } from "../src/voice/archive/protect/by-meaning.js";
import { keepOnly } from "../src/voice/meaning-file.js";
import type { Voice } from "../src/voice/voice.js";
import type { Worker } from "./runner.js";

const BATCH_SIZE = 100;
const POLL_MS = { busy: 20, idle: 5 * SECOND };

const finished = new WeakSet<Voice>();

export const embed: Worker = {
  async run(service) {
    const { encoder, clock } = service;
    if (!encoder.isOn) return undefined;
    const { voice, folder } = service.persona();
    if (!voice || (finished.has(voice) && voice.screening().unscreened().length === 0)) return clock() + POLL_MS.idle;
    const { done, left } = await screenStored(encoder, { voice, folder }, BATCH_SIZE);
    for (const topic of done > 0 ? ["screening", "encoder"] : []) await service.alerts.ofWorking(topic);
    // A restore leaves vectors of the voice that it replaced, and a removal may have overtaken this run.
    if (left === 0 && service.persona().voice === voice) {
      keepOnly(folder, voice.screening().allKeys());
      finished.add(voice);
    }
    return clock() + (done > 0 ? POLL_MS.busy : POLL_MS.idle);
  },

  async giveUp({ alerts, clock }, _job, problem) {
    await alerts.ofFault(
      "screening",
      `Imported messages cannot be screened, and are not used until they are. ${problem}`,
    );
    return clock() + 600 * SECOND;
  },
};
