// Archives of one exchange a day, for the tests of what is drafted from them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importArchives } from "../../src/voice/archive/import.js";

/** Makes the fake utility model a private, free one. */
export const OWN_MODEL = { UTILITY_PRIVATE: "yes", UTILITY_PRICE_IN: "0", UTILITY_PRICE_OUT: "0" };

/** For a test with anything on the real clock, since a number links by itself only for two years. */
export const LAST_YEAR = new Date().getUTCFullYear() - 1;

/** Each chat is a list of what the friend said and what the owner answered. The last is on 1 June. */
export async function importDays({ folder, personaDir }, chats, year = 2026) {
  const rows = Object.entries(chats).flatMap(([who, exchanges]) =>
    exchanges.flatMap(([friend, me], index) => {
      // A long chat has several a day, so that it does not begin before there were texts.
      const hoursAgo = (exchanges.length - 1 - index) * (exchanges.length > 1000 ? 4 : 24);
      const at = (minute) => new Date(Date.UTC(year, 5, 1, 12 - hoursAgo, minute)).toISOString();
      return [`${who},${at(0)},${who},"${friend}"`, `${who},${at(1)},me,"${me}"`];
    }),
  );
  writeFileSync(join(folder, "days.csv"), ["conversation,timestamp,sender,text", ...rows].join("\n"));
  await importArchives(personaDir, [join(folder, "days.csv")], { me: "me" });
}
