import { addIndex, belongsTo, type Migration, required, tableWithId, unique } from "./columns.js";

export const research: Migration = async (db, engine) => {
  await tableWithId(db, engine, "reports")
    .addColumn("token", "text", unique)
    .addColumn("friendId", "bigint", belongsTo("friends"))
    .addColumn("expiresAt", "bigint", required)
    .addColumn("html", "text", required)
    .execute();
  await addIndex(db, "reports", ["friendId"]);
  await addIndex(db, "reports", ["expiresAt"]);

  await db.schema
    .createTable("paces")
    .addColumn("service", "text", (column) => column.primaryKey())
    .addColumn("nextAt", "bigint", required)
    .addColumn("pausedUntil", "bigint", required)
    .execute();
};
