import { z } from "zod";
import { withdraw } from "../../conversation/outbox.js";
import { command } from "../api/skill.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

const TURNED_OFF = "They have turned photos off.";

export const photos = command({
  key: "photos",
  about: "They want the stand-in to stop, or start again, sending photos.",
  examples: ["stop the photos", "you can send pictures again"],
  variables: z.object({ wanted: onOrOff }),
  slash: {
    usage: "/photos off (or on)",
    pattern: new RegExp(`^/(?:(?:photo|pic|picture)s? ${SWITCH}|(?:photo|pic|picture)(?:s| off| stop)(?: .*)?)$`, "i"),
  },
  alwaysOn: isOff,
  async handle({ wanted }, { app, tx, friend }) {
    await tx.friends.update(friend.id, { photosOff: wanted ? 0 : 1 });
    if (wanted) return "Photos are on.";
    await tx.photos.dropUnfinished(friend.id, TURNED_OFF);
    for (const row of await tx.outbox.unfinished(friend.id)) {
      if (row.state !== "queued" || !row.pictureId) continue;
      await withdraw(tx, row, { state: "cancelled", problem: TURNED_OFF }, app.clock());
    }
    return "Photos are off. /photos on brings them back.";
  },
});
