// A story is made from the diary alone, so nothing that a friend said or asked for can be in it.

import { OVER_BUDGET } from "../../src/delivery/budget.js";
import { Fault } from "../../src/errors.js";
import { recallDays, waitForDiary } from "../../src/life/diary.js";
import { shrinkPicture } from "../../src/media/pictures.js";
import { drawStory } from "../../src/media/story.js";
import { speakUnasked } from "../../src/reply/unasked.js";
import type { Job, Service } from "../../src/service.js";
import type { Moment, Story } from "../../src/store/tables.js";
import { cutAtWord } from "../../src/text/cut.js";
import { fillPrompt } from "../../src/text/prompts.js";
import {
  fromDiary,
  isMadeByAnother,
  NOT_RETRIED,
  POLL_MS,
  requestFor,
  saveMomentPicture,
  throwIfMaybeBilled,
} from "../photo/generate.js";
import { pickDrawing } from "../photo/library.js";

const CAPTION_LENGTH = 100;
const ANY_SCENE = { description: "a small thing that caught your eye", values: {} };

/** Gives a time if it must be run again, as when the diary or the moment's picture is still being made. */
export async function make(service: Service, job: Job, story: Story): Promise<number | undefined> {
  const { store } = service;
  if (story.state === "making") throw new Fault(`The picture was interrupted. ${NOT_RETRIED}`, { retryable: false });
  const waitUntil = await waitForDiary(service);
  if (waitUntil) return waitUntil;

  const used = (await store.stories.latest(10)).map(({ momentId }) => momentId);
  // One with a maker and no picture has been tried in vain, or is being made.
  const rank = ({ id, pictureId, makerId }: Moment): number =>
    (used.includes(id) ? 2 : 0) + (pictureId ? 0 : makerId && makerId !== -story.id ? 4 : 1);
  const moments = (await recallDays(service, "")).askedAbout.sort((a, b) => rank(a) - rank(b));
  const { moment, jpeg } = await firstPictured(service, job, story, moments);
  if (!jpeg) return service.clock() + POLL_MS;

  const caption = await captionFor(service, job, moment?.text ?? ANY_SCENE.description, Boolean(moment));
  const made = { jpeg: await drawStory(jpeg, caption), caption, momentId: moment?.id, changedAt: service.clock() };
  return job.commit(async (tx) => {
    // The owner may have edited the day meanwhile, and then it starts over.
    const isLost = moment && !(await tx.diary.moment(moment.id));
    await tx.stories.move(
      story.id,
      ["wanted", "making"],
      isLost ? { state: "wanted" } : { ...made, state: "proposed" },
    );
    return isLost ? service.clock() : undefined;
  });
}

/** A moment whose picture is refused gives way to the next, and the last of them to a scene of no moment. */
async function firstPictured(service: Service, job: Job, story: Story, moments: Moment[]) {
  for (const moment of moments) {
    try {
      const known = moment.pictureId && (await service.store.pictures.jpeg(moment.pictureId));
      return { moment, jpeg: known || (await newPicture(service, job, story, moment)) };
    } catch (error) {
      if (!(error instanceof Fault && error.cause === "moderation")) throw error;
    }
  }
  return { moment: undefined, jpeg: await newPicture(service, job, story, undefined) };
}

/** It becomes that moment's picture for friends too. */
async function newPicture(
  service: Service,
  job: Job,
  { id }: Story,
  moment: Moment | undefined,
): Promise<Buffer | undefined> {
  const { store, models, budget } = service;
  const scene = moment ? fromDiary(service, moment) : ANY_SCENE;
  if (!models.image)
    return ((await pickDrawing(service, scene.description, new Set())).picture as { jpeg: Buffer }).jpeg;

  if (await isMadeByAnother(store, moment, -id)) return undefined;
  const { request } = await requestFor(service, scene);
  const isOurs = await job.commit(
    async (tx) =>
      (!moment || moment.pictureId || (await tx.diary.becomeMaker(moment, -id))) &&
      tx.stories.move(id, ["wanted"], { state: "making" }),
  );
  if (!isOurs) return undefined;
  const charge = { kind: "picture", friendId: null, turnId: null } as const;
  const made = await budget.spend(charge, models.image, request, job.signal).catch(async (error) => {
    throwIfMaybeBilled(error);
    await store.stories.move(id, ["making"], { state: "wanted" });
    throw error;
  });
  if (!made) throw new Fault(OVER_BUDGET, { retryable: false });
  const jpeg = await shrinkPicture(made.image);
  await store.transaction(async (tx) => {
    if (moment && (await tx.diary.moment(moment.id))?.pictureId === null)
      await saveMomentPicture(tx, moment, jpeg, service.clock());
  });
  return jpeg;
}

/** Without emoji, which few fonts can draw. With no model, it is the diary's own words. */
async function captionFor(service: Service, job: Job, shows: string, isFromDiary: boolean): Promise<string> {
  const note = fillPrompt("notes/sending-photo", { caption: shows });
  const [line] = (await speakUnasked(service, job, { purpose: "story", note }).catch(() => undefined)) ?? [];
  const words = (line ?? (isFromDiary ? shows : "")).replace(
    /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]|\u200d|\ufe0f/gu,
    "",
  );
  const whole = words.replace(/\s+/g, " ").trim();
  const start = cutAtWord(whole, CAPTION_LENGTH);
  return start === whole || /[.!?]$/.test(start) ? start : (/^.{30,}(?=[,;] )/.exec(start)?.[0] ?? `${start}…`);
}
