// The photos that the owner has added in the console: who may get which, and what is said of them.

import { isGuest } from "../channels/browser/channel.js";
import type { ChatModel } from "../models/ports.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Moment, RollPhoto } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";

/** An invented moment this close to a real one would have the owner in two places. */
const CLASH_MINUTES = 60;

/** The owner's photos never go to somebody else's vision server. */
export function privateVision({ models: { vision }, settings }: Uses<"models" | "settings">): ChatModel | undefined {
  return vision?.isLocal || settings.isPrivate.vision ? vision : undefined;
}

export function wordsFor({ name, caption }: RollPhoto): string {
  if (!name || !caption) return caption || name || "";
  return caption.toLowerCase().includes(name.toLowerCase()) ? caption : `${name}: ${caption}`;
}

/** A guest's link can be passed on, and a group holds strangers. With no `friend`, whether anybody may. */
export function mayGet(friend: Friend | undefined, { audience }: RollPhoto): boolean {
  if (audience !== "friends" || !friend) return audience === "everyone";
  return !isGuest(friend) && !friend.minor && !friend.isGroup;
}

/** Those that this friend may get and has not had: the last taken first, and those with no date last. */
export async function unseenPhotos(tx: Queries, friend: Friend): Promise<RollPhoto[]> {
  const allowed = (await tx.cameraRoll.allowed()).filter((photo) => wordsFor(photo) && mayGet(friend, photo));
  if (allowed.length === 0) return [];
  const had = new Set(await tx.cameraRoll.sentTo(friend));
  const coming = new Set((await tx.photos.latest(friend.id)).map(({ rollId }) => rollId));
  const takenAt = ({ day, time }: RollPhoto): string => `${day ?? 0} ${time}`;
  return allowed
    .filter(({ id, hash }) => !had.has(hash) && !coming.has(id))
    .sort((a, b) => takenAt(b).localeCompare(takenAt(a)));
}

/** A moment of the diary, or a photo as one. Those are never stored, so they go as soon as the photo is not allowed. */
export type DayMoment = Moment & { photo?: RollPhoto };

/** These days as friends hear of them: the diary, with each allowed photo at the time that it was taken. */
export async function momentsBetween(tx: Queries, first: string, last: string): Promise<DayMoment[]> {
  const [written, photos] = await Promise.all([tx.diary.between(first, last), tx.cameraRoll.allowed({ first, last })]);
  const moments: DayMoment[] = photos.filter(wordsFor).map((photo) => ({
    ...{ id: -photo.id, day: String(photo.day), time: String(photo.time), text: wordsFor(photo) },
    ...{ pictureId: null, makerId: null, isReal: 1 as const, photo },
  }));
  moments.push(...written.filter(({ isReal }) => isReal));
  if (moments.length === 0) return written;
  const minutes = ({ day, time }: Moment): number => Date.parse(`${day}T${time}Z`) / 60_000;
  for (const moment of written.filter(({ isReal }) => !isReal)) {
    const near = moments.filter((one) => one.isReal && Math.abs(minutes(one) - minutes(moment)) < CLASH_MINUTES);
    if (near.some(({ text }) => text === moment.text)) continue;
    if (near.length === 0 || (await tx.diary.day(moment.day))?.state === "owner") moments.push(moment);
  }
  return moments.sort((a, b) => minutes(a) - minutes(b));
}

/** Without the photos that they may not get, and what was made up around those. With no `friend`, anybody may hear it. */
export async function heardBy(tx: Queries, friend: Friend | undefined, moments: DayMoment[]): Promise<DayMoment[]> {
  const hidden = new Set<DayMoment>();
  for (const moment of moments) {
    if (!moment.photo || mayGet(friend, moment.photo)) continue;
    for (const one of [moment, ...(await madeUpAround(tx, moment.photo, moments))]) hidden.add(one);
  }
  return moments.filter((moment) => !hidden.has(moment));
}

/** Marks a photo whose caption the diary's writer has read. */
export const readByWriter = ({ hash }: RollPhoto) => `diary-read ${hash}` as const;

/** A writer that has read the caption can retell it in any words, so then it is all that was made up for that day. */
export async function madeUpAround(tx: Queries, photo: RollPhoto, moments: Moment[]): Promise<Moment[]> {
  if (!photo.day || (await tx.diary.day(photo.day))?.state !== "made") return [];
  const madeUp = moments.filter(({ day, isReal }) => day === photo.day && !isReal);
  if (await tx.keyValues.get(readByWriter(photo))) return madeUp;
  return sharingWords(wordsFor(photo), madeUp, ({ text }) => text);
}

/** For a photo that is not of the day asked about: a note for the persona, and what to say in its place. */
export function lookingBack(photo: RollPhoto): { note: string; words: string } {
  const values = { shows: wordsFor(photo) };
  return { note: fillPrompt("notes/older-photo", values), words: fillPrompt("older-photo", values) };
}

const SAYS_OLDER = /\b(?:old(?:er)? (?:pic|photo|one|snap|shot)|ago|throwback|while back|camera roll|not from today)/i;
const SAYS_TODAY = /(?<!not from )\b(?:today|tonight|this (?:morning|afternoon|evening)|earlier|just (?:now|took))\b/i;

/** A small model tells of an older photo as its day, whatever the note says, so such bubbles give way to our own words. */
export async function neverAsToday(
  { safety }: Uses<"safety">,
  friend: Friend,
  bubbles: string[],
  photo: RollPhoto,
): Promise<string[]> {
  const isClear = SAYS_OLDER.test(bubbles.join("\n"));
  const tellsOfIt = (bubble: string): boolean => sharingWords(bubble, [photo], wordsFor).length > 0;
  const kept = bubbles.filter((bubble) => !tellsOfIt(bubble) || (isClear && !SAYS_TODAY.test(bubble)));
  if (kept.length === bubbles.length) return bubbles;
  const isFit = async (text: string) =>
    !(await safety.checkReply({ text, asked: "", isToMinor: Boolean(friend.minor) }));
  const { words } = lookingBack(photo);
  return [...kept, (await isFit(words)) ? words : fillPrompt("older-photo")];
}
