// What happens in every fixture. All of it is invented. Released fixtures depend on these values: add, but never change.
import Database from "better-sqlite3";

export const PROFILE = {
  name: "Robin",
  city: "Lisbon",
  timezone: "Europe/Lisbon",
  bio: "Robin repairs bicycles.",
  routine: "At the workshop until six.",
  photo_look: "Warm and grainy.",
  photo_faces: true,
  real_photos: false,
  examples: [{ friend: "coffee?", me: ["always", "the usual place"] }],
  shrugs: ["no idea tbh"],
};

export const SAID = {
  byAna: "look '\"; \\ 😀 語\nmy dog Biscuit",
  memory: "They have a dog called Biscuit.",
  reminder: "water the ferns",
  correction: "what a good dog",
  inTheArchive: "karaoke was great",
  inTheReport: "Halley returns",
};

/** Every row of a SQLite file, by table, read with none of the program's code. */
export function rowsIn(path) {
  const file = new Database(path, { fileMustExist: true });
  const names = file.prepare("select name from pragma_table_list where type = 'table'").pluck().all();
  const ours = names.filter((name) => !/^(sqlite|kysely)_/.test(name));
  const tables = Object.fromEntries(ours.map((name) => [name, file.prepare(`select * from "${name}"`).all()]));
  file.close();
  return tables;
}
