// Sending a photo from the camera roll. No model writes its caption, so none can call an older one today's.

import { DateTime } from "luxon";
import { Fault } from "../../src/errors.js";
import { mayGet, wordsFor } from "../../src/life/camera-roll.js";
import type { Service } from "../../src/service.js";
import type { Photo } from "../../src/store/tables.js";
import { sharingWords } from "../../src/text/subjects.js";
import type { Found } from "./library.js";

export const NOT_ALLOWED = "The photo is no longer allowed.";

export async function fromCameraRoll(service: Service, { friendId, scene }: Photo, rollId: number): Promise<Found> {
  const { store, safety, outbox } = service;
  const friend = await store.friends.byId(friendId);
  const [photo, jpeg] = [await store.cameraRoll.byId(rollId), await store.cameraRoll.jpeg(rollId)];
  if (!photo || !jpeg || !mayGet(friend, photo)) throw new Fault(NOT_ALLOWED, { retryable: false });

  const [text, locale] = [wordsFor(photo), friend.language ?? "en"];
  // Where the reply has not said what it shows, the caption does. Shared words prove nothing across languages.
  const isTold = scene && (locale !== "en" || sharingWords(scene, [photo], wordsFor).length > 0);
  const isLeftOut = isTold || (await safety.checkReply({ text, asked: "", isToMinor: Boolean(friend.minor) }));
  const date = photo.day && DateTime.fromISO(photo.day, { locale }).toLocaleString(DateTime.DATE_FULL);
  const when = photo.day === service.today() ? "" : outbox.notice(friend, "older-photo", { date });
  return {
    picture: { jpeg, description: `${text} ${when}`.trim() },
    origin: "Your own photo, from the Photos page.",
    caption: `${isLeftOut ? "" : text} ${when}`.trim(),
  };
}
