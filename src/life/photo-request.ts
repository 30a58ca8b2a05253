import { DAY, HOUR, localDay } from "../clock.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Outgoing } from "../store/tables.js";
import { unseenPhotos } from "./camera-roll.js";

export const NO_PICTURE =
  "No image model is set, and none of your photos fits. Allow some on the Photos page, or set OPENAI_API_KEY.";

/** The minimum gap before a photo that nobody asked for. */
const COOLDOWN = 3 * HOUR;

export type PhotoParts = Uses<"persona" | "models" | "settings" | "clock" | "startOfToday">;

export interface PhotoWish {
  turnId: number;
  /** The reply that it goes with, or nothing if a picture was simply asked for. */
  scene: string;
  momentId?: number;
  /** A photo of the camera roll, which needs no image model. */
  rollId?: number;
  unasked?: boolean;
  /** It is started once this has gone, or else at once. */
  after?: Outgoing;
}

/** Schedules a photo. If there cannot be one, the reason is recorded and returned. */
export async function requestPhoto(
  service: PhotoParts,
  tx: Queries,
  to: Recipient,
  wish: PhotoWish,
): Promise<string | null> {
  const now = service.clock();
  const { friend, address } = to;
  const { turnId, scene, momentId, after } = wish;
  const rollId = wish.rollId ?? (scene ? undefined : await anyPhoto(service, tx, friend));
  const problem = await whyNoPhoto(service, tx, friend, Boolean(rollId));
  if (wish.unasked && (problem || (await tx.friends.usedSince(friend.id, "photo", now - COOLDOWN + 1)) > 0))
    return problem;

  const state = problem ? "dropped" : "wanted";
  const photo = await tx.photos.add({
    friendId: friend.id,
    addressId: address.id,
    turnId,
    scene,
    momentId,
    rollId,
    state,
    problem,
    createdAt: now,
  });
  if (problem) return problem;
  await tx.friends.addUse({ friendId: friend.id, kind: "photo", count: 1, at: now });
  await (after ? tx.outbox.update(after.id, { photoId: photo.id }) : tx.jobs.schedule("photo", photo.id, now));
  return null;
}

/** For a bare "send me a pic". With an image model, only today's beats a new picture. */
async function anyPhoto(service: PhotoParts, tx: Queries, friend: Friend): Promise<number | undefined> {
  const [photo] = await unseenPhotos(tx, friend);
  const today = localDay(service.clock(), service.persona().profile.timezone);
  return !service.models.image || photo?.day === today ? photo?.id : undefined;
}

export async function whyNoPhoto(
  service: PhotoParts,
  tx: Queries,
  friend: Friend,
  isFromRoll = false,
): Promise<string | null> {
  const { drawings, real_photos } = service.persona().profile;
  const now = service.clock();
  if (friend.photosOff) return "They have turned photos off.";
  if (now < friend.troubleAt + DAY) return "They may be in trouble.";
  if (!isFromRoll && !service.models.image && drawings.length === 0 && !real_photos) {
    return NO_PICTURE;
  }
  const sentToday = await tx.friends.usedSince(friend.id, "photo", service.startOfToday());
  return sentToday < service.settings.photosPerDay
    ? null
    : "They have had all their photos for today (PHOTOS_PER_CONTACT_PER_DAY).";
}
