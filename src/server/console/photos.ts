// The camera roll: adding the owner's photos, and allowing each.
import { createHash } from "node:crypto";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { localTime } from "../../clock.js";
import { callOffMessages } from "../../delivery/outbox/call-off.js";
import { madeUpAround, mayGet, privateVision } from "../../life/camera-roll.js";
import { MOMENT_LENGTH } from "../../life/read-moments.js";
import { takenAt } from "../../media/exif.js";
import { shrinkPicture, UnreadablePicture } from "../../media/pictures.js";
import type { Service } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Outgoing, RollPhoto } from "../../store/tables.js";
import { Refusal } from "../listener.js";
import { idIn, line, read } from "./input.js";
import type { PhotosView } from "./views.js";

const MAX_MEGABYTES = 50;

const changes = z.strictObject({
  audience: z.enum(["nobody", "friends", "everyone"]).optional(),
  caption: line("A caption", MOMENT_LENGTH).optional(),
  name: line("A name", 40).optional(),
});

export const rollUrl = (id: number): string => `api/console/photos/${id}/picture`;

export function photoRoutes(app: FastifyInstance, service: Service): void {
  const { store, clock } = service;
  // Also on each look at the page, since a vision model can arrive while the service runs.
  async function wantCaptions(): Promise<void> {
    if (
      privateVision(service) &&
      (await store.cameraRoll.uncaptioned()) &&
      !(await store.jobs.isOwed("captions", "roll"))
    )
      await store.jobs.schedule("captions", "roll", clock());
  }

  app.get("/photos", async (): Promise<PhotosView> => {
    await wantCaptions();
    const photos = (await store.cameraRoll.all()).map(({ hash, ...photo }) => ({ ...photo, url: rollUrl(photo.id) }));
    return { today: service.today(), captionsItself: Boolean(privateVision(service)), photos };
  });

  app.get("/photos/:id/picture", async (request, reply) => {
    const jpeg = await store.cameraRoll.jpeg(idIn(request));
    return jpeg ? reply.type("image/jpeg").send(jpeg) : reply.callNotFound();
  });

  // One file that cannot be read costs none of the others.
  app.post("/photos", async (request) => {
    if (!request.isMultipart()) throw new Refusal(415, "Send the photos as multipart/form-data.");
    const answer = { ids: [] as number[], problems: [] as string[] };
    const limits = { fileSize: MAX_MEGABYTES * 2 ** 20 };
    for await (const part of request.files({ limits, throwFileSizeLimit: false })) {
      try {
        const bytes = await part.toBuffer();
        if (part.file.truncated) throw new UnreadablePicture(`over ${MAX_MEGABYTES} MB`);
        answer.ids.push(await add(service, bytes));
      } catch (error) {
        if (!(error instanceof UnreadablePicture)) throw error;
        answer.problems.push(`${part.filename} was not added: ${error.message}.`);
      }
    }
    if (answer.ids.length === 0) throw new Refusal(400, answer.problems.join(" ") || "Choose a photo.");
    if (privateVision(service)) await store.jobs.schedule("captions", "roll", clock());
    return answer;
  });

  app.put("/photos/:id", async (request) => {
    const given = read(changes, request.body);
    await store.transaction(async (tx) => {
      const was = await photoIn(tx, request);
      const { audience = was.audience, caption = was.caption, name = was.name } = given;
      const changed = { audience, caption: caption || null, name: name || null };
      await takeBack(service, tx, { ...was, audience });
      await tx.cameraRoll.update(was.id, changed);
    });
    await wantCaptions();
    return {};
  });

  app.delete("/photos/:id", async (request) => {
    await store.transaction(async (tx) => {
      const photo = await photoIn(tx, request);
      await takeBack(service, tx, { ...photo, audience: "nobody" });
      await tx.cameraRoll.remove(photo.id);
    });
    return {};
  });
}

async function photoIn(tx: Queries, request: FastifyRequest): Promise<RollPhoto> {
  const photo = await tx.cameraRoll.byId(idIn(request));
  if (!photo) throw new Refusal(404, "There is no such photo.");
  return photo;
}

/** Only its pixels and the time when it was taken are kept. */
async function add({ store, clock, persona }: Service, bytes: Buffer): Promise<number> {
  const { timezone } = persona().profile;
  const jpeg = await shrinkPicture(bytes);
  const [now, stated] = [localTime(clock(), timezone), await takenAt(bytes, timezone)];
  // A camera's clock may run fast. A later day is a wrong date, which must not come round as today.
  const taken = stated && stated > now ? (stated.hasSame(now, "day") ? now : undefined) : stated;
  const hash = createHash("sha256").update(jpeg).digest("hex");
  return store.cameraRoll.add({
    hash,
    audience: "nobody",
    day: taken?.toISODate(),
    time: taken?.toFormat("HH:mm"),
    jpeg,
  });
}

/** Calls off what is queued for anyone outside its new audience, and erases what the diary made up around it. */
async function takeBack({ clock }: Service, tx: Queries, photo: RollPhoto): Promise<void> {
  for (const { friendId, pictureId } of await tx.photos.ofRoll(photo.id)) {
    if (mayGet(await tx.friends.lock(friendId), photo)) continue;
    const showsIt = (row: Outgoing): boolean => pictureId !== null && row.pictureId === pictureId;
    await callOffMessages(tx, friendId, "The photo is no longer allowed.", clock(), showsIt);
  }
  const wasAllowed = (await tx.cameraRoll.byId(photo.id))?.audience !== "nobody";
  if (!wasAllowed || photo.audience !== "nobody" || !photo.day) return;
  const around = await madeUpAround(tx, photo, await tx.diary.between(photo.day, photo.day));
  for (const { id } of around) await tx.diary.remove(id);
}
