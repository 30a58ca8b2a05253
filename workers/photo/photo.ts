// The photo job, one for each photo: finds or makes the picture that follows a reply, and queues it once.

import { claimHeld, OVER_BUDGET } from "../../src/delivery/budget.js";
import { Fault } from "../../src/errors.js";
import { mayGet } from "../../src/life/camera-roll.js";
import { freshMoment, recallDays, waitForDiary } from "../../src/life/diary.js";
import { blocksOn } from "../../src/people/blocks.js";
import type { Job, Service } from "../../src/service.js";
import type { Queries } from "../../src/store/store.js";
import type { Photo } from "../../src/store/tables.js";
import type { Worker } from "../runner.js";
import { makeAsked, refuse } from "./asked.js";
import { fromCameraRoll, NOT_ALLOWED } from "./camera-roll.js";
import { generate, NOT_RETRIED } from "./generate.js";
import { type Found, pickDrawing, pickOwnPhoto } from "./library.js";

export const photo: Worker = {
  async run(service, job) {
    const wanted = await service.store.photos.byId(Number(job.key));
    if (wanted?.state === "making") throw new Fault(`The photo was interrupted. ${NOT_RETRIED}`, { retryable: false });
    // Cancelled between two tries, it may still have money held for sending it.
    if (wanted?.state === "dropped") await job.commit((tx) => tx.ledger.releaseHeld(wanted.turnId));
    if (wanted?.state !== "wanted") return undefined;
    if (!wanted.scene && !wanted.momentId && !wanted.subject && !wanted.rollId) {
      const waitUntil = await waitForDiary(service);
      if (waitUntil) return waitUntil;
      await pickMoment(service, wanted);
    }
    const stopShowing = service.channels.showTyping(await service.store.friends.address(wanted.addressId), "picture");
    const found = await find(service, job, wanted).finally(stopShowing);
    if (typeof found === "number") return found;
    if (found) await service.store.transaction((tx) => queue(service, tx, wanted, found));
    await service.budget.watch();
    return undefined;
  },

  async giveUp(service, job, problem) {
    const wanted = await service.store.photos.byId(Number(job.key));
    if (!wanted) return undefined;
    const refusal = wanted.subject && wanted.state === "wanted" ? await refuse(service, job, wanted) : undefined;
    return job.commit(async (tx) => {
      const friend = await tx.friends.lock(wanted.friendId);
      await tx.ledger.releaseHeld(wanted.turnId);
      const dropped = await tx.photos.move(wanted.id, ["wanted", "making"], { state: "dropped", problem });
      // With no reply before it, a picture that fails would leave them with no answer at all.
      if (dropped && !wanted.scene) {
        const to = { friend, address: await tx.friends.address(wanted.addressId) };
        const answer = refusal ?? { kind: "notice", text: service.outbox.notice(friend, "no-photo") };
        await service.outbox.enqueue(tx, to, { ...answer, turnId: wanted.turnId });
      }
      return undefined;
    });
  },
};

/** A picture that was simply asked for shows the latest moment that the friend has not seen. */
async function pickMoment(service: Service, wanted: Photo): Promise<void> {
  const { moments } = await recallDays(service, "", await service.store.friends.byId(wanted.friendId));
  const moment = await freshMoment(service, wanted.friendId, moments.toReversed());
  wanted.momentId = moment?.id ?? null;
  await service.store.photos.move(wanted.id, ["wanted"], { momentId: wanted.momentId });
}

/** Gives a time if another job is making this very picture, and nothing if the photo has been cancelled. */
async function find(service: Service, job: Job, wanted: Photo): Promise<Found | number | undefined> {
  if (wanted.rollId) return fromCameraRoll(service, wanted, wanted.rollId);
  if (wanted.subject) return makeAsked(service, job, wanted, wanted.subject);
  const { store, models } = service;
  const moment = wanted.momentId ? await store.diary.moment(wanted.momentId) : undefined;
  const had = new Set((await store.photos.latest(wanted.friendId)).map(({ source }) => source));
  const subject = `${moment?.text ?? ""}\n${wanted.scene}`;
  const own = await pickOwnPhoto(service, job, wanted, subject, had);
  if (own) return own;
  return models.image ? generate(service, job, wanted, moment, models.image) : pickDrawing(service, subject, had);
}

/** Needs no lease: any worker that has the picture may queue it, and the photo's state makes that idempotent. */
async function queue(service: Service, tx: Queries, wanted: Photo, found: Found): Promise<void> {
  const { id, friendId, turnId } = wanted;
  const { picture, source, origin, caption = "" } = found;
  const friend = await tx.friends.lock(friendId);
  const tier = await claimHeld(tx, turnId);
  const own = wanted.rollId ? await tx.cameraRoll.byId(wanted.rollId) : undefined;
  if (wanted.rollId && !(own && mayGet(friend, own))) throw new Fault(NOT_ALLOWED, { retryable: false });
  const isRepeat = own
    ? (await tx.cameraRoll.sentTo(friend)).includes(own.hash)
    : source && (await tx.photos.latest(friendId)).some((other) => other.source === source);
  if (isRepeat || (await blocksOn(service, tx, friend)).length > 0) {
    const problem = isRepeat ? "They have had this picture already." : "The stand-in may no longer write to them.";
    await tx.photos.move(id, ["wanted", "making"], { state: "dropped", problem });
  }
  if (!(await tx.photos.move(id, ["wanted", "making"], { state: "done", problem: null, source, origin }))) return;

  const pictureId =
    typeof picture === "number" ? picture : await tx.pictures.add({ ...picture, friendId, createdAt: service.clock() });
  await tx.photos.move(id, ["done"], { pictureId });
  const to = { friend, address: await tx.friends.address(wanted.addressId) };
  const row = await service.outbox.enqueue(tx, to, { kind: "photo", text: caption, pictureId, turnId, tier });
  if (!row) await tx.photos.move(id, ["done"], { state: "dropped", problem: OVER_BUDGET });
  else if (own) await tx.cameraRoll.markSent(friendId, own.hash);
}
