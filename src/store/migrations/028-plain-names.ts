import { sql } from "kysely";
import type { Migration } from "./columns.js";

export const plainNames: Migration = async (db) => {
  // Erasure used to leave it.
  await sql`update friends set username = null where "forgottenAt" > 0 and "forgottenAt" >= "lastTextAt"`.execute(db);

  // Embeddings, overrides and isolates, which turn the text after them around.
  const controls = [..."\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069"];
  const names = {
    friends: ["name", "nickname", "profileName"],
    inbox: ["speakerName"],
    alerts: ["member"],
    invitations: ["name"],
  };
  for (const [table, columns] of Object.entries(names))
    for (const column of columns.map((name) => sql.ref(name))) {
      const plain = controls.reduce((text, control) => sql`replace(${text}, ${sql.lit(control)}, '')`, column);
      await sql`update ${sql.table(table)} set ${column} = ${plain} where ${column} != ${plain}`.execute(db);
    }
};
