// What the owner says has really happened: a moment of the diary, or a photo of the camera roll.

import { createHash } from "node:crypto";
import { localTime } from "../clock.js";
import { UserError } from "../errors.js";
import { shrinkPicture, UnreadablePicture } from "../media/pictures.js";
import type { Uses } from "../service.js";
import type { NewMoment } from "../store/diary.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { oneLine } from "../text/subjects.js";
import { dropSampleDiary } from "./diary.js";
import { MAX_MOMENTS, MOMENT_LENGTH, readMoments } from "./read-moments.js";

const PHOTO_BYTES = 20 * 2 ** 20;

type Parts = Uses<"store" | "clock" | "persona" | "channels">;

/** The ids of what was added, by which it can be taken out again. */
export interface Added {
  times: string[];
  moments: number[];
  photos: number[];
}

/** `text` is the message that said so, which gives the time and any photos. The same again adds nothing. */
export async function addToDay(service: Parts, words: string, text?: TextWithAttachments): Promise<Added> {
  const { store, clock, persona } = service;
  if (persona().isSample) throw new UserError("The diary is the sample's. Make your own persona first.");
  const when = localTime(text?.sentAt ?? text?.receivedAt ?? clock(), persona().profile.timezone);
  const day = when.toFormat("yyyy-MM-dd");
  const moments = momentsIn(words, when.toFormat("HH:mm"));
  const jpegs = text ? await photosIn(service, text) : [];

  return store.transaction(async (tx) => {
    await dropSampleDiary(service, tx);
    const added: Added = { times: moments.map(({ time }) => time), moments: [], photos: [] };
    // A photo is a moment by itself, for as long as it is allowed.
    const [pictured] = jpegs.length > 0 ? moments.splice(0, 1) : [];
    for (const jpeg of jpegs) {
      const hash = createHash("sha256").update(jpeg).digest("hex");
      const id = await tx.cameraRoll.add({ hash, audience: "friends", day, time: pictured?.time, jpeg });
      const { name = null } = (await tx.cameraRoll.byId(id)) ?? {};
      await tx.cameraRoll.update(id, { audience: "friends", caption: pictured?.text ?? null, name });
      added.photos.push(id);
    }
    const real = (await tx.diary.between(day, day)).filter(({ isReal }) => isReal);
    for (const moment of moments) {
      const known = real.find(({ time, text }) => time === moment.time && text === moment.text);
      if (!known && real.length + added.moments.length >= MAX_MOMENTS)
        throw new UserError(`A day can have ${MAX_MOMENTS} moments at most.`);
      added.moments.push(known?.id ?? (await tx.diary.addReal(day, moment, clock())));
    }
    return added;
  });
}

/** A photo stays in the camera roll, for nobody. */
export function takeFromDay({ store }: Uses<"store">, { moments, photos }: Added): Promise<void> {
  return store.transaction(async (tx) => {
    for (const id of moments) await tx.diary.remove(id);
    for (const id of photos) {
      const photo = await tx.cameraRoll.byId(id);
      if (photo) await tx.cameraRoll.update(id, { audience: "nobody", caption: photo.caption, name: photo.name });
    }
  });
}

/** As in the Journal where they start with a time, and otherwise one moment, now. */
function momentsIn(words: string, now: string): NewMoment[] {
  const text = oneLine(words);
  if (!text) throw new UserError("Say what happened, as in: /today swam in the river");
  try {
    return readMoments(words);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (text.length > MOMENT_LENGTH) throw new UserError(`A moment can be ${MOMENT_LENGTH} characters long.`);
    return [{ time: now, text }];
  }
}

async function photosIn({ store, channels }: Parts, { addressId, attachments }: TextWithAttachments) {
  const channel = channels.of(await store.friends.address(addressId));
  const jpegs: Buffer[] = [];
  for (const { id, url, sentAs } of attachments) {
    const file = !sentAs && (await (url ? channel?.fetchAttachment?.(url, PHOTO_BYTES) : store.inbox.upload(id)));
    if (!Buffer.isBuffer(file)) throw new UserError("Only words and photos of up to 20 MB can go in the diary.");
    const unreadable = (error: unknown) =>
      Promise.reject(error instanceof UnreadablePicture ? new UserError(`The file is ${error.message}.`) : error);
    jpegs.push(await shrinkPicture(file).catch(unreadable));
  }
  return jpegs;
}
