import { addIndex, belongsTo, bytes, type Migration, ownedBy, required, tableWithId, unique, zero } from "./columns.js";

export const conversations: Migration = async (db, engine) => {
  const table = (name: string) => tableWithId(db, engine, name);

  await table("friends")
    .addColumn("handle", "text", unique)
    .addColumn("optedOut", "integer", zero)
    .addColumn("consentAt", "bigint", zero)
    .addColumn("lastTextAt", "bigint", required)
    .execute();

  await table("addresses")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("medium", "text", required)
    .addColumn("theirs", "text", required)
    .addColumn("ours", "text", required)
    .addColumn("lastTextAt", "bigint", required)
    .addUniqueConstraint("addresses_pair", ["friendId", "theirs", "ours"])
    .execute();

  await table("turns")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("state", "text", required)
    .addColumn("problem", "text")
    .addColumn("trace", "text")
    .addColumn("startedAt", "bigint", required)
    .addColumn("finishedAt", "bigint")
    .execute();
  await addIndex(db, "turns", ["friendId", "id"]);

  await table("inbox")
    .addColumn("externalId", "text", unique)
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("addressId", "bigint", required)
    .addColumn("text", "text", required)
    .addColumn("state", "text", required)
    .addColumn("reason", "text")
    .addColumn("turnId", "bigint")
    .addColumn("receivedAt", "bigint", required)
    .execute();
  await addIndex(db, "inbox", ["friendId", "id"]);
  await addIndex(db, "inbox", ["friendId"], "state = 'waiting'");
  await addIndex(db, "inbox", ["turnId"], '"turnId" is not null');

  await table("pictures")
    .addColumn("friendId", "bigint", belongsTo("friends"))
    .addColumn("description", "text")
    .addColumn("createdAt", "bigint", required)
    .addColumn("jpeg", bytes(engine), required)
    .execute();
  await addIndex(db, "pictures", ["friendId"]);

  await table("attachments")
    .addColumn("inboxId", "bigint", ownedBy("inbox"))
    .addColumn("url", "text")
    .addColumn("kind", "text")
    .addColumn("description", "text")
    .addColumn("pictureId", "bigint")
    .addColumn("bytes", bytes(engine))
    .execute();
  await addIndex(db, "attachments", ["inboxId"]);

  await table("photos")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("addressId", "bigint", required)
    .addColumn("turnId", "bigint", ownedBy("turns"))
    .addColumn("scene", "text", required)
    .addColumn("prompt", "text")
    .addColumn("state", "text", required)
    .addColumn("problem", "text")
    .addColumn("createdAt", "bigint", required)
    .execute();
  await addIndex(db, "photos", ["friendId", "id"]);
  await addIndex(db, "photos", ["turnId"]);

  await table("outbox")
    .addColumn("token", "text", unique)
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("addressId", "bigint", required)
    .addColumn("turnId", "bigint")
    .addColumn("kind", "text", required)
    .addColumn("text", "text", required)
    .addColumn("pictureId", "bigint")
    .addColumn("photoId", "bigint")
    .addColumn("chargeId", "bigint")
    .addColumn("state", "text", required)
    .addColumn("notBefore", "bigint", zero)
    .addColumn("tries", "integer", zero)
    .addColumn("firstTriedAt", "bigint")
    .addColumn("changedAt", "bigint", required)
    .addColumn("externalId", "text", (column) => column.unique())
    .addColumn("delivery", "text")
    .addColumn("problem", "text")
    .addColumn("createdAt", "bigint", required)
    .execute();
  await addIndex(db, "outbox", ["friendId", "id"]);
  await addIndex(db, "outbox", ["friendId", "id"], "state in ('queued', 'sending', 'unknown')");
  await addIndex(db, "outbox", ["friendId", "kind"]);
  await addIndex(db, "outbox", ["turnId"]);

  await db.schema
    .createTable("budgetDays")
    .addColumn("day", "text", (column) => column.primaryKey())
    .addColumn("spent", "bigint", required)
    .execute();

  await table("charges")
    .addColumn("day", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("amount", "bigint", required)
    .addColumn("friendId", "bigint")
    .addColumn("turnId", "bigint")
    .execute();
  await addIndex(db, "charges", ["turnId"]);
  await addIndex(db, "charges", ["day", "friendId"]);

  await db.schema
    .createTable("uses")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("kind", "text", required)
    .addColumn("count", "integer", required)
    .addColumn("at", "bigint", required)
    .execute();
  await addIndex(db, "uses", ["friendId", "kind", "at"]);

  await db.schema
    .createTable("jobs")
    .addColumn("kind", "text", required)
    .addColumn("key", "text", required)
    .addColumn("dueAt", "bigint")
    .addColumn("failures", "integer", zero)
    .addColumn("leaseToken", "text")
    .addColumn("leaseUntil", "bigint")
    .addPrimaryKeyConstraint("jobs_key", ["kind", "key"])
    .execute();
};
