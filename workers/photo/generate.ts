// Generated pictures. One is paid for at most once, and one made from the diary alone serves every friend.

import { OVER_BUDGET } from "../../src/delivery/budget.js";
import { describeError, Fault } from "../../src/errors.js";
import { mayGet } from "../../src/life/camera-roll.js";
import { instantOf, lightAt } from "../../src/life/day.js";
import { knownThings, type Thing, thingsIn, withoutNames } from "../../src/life/things.js";
import { shrinkPicture } from "../../src/media/pictures.js";
import type { ImageModel, ImageRequest } from "../../src/models/ports.js";
import type { Job, Service } from "../../src/service.js";
import type { Queries } from "../../src/store/store.js";
import type { Moment, Photo } from "../../src/store/tables.js";
import { fillPrompt } from "../../src/text/prompts.js";
import { type Found, referencesFor } from "./library.js";

export const NOT_RETRIED = "It may have been paid for, so it is not made again.";
export const POLL_MS = 500;
/** How many of the friend's latest texts are checked for having steered the reply. */
const RECENT_TEXTS = 10;

export async function generate(
  service: Service,
  job: Job,
  wanted: Photo,
  pictured: Moment | undefined,
  model: ImageModel,
): Promise<Found | number | undefined> {
  const { store, clock } = service;
  const source = pictured && `moment ${pictured.id}`;
  const things = await knownThings(service, store, await store.friends.byId(wanted.friendId));
  const shown = thingsIn(pictured?.text ?? "", things, "owner");
  // A picture can copy its reference, so one that is made from a photo for friends only is not shared.
  const isForAll = shown.every(({ photos }) => photos.every((photo) => mayGet(undefined, photo)));
  const moment = isForAll ? pictured : undefined;
  if (moment?.pictureId)
    return { picture: moment.pictureId, source, origin: "Made earlier from the diary, so it cost nothing." };
  if (await isMadeByAnother(store, moment, wanted.id)) return clock() + POLL_MS;

  const scene = pictured ? { ...fromDiary(service, pictured), shown } : await fromReply(service, wanted, things);
  const { description } = scene;
  const { request, references } = await requestFor(service, scene);
  const chargeId = await job.commit((tx) => reserveImageCall(service, tx, { wanted, moment }, model, request));
  if (chargeId === undefined) return moment ? clock() + POLL_MS : undefined;
  const jpeg = await runImageCall(service, job, wanted, chargeId, model, request);

  const style = references.length > 0 ? `, in the style of ${references.map(({ name }) => name).join(", ")}` : "";
  if (!moment) return { picture: { jpeg, description }, source, origin: `Made for this friend alone${style}.` };
  const picture = await store.transaction((tx) => saveMomentPicture(tx, moment, jpeg, clock()));
  return { picture, source, origin: `Made from the diary, for every friend${style}.` };
}

/** It belongs to no friend, so every friend may be sent it. */
export async function saveMomentPicture(tx: Queries, moment: Moment, jpeg: Buffer, now: number): Promise<number> {
  const pictureId = await tx.pictures.add({ friendId: null, jpeg, description: moment.text, createdAt: now });
  await tx.diary.setPicture(moment.id, pictureId);
  return pictureId;
}

/** `makerId` is the job that has claimed the moment: a photo's id, or a story's id negated. */
export async function isMadeByAnother({ jobs }: Queries, moment: Moment | undefined, ours: number): Promise<boolean> {
  const maker = moment?.makerId;
  return Boolean(maker && maker !== ours && (await jobs.isOwed(maker > 0 ? "photo" : "story", Math.abs(maker))));
}

interface Scene {
  description: string;
  /** The owner's things that are in it. Without this, those that it names, with the photos that anybody may get. */
  shown?: Thing[];
  /** For prompts/photo.md. */
  values: object;
}

export async function requestFor(service: Service, { description, shown, values }: Scene) {
  const things = shown ?? thingsIn(description, await knownThings(service, service.store), "owner");
  const { references, values: known } = await referencesFor(service, description, things);
  const prompt = fillPrompt("photo", { ...service.persona().profile, ...values, ...known });
  if (await service.safety.isFlagged(prompt))
    throw new Fault("Moderation flagged its prompt.", { retryable: false, cause: "moderation" });
  return { request: { prompt, references: references.map(({ jpeg }) => jpeg) }, references };
}

