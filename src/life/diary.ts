// The persona's diary, which every friend shares. Nothing that a friend said goes into it.

import { HOUR, SECOND } from "../clock.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Moment, RollPhoto } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { type DayMoment, heardBy, momentsBetween, unseenPhotos } from "./camera-roll.js";
import { addDays, daysNamed, hasHappened, momentNote } from "./day.js";
import { type PhotoParts, whyNoPhoto } from "./photo-request.js";

const LONGEST_WAIT = 6 * SECOND;
const POLL_MS = 100;
const RETRY_AFTER = HOUR;

export type DiaryParts = Uses<"models" | "today" | "clock" | "persona">;

/** Marks a diary that was made up for the sample persona. */
export const SAMPLE_DIARY = "sample-diary";

/** Schedules today's diary, unless it is written. With no persona model, nothing would use it. */
export async function wantDiary(service: DiaryParts, tx: Queries): Promise<void> {
  await dropSampleDiary(service, tx);
  if (!service.models.utility || !service.models.persona) return;
  const [day, now] = [service.today(), service.clock()];
  const known = await tx.diary.day(day);
  if (known && known.state !== "failed") return;
  if (await tx.diary.want(day, now, now - RETRY_AFTER)) await tx.jobs.schedule("diary", day, now);
}

export async function dropSampleDiary({ persona }: Uses<"persona">, tx: Queries): Promise<void> {
  if (!(await tx.keyValues.get(SAMPLE_DIARY)) || persona().isSample) return;
  await tx.diary.dropInvented();
  await tx.keyValues.set(SAMPLE_DIARY, 0);
}

/** When to poll again, if today's diary is being written and is still worth waiting for. */
export async function waitForDiary(service: Uses<"store" | "today" | "clock">): Promise<number | undefined> {
  const day = await service.store.diary.day(service.today());
  const now = service.clock();
  return day?.state === "wanted" && now < day.changedAt + LONGEST_WAIT ? now + POLL_MS : undefined;
}

export interface DaysSoFar {
  /** What has happened today, yesterday and on any day that was asked about. Never what is yet to happen. */
  moments: Moment[];
  /** Of those, the ones that the question is about: what really happened first, and then the latest. */
  askedAbout: Moment[];
  /** The same, of those that are photos of the camera roll. The other two leave these out. */
  photographed: DayMoment[];
  /** The days that it is about. */
  days: string[];
  notes: string[];
}

/** A photo is told of only to a `friend` who may get it. */
export async function recallDays(
  service: Uses<"store" | "today" | "clock" | "persona">,
  question: string,
  friend?: Friend,
): Promise<DaysSoFar> {
  const day = service.today();
  const { timezone } = service.persona().profile;
  const named = daysNamed(question, day);
  const yesterday = addDays(day, -1);
  const all = await momentsBetween(service.store, named.at(-1) ?? yesterday, day);
  const written = await heardBy(service.store, friend, all);
  const moments = written.filter((moment) =>
    moment.day === day ? hasHappened(moment, service.clock(), timezone) : [yesterday, ...named].includes(moment.day),
  );
  const hasToCome = written.some((moment) => moment.day === day) && !moments.some((moment) => moment.day === day);
  const days = named.length > 0 ? named : [day];
  const inWords = moments.filter(({ photo }) => !photo);
  return {
    moments: inWords,
    askedAbout: inWords
      .filter((moment) => days.includes(moment.day))
      .reverse()
      .sort((a, b) => b.isReal - a.isReal),
    photographed: moments.filter((moment) => moment.photo && days.includes(moment.day)).reverse(),
    days,
    notes: [
      ...moments.map((moment) => momentNote("moment", moment, day)),
      ...(hasToCome ? [fillPrompt("notes/day-not-begun")] : []),
    ],
  };
}

/** What to answer a question about the day with. `moment` has a picture that is new to them, and `older` is from another day. */
export async function whatToTell(
  service: PhotoParts & Uses<"store" | "today">,
  friend: Friend,
  { askedAbout, photographed, days }: DaysSoFar,
): Promise<{ moment?: DayMoment; older?: RollPhoto }> {
  const { store, models } = service;
  const unseen = await unseenPhotos(store, friend);
  const photos = unseen.length > 0 && !(await whyNoPhoto(service, store, friend, true)) ? unseen : [];
  const moment = photographed.find(({ photo }) => photos.some(({ id }) => id === photo?.id));
  if (moment) return { moment };
  // An older photo beats an invented day with no picture, but not the owner's own account.
  const [older] = models.image || !days.includes(service.today()) ? [] : photos;
  const [told] = askedAbout;
  const isOwners = older && told && (told.isReal || (await store.diary.day(service.today()))?.state === "owner");
  return older && !isOwners ? { older } : { moment: await freshMoment(service, friend.id, askedAbout) };
}

/** The first of these moments whose picture this friend has not had. */
export async function freshMoment(
  { store }: Uses<"store">,
  friendId: number,
  moments: Moment[],
): Promise<Moment | undefined> {
  if (moments.length === 0) return undefined;
  const had = new Set((await store.photos.latest(friendId)).map(({ momentId }) => momentId));
  return moments.find(({ id }) => !had.has(id));
}
