import { type Migration, required, zero } from "./columns.js";

export const catchUp: Migration = async (db) => {
  await db.schema
    .createTable("marks")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "bigint", required)
    .execute();

  await db.schema.alterTable("friends").addColumn("keywordAt", "bigint", zero).execute();
  await db.schema.alterTable("friends").addColumn("keywordId", "text").execute();
};
