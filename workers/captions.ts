// The captions job, one for the whole folder: has each of the owner's photos described once.

import { createHash } from "node:crypto";
import { Fault } from "../src/errors.js";
import { listAlbum, openOwnPhoto } from "../src/life/album.js";
import { cut } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";
import type { Worker } from "./runner.js";

/** A large folder takes several days, and never the money that friends' replies need. */
const SHARE_OF_BUDGET = 0.25;
/** After this many the job starts over, so that stopping the service never waits long for it. */
const BATCH_SIZE = 5;

export const captions: Worker = {
  async run(service, job) {
    const { store, models } = service;
    if (!models.vision) return undefined;
    const known = await store.captions.all();
    const uncaptioned = (await listAlbum(service.persona().folder, known)).filter((photo) => !photo.known);

    for (const photo of uncaptioned.slice(0, BATCH_SIZE)) {
      if ((await service.budget.spentToday()) > SHARE_OF_BUDGET * service.budget.limitOf("ordinary")) return undefined;
      const jpeg = await openOwnPhoto(photo);
      const hash = createHash("sha256")
        .update(jpeg ?? "")
        .digest("hex");
      let caption = jpeg ? known.find((each) => each.hash === hash)?.caption : "";
      if (caption === undefined) {
        const request = { messages: [{ role: "user" as const, content: fillPrompt("caption"), jpeg }], maxTokens: 100 };
        const charge = { kind: "vision", friendId: null, turnId: null } as const;
        const seen = await service.budget.spend(charge, models.vision, request, job.signal).catch((error) => {
          if (error instanceof Fault && error.cause === "moderation") return { text: "" };
          throw error;
        });
        if (!seen) return undefined;
        caption = cut(oneLine(seen.text), 300);
      }
      if (!caption) service.log.warn(`photos/${photo.name} cannot be read or described, so it is left out.`);
      known.push({ fingerprint: photo.fingerprint, hash, caption });
      await store.captions.add({ fingerprint: photo.fingerprint, hash, caption });
    }
    return uncaptioned.length > BATCH_SIZE ? service.clock() + 50 : undefined;
  },

  giveUp: async () => undefined,
};
