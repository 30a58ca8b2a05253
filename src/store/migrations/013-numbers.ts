// Friends are now known by the usual spelling of their number, however WhatsApp writes it.
import type { Kysely } from "kysely";
import { spellingsOf } from "../../text/phone-numbers.js";
import type { Migration } from "./columns.js";

interface Friend {
  id: number;
  handle: string;
  lastTextAt: number;
  standing: string | null;
  optedOut: number;
  consentAt: number;
  keywordAt: number;
  returnsByWriting: number;
  personId: number | null;
  name: string | null;
  relationship: string | null;
  tone: string | null;
  linkedChats: string | null;
  minor: number;
  paused: number;
  photosOff: number;
}
type Db = Kysely<{ friends: Friend; inbox: { speaker: string } }>;

export const numbers: Migration = async (given) => {
  const db = given as unknown as Db;
  const friends = () => db.selectFrom("friends").selectAll();
  for (const { id, handle } of await friends().where("handle", "like", "+%").execute()) {
    const [usual] = spellingsOf(handle);
    if (usual === handle) continue;
    const [latest, earlier] = await friends()
      .where("handle", "in", [handle, usual])
      .orderBy("lastTextAt", "desc")
      .orderBy("id")
      .execute();
    if (latest && earlier) await unite(db, latest, earlier);
    else await update(db, id, { handle: usual });
  }

  // So that a member of a group can still have their earlier words forgotten.
  const speakers = db.selectFrom("inbox").select("speaker").distinct().where("speaker", "like", "+%");
  for (const { speaker } of await speakers.execute()) {
    const [usual] = spellingsOf(speaker);
    if (usual !== speaker)
      await db.updateTable("inbox").set({ speaker: usual }).where("speaker", "=", speaker).execute();
  }
};

/** Somebody stored under both spellings carries on in their latest thread. The other is joined to it, and the stricter of each choice holds. */
async function unite(db: Db, latest: Friend, earlier: Friend): Promise<void> {
  const both = [latest, earlier];
  const [usual, other] = spellingsOf(latest.handle);
  const first = (key: "standing" | "name" | "relationship" | "tone" | "linkedChats") => latest[key] ?? earlier[key];
  const either = (key: "minor" | "paused" | "photosOff") => Math.max(latest[key], earlier[key]);
  const stopped = both.filter(({ optedOut }) => optedOut).sort((a, b) => a.returnsByWriting - b.returnsByWriting)[0];
  const personId = latest.personId ?? earlier.personId ?? latest.id;
  const shared = {
    standing: earlier.standing === "blocked" ? "blocked" : first("standing"),
    ...{ name: first("name"), relationship: first("relationship"), tone: first("tone") },
    ...{ minor: either("minor"), paused: either("paused"), photosOff: either("photosOff") },
    linkedChats: first("linkedChats"),
    personId,
    ...(stopped && {
      optedOut: 1,
      consentAt: stopped.consentAt,
      keywordAt: stopped.keywordAt,
      returnsByWriting: stopped.returnsByWriting,
    }),
  };
  if (earlier.personId)
    await db.updateTable("friends").set({ personId }).where("personId", "=", earlier.personId).execute();
  // Handles are unique, and these two may have to change places.
  await update(db, latest.id, { handle: `moving ${usual}` });
  await update(db, earlier.id, { ...shared, handle: other });
  await update(db, latest.id, { ...shared, handle: usual });
}

async function update(db: Db, id: number, changes: Partial<Friend>): Promise<void> {
  await db.updateTable("friends").set(changes).where("id", "=", id).execute();
}