/** Nothing of any conversation goes in, which is what makes the picture safe to share. */
export function fromDiary(service: Service, moment: Moment): Scene {
  const { timezone, photo_faces } = service.persona().profile;
  const light = lightAt(instantOf(moment, timezone), timezone);
  return { description: moment.text, values: { moment: moment.text, light, faces: photo_faces } };
}

/** A friend can steer a reply, so people are taken out of it and faces are never allowed. */
async function fromReply(service: Service, wanted: Photo, things: Thing[]): Promise<Scene> {
  const { store, clock } = service;
  const { name, timezone } = service.persona().profile;
  const friend = await store.friends.byId(wanted.friendId);
  const friendSaid = (await store.inbox.latest(friend.id, RECENT_TEXTS))
    .flatMap(({ text, attachments }) => [text, ...attachments.map(({ description }) => description ?? "")])
    .join("\n");
  const names = [name, friend.name, friend.nickname].flatMap((each) => each ?? []);
  // A pet's name would be taken out as a person's.
  const { unnamed, shown } = withoutNames(wanted.scene, things, "owner");
  const reply = (await service.safety.sceneIn(unnamed, { friendSaid, names }))?.replaceAll("\n", " / ");
  return {
    description: reply ?? "a small thing that caught your eye",
    shown: reply ? shown : [],
    values: { reply, light: lightAt(clock(), timezone) },
  };
}

/** Reserves the picture and its sending together, and marks it as possibly paid for. */
export async function reserveImageCall(
  service: Service,
  tx: Queries,
  { wanted, moment }: { wanted: Photo; moment?: Moment },
  model: ImageModel,
  request: ImageRequest,
): Promise<number | undefined> {
  await tx.friends.lock(wanted.friendId);
  if ((await tx.photos.byId(wanted.id))?.state !== "wanted") return undefined;
  if (moment && !(await tx.diary.becomeMaker(moment, wanted.id))) return undefined;
  await tx.photos.move(wanted.id, ["wanted"], { state: "making", prompt: request.prompt });
  await tx.ledger.releaseHeld(wanted.turnId);

  const policy = service.channels.policy(await tx.friends.address(wanted.addressId));
  const owner = { friendId: wanted.friendId, turnId: wanted.turnId };
  const ids = await service.budget.reserve(tx, [
    { kind: "picture", amount: await service.budget.mostFor(tx, model, request), ...owner },
    { kind: "held", amount: policy.price({ text: "", hasPicture: true }), ...owner },
  ]);
  if (!ids) throw new Fault(OVER_BUDGET, { retryable: false });
  return ids[0];
}

/** An image call is retried only if it surely was not billed. */
export function throwIfMaybeBilled(error: unknown): asserts error is Fault {
  if (!(error instanceof Fault) || error.mayHaveHappened)
    throw new Fault(`${describeError(error)} ${NOT_RETRIED}`, { retryable: false });
}

/** Makes the image call that `reserveImageCall` reserved for, and settles its charge. */
export async function runImageCall(
  service: Service,
  job: Job,
  wanted: Photo,
  chargeId: number,
  model: ImageModel,
  request: ImageRequest,
): Promise<Buffer> {
  const { store } = service;
  const { image, cost } = await service.budget
    .runReserved(chargeId, model, request, job.signal)
    .catch(async (error) => {
      throwIfMaybeBilled(error);
      // If it fails for good as "wanted", the persona declines in its own words. As "making", a fixed notice goes.
      if (error.retryable || error.cause)
        await store.photos.move(wanted.id, ["making"], { state: "wanted", problem: error.message });
      throw error;
    });
  await store.transaction((tx) => tx.ledger.settle(chargeId, cost));
  return shrinkPicture(image).catch((error) => {
    throw new Fault(`IMAGE_MODEL gave a picture that cannot be read: ${describeError(error)}.`, { retryable: false });
  });
}
