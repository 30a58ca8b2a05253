// The captions job, one for the photos/ folder and one for the camera roll: has each of the owner's photos described once.

import { hash } from "node:crypto";
import { MINUTE } from "../src/clock.js";
import { Fault, isWorthWaitingOut } from "../src/errors.js";
import { listAlbum, openOwnPhoto } from "../src/life/album.js";
import { privateVision } from "../src/life/camera-roll.js";
import { MOMENT_LENGTH } from "../src/life/read-moments.js";
import type { Job, Service } from "../src/service.js";
import { cut, cutAtWord } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";
import type { Worker } from "./runner.js";

/** A large folder takes several days, and never the money that friends' replies need. */
const SHARE_OF_BUDGET = 0.25;
/** After this many the job starts over, so that stopping the service never waits long for it. */
const BATCH_SIZE = 5;
const TRY_AGAIN = 15 * MINUTE;
const CHARGE = { kind: "vision", friendId: null, turnId: null } as const;
const PREAMBLE =
  /^(?:in (?:this|the) (?:image|picture|photo),? (?:(?:we|i|you) can see|there (?:is|are))?|(?:this|the) (?:image|picture|photo) (?:shows|depicts|features|is of)|this is an? (?:image|picture|photo) of) */i;

export const captions: Worker = {
  async run(service, job) {
    const { store, models } = service;
    if (!models.vision) return undefined;
    if (job.key === "roll") return captionRoll(service, job);
    if (await store.cameraRoll.uncaptioned()) await store.jobs.schedule("captions", "roll", service.clock());
    const known = await store.captions.all();
    const uncaptioned = (await listAlbum(service.persona().folder, known)).filter((photo) => !photo.known);

    for (const photo of uncaptioned.slice(0, BATCH_SIZE)) {
      if ((await service.budget.spentToday()) > SHARE_OF_BUDGET * service.budget.limitOf("ordinary")) return undefined;
      const jpeg = await openOwnPhoto(photo);
      const digest = hash("sha256", jpeg ?? "");
      let caption = jpeg ? known.find((each) => each.hash === digest)?.caption : "";
      if (caption === undefined) {
        const request = requestFor("caption", jpeg);
        const seen = await service.budget.spend(CHARGE, models.vision, request, job.signal).catch((error) => {
          if (error instanceof Fault && error.cause === "moderation") return { text: "" };
          throw error;
        });
        if (!seen) return undefined;
        caption = cut(oneLine(seen.text), 300);
      }
      if (!caption) service.log.warn(`photos/${photo.name} cannot be read or described, so it is left out.`);
      const row = { fingerprint: photo.fingerprint, hash: digest, caption };
      known.push(row);
      await store.captions.add(row);
    }
    return uncaptioned.length > BATCH_SIZE ? service.clock() + 50 : undefined;
  },

  // A download can outlast every retry.
  giveUp: async ({ clock }, job) => (job.key === "roll" ? clock() + TRY_AGAIN : undefined),
};

function requestFor(prompt: string, jpeg: Buffer | undefined) {
  return { messages: [{ role: "user" as const, content: fillPrompt(prompt), jpeg }], maxTokens: 100, canWait: true };
}

/** One photo a run. */
async function captionRoll(service: Service, job: Job): Promise<number | undefined> {
  const { store, budget, clock, log } = service;
  const [vision, photo] = [privateVision(service), await store.cameraRoll.uncaptioned()];
  const jpeg = photo && (await store.cameraRoll.jpeg(photo.id));
  if (!vision || !jpeg) return undefined;
  const seen = await budget.spend(CHARGE, vision, requestFor("caption-short", jpeg), job.signal).catch((error) => {
    if (isWorthWaitingOut(error) || !(error instanceof Fault) || error.retryable || job.signal.aborted) throw error;
    log.warn(`A photo could not be captioned, so type its caption in the console. ${error.message}`);
    return { text: "" };
  });
  if (!seen) return clock() + TRY_AGAIN;
  // A small model runs on, and invents more the longer it does.
  const [sentence = ""] = oneLine(seen.text)
    .replace(PREAMBLE, "")
    .split(/(?<=[.!?]) (?=\p{Lu})/u);
  await store.cameraRoll.offerCaption(
    photo.id,
    cutAtWord(sentence, MOMENT_LENGTH).replace(/^./, (first) => first.toUpperCase()),
  );
  return clock();
}
