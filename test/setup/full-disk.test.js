import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { withFullDiskNamed } from "../../cli/full-disk.js";
import { readSettings } from "../../src/settings/settings.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { scratchFolder } from "../support/command.js";
import { idlePort, setUp } from "../support/setup.js";

const disk = {
  fullAt: undefined,
  error: () => Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" }),
};

/** Makes the file system answer as a full disk does, under `disk.fullAt`. */
function fakeFullDisk(context) {
  const whenFull = {
    createWriteStream: () => new Writable({ write: (_, __, done) => done(disk.error()) }),
    appendFileSync() {
      throw disk.error();
    },
    statfsSync: () => ({ bavail: 0, bsize: 4096 }),
  };
  const real = { ...fs };
  for (const [name, otherwise] of Object.entries(whenFull))
    fs[name] = (path, ...rest) => (String(path).startsWith(disk.fullAt) ? otherwise() : real[name](path, ...rest));
  syncBuiltinESMExports();
  context.onTestFinished(() => {
    for (const name of Object.keys(whenFull)) fs[name] = real[name];
    syncBuiltinESMExports();
  });
}

test("a full disk is named with its path by backup, restore and any other command", async (context) => {
  const { env } = await setUp(context, { twilio: false, openai: false });
  const settings = readSettings({ ...env, PORT: await idlePort(context) });
  const [good, full] = [join(scratchFolder(context), "a.backup"), scratchFolder(context)];
  await writeBackup(settings, good);

  fakeFullDisk(context);
  disk.fullAt = full;
  await expect(writeBackup(settings, join(full, "b"))).rejects.toThrow(
    `The disk that holds ${join(full, "b")} is full`,
  );
  expect((await withFullDiskNamed(disk.error(), full)).message).toContain(`${full} is full`);
  disk.fullAt = settings.dataDir;
  await expect(restoreBackup(settings, good, { force: true })).rejects.toThrow(`${settings.personaDir} is full`);
});
