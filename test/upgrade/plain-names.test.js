import { expect, test } from "vitest";
import { plainNames } from "../../src/store/migrations/028-plain-names.js";
import { openDatabase } from "../../src/store/store.js";
import { scratchFolder } from "../support/command.js";
import { postgresFor } from "../support/setup.js";
import { STORES } from "../support/world.js";

test.for(STORES)(
  "on %s, stored names lose their direction controls, and the erased their usernames",
  async (store, context) => {
    const databaseUrl = store === "postgres" ? await (await postgresFor(context)).newDatabase() : undefined;
    const { db, engine } = await openDatabase({ dataDir: scratchFolder(context), databaseUrl });
    context.onTestFinished(() => db.destroy());
    await db
      .insertInto("friends")
      .values([
        { handle: "telegram:1", username: "gone", profileName: null, lastTextAt: 5, forgottenAt: 6 },
        { handle: "telegram:2", username: "back", profileName: "س\u202Eارة\u2067", lastTextAt: 7, forgottenAt: 6 },
      ])
      .execute();
    await plainNames(db, engine);
    expect(await db.selectFrom("friends").select(["username", "profileName"]).orderBy("id").execute()).toEqual([
      { username: null, profileName: null },
      { username: "back", profileName: "سارة" },
    ]);
  },
);
