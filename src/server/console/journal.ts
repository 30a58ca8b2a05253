import type { FastifyInstance } from "fastify";
import { DateTime } from "luxon";
import { z } from "zod";
import { localDay } from "../../clock.js";
import { momentsBetween } from "../../life/camera-roll.js";
import { addDays, hasHappened } from "../../life/day.js";
import { readMoments } from "../../life/read-moments.js";
import type { Service } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Day, Moment } from "../../store/tables.js";
import { Refusal } from "../listener.js";
import { pictureUrl } from "../thread.js";
import { read } from "./input.js";
import { rollUrl } from "./photos.js";
import type { JournalDay, JournalView } from "./views.js";

const DAYS_SHOWN = 7;
const PHOTOS = { lookedAt: 500, shown: 12 };

export function journalRoutes(app: FastifyInstance, service: Service): void {
  /** What each save replaced, and with what, the latest last. */
  const replaced: { date: string; day: Day | undefined; moments: Moment[]; saved: string }[] = [];
  const accountOf = async ({ diary }: Queries, day: string): Promise<string> =>
    JSON.stringify((await diary.between(day, day)).map(({ time, text }) => [time, text]));

  app.get("/journal", ({ query }) => {
    const { before } = read(z.object({ before: z.iso.date().or(z.literal("")).default("") }), query);
    return viewJournal(service, before);
  });

  app.put("/journal/:day", async ({ params, body }) => {
    const { day } = read(z.object({ day: z.iso.date() }), params);
    if (day > service.today()) throw new Refusal(400, "That day has not come yet.");
    const moments = readMoments(read(z.object({ account: z.string() }), body).account);
    await service.store.transaction(async (tx) => {
      const was = { date: day, day: await tx.diary.day(day), moments: await tx.diary.between(day, day) };
      await tx.diary.replace(day, moments, service.clock());
      replaced.push({ ...was, saved: await accountOf(tx, day) });
    });
    return {};
  });

  app.post("/journal/:day/restore", async ({ params }) => {
    const { day } = read(z.object({ day: z.iso.date() }), params);
    const was = replaced.findLast(({ date }) => date === day);
    if (!was) throw new Refusal(409, "That can no longer be undone.");
    await service.store.transaction(async (tx) => {
      if ((await accountOf(tx, day)) !== was.saved)
        throw new Refusal(409, "That day has changed since. Edit it instead.");
      await tx.diary.restore(day, was);
    });
    if (replaced.includes(was)) replaced.splice(replaced.indexOf(was), 1);
    return {};
  });
}

/** The first page always starts with today. After that, only days that hold something are shown. */
async function viewJournal(service: Service, before: string): Promise<JournalView> {
  const days: JournalDay[] = [];
  let day = before ? await dayBefore(service, before) : service.today();
  for (; day && days.length < DAYS_SHOWN; day = await dayBefore(service, day)) days.push(await viewDay(service, day));
  return {
    today: service.today(),
    days,
    earlier: day ? addDays(day, 1) : null,
    writesItself: Boolean(service.models.utility && service.models.persona),
  };
}

async function dayBefore(service: Service, day: string): Promise<string | undefined> {
  const { records } = service.store;
  const sentAt = await records.pictureSentBefore(startOf(service, day));
  const pictured = sentAt === undefined ? undefined : localDay(sentAt, service.persona().profile.timezone);
  return [await records.diaryDayBefore(day), pictured].filter(Boolean).sort().at(-1);
}

async function viewDay(service: Service, day: string): Promise<JournalDay> {
  const { store, clock } = service;
  const { timezone } = service.persona().profile;
  const moments = await momentsBetween(store, day, day);
  const sent = await store.records.picturesSentBetween(
    startOf(service, day),
    startOf(service, addDays(day, 1)),
    PHOTOS.lookedAt,
  );
  const others = sent.filter((id) => !moments.some(({ pictureId }) => pictureId === id));
  const distinct = await store.pictures.distinct(others);
  return {
    day,
    byOwner: (await store.diary.day(day))?.state === "owner",
    moments: moments.map((moment) => ({
      id: moment.id,
      time: moment.time,
      text: moment.text,
      toCome: !hasHappened(moment, clock(), timezone),
      pictureUrl: moment.pictureId ? pictureUrl(moment.pictureId) : null,
      ...(moment.photo && { pictureUrl: rollUrl(moment.photo.id), isPhoto: true as const }),
    })),
    photos: distinct
      .filter(({ description }) => !moments.some(({ photo, text }) => photo && text === description))
      .slice(0, PHOTOS.shown)
      .map(({ id, description }) => ({ url: pictureUrl(id), description: description || "Photo" })),
  };
}

function startOf(service: Service, day: string): number {
  return DateTime.fromISO(day, { zone: service.persona().profile.timezone }).toMillis();
}
