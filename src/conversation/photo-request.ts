import { localTime } from "../clock.js";
import type { Queries } from "../store/store.js";
import type { Outgoing, Turn } from "../store/tables.js";
import type { Service } from "./service.js";

/** Has a photo of `scene` follow a reply, once `firstBubble` has gone. If it cannot, the reason is recorded instead. */
export async function requestPhoto(
  service: Service,
  tx: Queries,
  turn: Turn,
  firstBubble: Outgoing,
  scene: string,
): Promise<void> {
  const now = service.clock();
  const { friendId, addressId } = firstBubble;
  const problem = await whyNoPhoto(service, tx, friendId);
  const state = problem ? "dropped" : "wanted";
  const photo = await tx.photos.add({ friendId, addressId, turnId: turn.id, scene, state, problem, createdAt: now });
  if (problem) return;
  await tx.friends.addUse({ friendId, kind: "photo", count: 1, at: now });
  await tx.outbox.update(firstBubble.id, { photoId: photo.id });
}

async function whyNoPhoto(service: Service, tx: Queries, friendId: number): Promise<string | null> {
  const { drawings, timezone } = service.persona().profile;
  if (!service.models.image && drawings.length === 0) return "No image model is set. OPENAI_API_KEY turns one on.";
  const midnight = localTime(service.clock(), timezone).startOf("day").toMillis();
  const sentToday = await tx.friends.usedSince(friendId, "photo", midnight);
  return sentToday < service.settings.photosPerDay ? null : "They have had PHOTOS_PER_CONTACT_PER_DAY photos today.";
}
