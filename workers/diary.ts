// The diary job, one for each day. It reads the persona and earlier days, and nothing of any conversation.

import { DateTime } from "luxon";
import { z } from "zod";
import { askUtility } from "../src/delivery/ask-utility.js";
import { heardBy, momentsBetween, readByWriter } from "../src/life/camera-roll.js";
import { addDays } from "../src/life/day.js";
import { SAMPLE_DIARY } from "../src/life/diary.js";
import { MAX_MOMENTS, MOMENT_LENGTH, readTime } from "../src/life/read-moments.js";
import { cut } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";
import type { Worker } from "./runner.js";

const RECENT_DAYS = 4;
const SEASONS = ["winter", "spring", "summer", "autumn"];

const shape = z.object({ moments: z.array(z.object({ time: z.string(), text: z.string() })) });

export const diary: Worker = {
  async run(service, job) {
    const { store, clock } = service;
    const day = job.key;
    if ((await store.diary.day(day))?.state !== "wanted") return undefined;

    if (service.persona().isSample) await store.keyValues.set(SAMPLE_DIARY, 1);
    const date = DateTime.fromISO(day, { locale: "en-GB" });
    const season = Math.floor((date.month % 12) / 3);
    const recent = await momentsBetween(store, addDays(day, -RECENT_DAYS), addDays(day, -1));
    const photos = (await momentsBetween(store, day, day)).filter(({ photo }) => photo);
    for (const { photo } of photos) if (photo) await store.keyValues.set(readByWriter(photo), 1);
    const material = fillPrompt("diary-day", {
      ...service.persona().profile,
      // What carries on from earlier days is told to everybody.
      recent: (await heardBy(store, undefined, recent)).filter(({ photo }) => !photo),
      photos,
      date: date.toFormat("cccc d LLLL yyyy"),
      north: SEASONS[season],
      south: SEASONS[(season + 2) % 4],
    });
    const question = { name: "diary", shape, instructions: fillPrompt("diary"), material, maxTokens: 700 };
    const charge = { kind: "diary", friendId: null, turnId: null } as const;
    const written = await askUtility(service, charge, { ...question, canWait: true }, job.signal);
    const moments = (written?.moments ?? []).slice(0, MAX_MOMENTS).flatMap((moment) => {
      const [time, text] = [readTime(moment.time), cut(oneLine(moment.text), MOMENT_LENGTH)];
      return time && text ? [{ time, text }] : [];
    });
    await job.commit((tx) => tx.diary.finish(day, moments, clock()));
    return undefined;
  },

  giveUp: (service, job) => job.commit((tx) => tx.diary.finish(job.key, [], service.clock()).then(() => undefined)),
};
