import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { withStore } from "../../src/setup/resources.js";
import { scratchFolder } from "../support/command.js";
import { idlePort, postgresFor } from "../support/setup.js";
import { STORES } from "../support/world.js";

test.for(STORES)("on %s, a restore keeps invitations, unless they have ended since", async (engine, context) => {
  const PORT = await idlePort(context);
  const DATABASE_URL = engine === "postgres" ? await (await postgresFor(context)).newDatabase() : undefined;
  const settings = readSettings({ DATA_DIR: scratchFolder(context), DATABASE_URL, PORT });
  const file = join(scratchFolder(context), "one.backup");
  const now = Date.now();
  const add = ({ invitations }, token, name = token) =>
    invitations.add({ token, name, url: `https://example.org/${token}`, expiresAt: now + 86_400_000, chat: null });
  const open = (where) =>
    withStore(where, async ({ invitations }) => (await invitations.open(now)).map(({ token }) => token).sort());

  await withStore(settings, async (store) => {
    const revoked = await add(store, "revoked");
    for (const token of ["kept", "used"]) await add(store, token);
    await add(store, "old-phone", null);
    await writeBackup(settings, file);
    await store.invitations.remove(revoked.id);
    expect([await store.invitations.use("used", now), await store.invitations.use("used", now)]).toEqual([true, false]);
    await add(store, "later");
    await add(store, "new-phone", null);
  });
  for (let count = 0; count < 2; count++) {
    await restoreBackup(settings, file, { force: true });
    expect(await open(settings)).toEqual(["kept", "later", "new-phone"]);
  }

  const elsewhere = readSettings({ DATA_DIR: scratchFolder(context), PORT });
  await restoreBackup(elsewhere, file);
  expect(await open(elsewhere)).toEqual(["kept", "old-phone", "revoked", "used"]);
});
