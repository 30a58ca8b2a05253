// The persona's diary, which every friend shares. Nothing that a friend said goes into it.

import { HOUR, SECOND } from "../clock.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Moment } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { addDays, daysNamed, hasHappened, momentNote } from "./day.js";

const LONGEST_WAIT = 6 * SECOND;
const POLL_MS = 100;
const RETRY_AFTER = HOUR;

export type DiaryParts = Uses<"models" | "today" | "clock" | "persona">;

/** Marks a diary that was made up for the sample persona. */
export const SAMPLE_DIARY = "sample-diary";

/** Schedules today's diary, unless it is written. With no persona model, nothing would use it. */
export async function wantDiary(service: DiaryParts, tx: Queries): Promise<void> {
  if ((await tx.keyValues.get(SAMPLE_DIARY)) && !service.persona().isSample) {
    await tx.diary.dropInvented();
    await tx.keyValues.set(SAMPLE_DIARY, 0);
  }
  if (!service.models.utility || !service.models.persona) return;
  const [day, now] = [service.today(), service.clock()];
  const known = await tx.diary.day(day);
  if (known && known.state !== "failed") return;
  if (await tx.diary.want(day, now, now - RETRY_AFTER)) await tx.jobs.schedule("diary", day, now);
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
  /** Of those, the ones that the question is about, latest first. */
  askedAbout: Moment[];
  notes: string[];
}

export async function recallDays(
  service: Uses<"store" | "today" | "clock" | "persona">,
  question: string,
): Promise<DaysSoFar> {
  const day = service.today();
  const { timezone } = service.persona().profile;
  const named = daysNamed(question, day);
  const yesterday = addDays(day, -1);
  const written = await service.store.diary.between(named.at(-1) ?? yesterday, day);
  const moments = written.filter((moment) =>
    moment.day === day ? hasHappened(moment, service.clock(), timezone) : [yesterday, ...named].includes(moment.day),
  );
  const hasToCome = written.some((moment) => moment.day === day) && !moments.some((moment) => moment.day === day);
  return {
    moments,
    askedAbout: moments
      .filter((moment) => (named.length > 0 ? named.includes(moment.day) : moment.day === day))
      .reverse(),
    notes: [
      ...moments.map((moment) => momentNote("moment", moment, day)),
      ...(hasToCome ? [fillPrompt("notes/day-not-begun")] : []),
    ],
  };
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
