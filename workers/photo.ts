// The photo job, one for each photo: makes the picture that follows a reply, and pays for it at most once.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { enqueue } from "../src/conversation/outbox.js";
import type { Job, Service } from "../src/conversation/service.js";
import { OVER_BUDGET, priceOfPicture, reserve, runReserved } from "../src/conversation/spending.js";
import { describeError, Fault } from "../src/errors.js";
import { drawPicture, shrinkPicture } from "../src/media/pictures.js";
import type { ImageModel } from "../src/models/ports.js";
import { closestOf } from "../src/persona/closest.js";
import { fillPrompt } from "../src/prompts.js";
import type { Queries } from "../src/store/store.js";
import type { Photo } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

const NOT_AGAIN = "It may have been paid for, so it is not made again.";

interface Made {
  jpeg: Buffer;
  description: string;
  /** Settles its charges, inside the transaction that queues it. */
  settle?(tx: Queries): Promise<void>;
}

export const photo: Worker = {
  async run(service, job) {
    const wanted = await service.store.photos.byId(Number(job.key));
    if (wanted?.state === "making") throw new Fault(`The photo was interrupted. ${NOT_AGAIN}`, { passing: false });
    if (wanted?.state !== "wanted") return undefined;
    const { image } = service.models;
    const made = image ? await generate(service, job, wanted, image) : await pickDrawing(service, wanted);
    if (made) await queue(service, wanted, made);
    return undefined;
  },

  async giveUp(_service, job, problem) {
    await job.commit(async (tx) => {
      await tx.photos.move(Number(job.key), ["wanted", "making"], { state: "dropped", problem });
      const dropped = await tx.photos.byId(Number(job.key));
      if (dropped) await tx.ledger.releaseHeld(dropped.turnId);
    });
    return undefined;
  },
};

async function generate(service: Service, job: Job, wanted: Photo, model: ImageModel): Promise<Made | undefined> {
  const { store } = service;
  const description = wanted.scene.replaceAll("\n", " / ");
  const request = { prompt: fillPrompt("photo", { ...service.persona().profile, reply: description }) };
  const { medium } = await store.friends.address(wanted.addressId);
  const owner = { friendId: wanted.friendId, turnId: wanted.turnId };

  const chargeId = await job.commit(async (tx) => {
    await tx.friends.lock(wanted.friendId);
    if (!(await tx.photos.move(wanted.id, ["wanted"], { state: "making", prompt: request.prompt }))) return undefined;
    await tx.ledger.releaseHeld(wanted.turnId);
    const ids = await reserve(service, tx, [
      { kind: "picture", amount: model.maxCost(request), ...owner },
      { kind: "held", amount: priceOfPicture(service, medium), ...owner },
    ]);
    if (!ids) throw new Fault(OVER_BUDGET, { passing: false });
    return ids[0];
  });
  if (chargeId === undefined) return undefined;

  const { image, cost } = await runReserved(service, chargeId, model, request).catch(async (error) => {
    if (!(error instanceof Fault) || error.mayHaveHappened) {
      throw new Fault(`${describeError(error)} ${NOT_AGAIN}`, { passing: false });
    }
    await store.photos.move(wanted.id, ["making"], { state: "wanted", problem: error.message });
    throw error;
  });
  const jpeg = await shrinkPicture(image).catch((error) => {
    throw new Fault(`IMAGE_MODEL gave a picture that cannot be read: ${describeError(error)}.`, { passing: false });
  });
  return { jpeg, description, settle: (tx) => tx.ledger.settle(chargeId, cost) };
}

async function pickDrawing(service: Service, wanted: Photo): Promise<Made> {
  const { folder, profile } = service.persona();
  const drawing = closestOf(profile.drawings, ({ shows }) => shows)(wanted.scene)[0] ?? profile.drawings[0];
  if (!drawing) throw new Fault("There is no image model and no drawing to send.", { passing: false });
  try {
    return { jpeg: await drawPicture(await readFile(join(folder, drawing.file))), description: drawing.shows };
  } catch (error) {
    throw new Fault(`${drawing.file} in persona.yaml cannot be drawn: ${describeError(error)}`, { passing: false });
  }
}

/** Needs no lease: whoever has the picture in hand may deliver it, and the photo's state lets that happen only once. */
async function queue(service: Service, wanted: Photo, { jpeg, description, settle }: Made): Promise<void> {
  const { friendId, turnId } = wanted;
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(friendId);
    await settle?.(tx);
    await tx.ledger.releaseHeld(turnId);
    if (!(await tx.photos.move(wanted.id, ["wanted", "making"], { state: "done", problem: null }))) return;

    const pictureId = await tx.pictures.add({ friendId, jpeg, description, createdAt: service.clock() });
    const address = await tx.friends.address(wanted.addressId);
    const row = await enqueue(service, tx, { friend, address }, { kind: "photo", text: "", pictureId, turnId });
    if (!row) await tx.photos.move(wanted.id, ["done"], { state: "dropped", problem: OVER_BUDGET });
  });
}
