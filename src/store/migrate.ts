import { Migrator } from "kysely";
import { UserError } from "../errors.js";
import { conversations } from "./migrations/001-conversations.js";
import { life } from "./migrations/002-life.js";
import { skills } from "./migrations/003-skills.js";
import { research } from "./migrations/004-research.js";
import { catchUp } from "./migrations/005-catch-up.js";
import { safeguards } from "./migrations/006-safeguards.js";
import { ownerConsole } from "./migrations/007-console.js";
import { turns } from "./migrations/008-turns.js";
import { safeDefaults } from "./migrations/009-safe-defaults.js";
import { knowing } from "./migrations/010-knowing.js";
import { apps } from "./migrations/011-apps.js";
import { play } from "./migrations/012-play.js";
import { numbers } from "./migrations/013-numbers.js";
import { mended } from "./migrations/014-mended.js";
import { stages } from "./migrations/015-stages.js";
import { typedData } from "./migrations/016-typed-data.js";
import { care } from "./migrations/017-care.js";
import { alarms } from "./migrations/018-alarms.js";
import { confidences } from "./migrations/019-confidences.js";
import { chatLinks } from "./migrations/020-chat-links.js";
import { chatNotes } from "./migrations/021-chat-notes.js";
import { pace } from "./migrations/022-pace.js";
import { cameraRoll } from "./migrations/023-camera-roll.js";
import { frames } from "./migrations/024-frames.js";
import { fromThePhone } from "./migrations/025-from-the-phone.js";
import { nothingLost } from "./migrations/026-nothing-lost.js";
import { quotes } from "./migrations/027-quotes.js";
import { plainNames } from "./migrations/028-plain-names.js";
import type { Migration } from "./migrations/columns.js";
import type { Db, Engine } from "./tables.js";

/** Once released, a migration never changes: add the next one. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-conversations": conversations,
  "002-life": life,
  "003-skills": skills,
  "004-research": research,
  "005-catch-up": catchUp,
  "006-safeguards": safeguards,
  "007-console": ownerConsole,
  "008-turns": turns,
  "009-safe-defaults": safeDefaults,
  "010-knowing": knowing,
  "011-apps": apps,
  "012-play": play,
  "013-numbers": numbers,
  "014-mended": mended,
  "015-stages": stages,
  "016-typed-data": typedData,
  "017-care": care,
  "018-alarms": alarms,
  "019-confidences": confidences,
  "020-chat-links": chatLinks,
  "021-chat-notes": chatNotes,
  "022-pace": pace,
  "023-camera-roll": cameraRoll,
  "024-frames": frames,
  "025-from-the-phone": fromThePhone,
  "026-nothing-lost": nothingLost,
  "027-quotes": quotes,
  "028-plain-names": plainNames,
};

/** Brings the database up to date in one transaction. Any number of processes may try at once. */
export async function migrate(db: Db, engine: Engine): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, up]) => [name, { up: (tx: Parameters<Migration>[0]) => up(tx, engine) }]),
  );
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  if (error instanceof Error && error.message.startsWith("corrupted migrations")) {
    throw new UserError("The database was written by a newer Understudy. Upgrade this one.");
  }
  if (error) throw error;
}
