import { openDatabase } from "../../src/store/store.js";

/** Every row of every table, and all of that as text. */
export async function dump(world) {
  const { db } = await openDatabase(world.service.settings);
  const tables = {};
  for (const { name } of await db.introspection.getTables())
    tables[name] = await db.selectFrom(name).selectAll().execute();
  await db.destroy();
  return { tables, text: JSON.stringify(tables, (key, value) => (key === "jpeg" ? undefined : value)) };
}
