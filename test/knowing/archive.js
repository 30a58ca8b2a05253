// An owner who writes very differently to their mother and to their best friend.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importArchives } from "../../src/voice/archive/import.js";
import { ANA, BEN } from "../support/setup.js";

export const [MUM, BEST_FRIEND] = [ANA, BEN];
const THINGS = [
  "garden",
  "match",
  "bakery",
  "queue",
  "ferry",
  "weather",
  "crossword",
  "train",
  "soup",
  "parcel",
  "concert",
  "kettle",
];
const thing = (at) => THINGS[at % THINGS.length];

export const JOKE = "the swan has a personal vendetta against my sandwich and frankly i respect it";
export const OWN_WORDS = "i work at the bike shop by the harbour";

/** Each chat is a list of sessions. */
const CHATS = {
  [MUM]: Array.from({ length: 40 }, (_, at) => [
    [`How is the ${thing(at)}?`, `The ${thing(at)} is lovely, thank you.`],
  ]),
  [BEST_FRIEND]: [
    [["we are so lost in prague", "we took the wrong tram twice"]],
    [["what do you even do all day", OWN_WORDS]],
    [
      ["hows the park", JOKE],
      ["HAHAHA", "glad my suffering amuses you"],
    ],
    [
      ["hows the bus", "the bus smells of soup"],
      ["lol", "it does though"],
    ],
    ...Array.from({ length: 60 }, (_, at) => [[`seen the ${thing(at)}`, `fucking mental ${thing(at)} mate 💀`]]),
    [["cheers", "no worries mate"]],
  ],
  "Cleo Marsh": [[["that lighthouse walk was unreal", "my legs have not recovered"]]],
};

export async function importChats({ folder, personaDir }) {
  const at = (day, minute) => new Date(Date.UTC(2024, 2, 1 + day, 12, minute)).toISOString();
  const rows = Object.entries(CHATS).flatMap(([who, sessions]) =>
    sessions.flatMap((exchanges, day) =>
      exchanges.flatMap(([friend, me], turn) => [
        `${who},${at(day, 2 * turn)},${who},"${friend}"`,
        `${who},${at(day, 2 * turn + 1)},me,"${me}"`,
      ]),
    ),
  );
  writeFileSync(join(folder, "chats.csv"), ["conversation,timestamp,sender,text", ...rows].join("\n"));
  await importArchives(personaDir, [join(folder, "chats.csv")], { me: "me" });
}
