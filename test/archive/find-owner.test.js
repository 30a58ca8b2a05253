import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { openVoice } from "../../src/voice/voice.js";
import { whatsApp } from "../setup/fresh.js";
import { folderOf } from "./read/reading.js";

/** Each sender says their initial, so that the stored side shows who was taken for the owner. */
const csv = (chats) =>
  `conversation,timestamp,sender,text\n${Object.entries(chats)
    .flatMap(([chat, senders], day) =>
      senders.map((who, at) => `${chat},${1710450300 + day * 1e5 + at},${who},from ${who[0]}\n`),
    )
    .join("")}`;
const exported = (owner, friend) => ({
  [`WhatsApp Chat with ${friend}.txt`]: whatsApp(owner, friend, [`from ${friend[0]}`, `>from ${owner[0]}`]),
});

async function ownerIn(context, files, name, options) {
  const folder = folderOf(context, files);
  const persona = join(folder, "persona");
  if (name) {
    mkdirSync(persona);
    writeFileSync(join(persona, "persona.yaml"), `name: ${name}`);
  }
  const report = await importArchives(
    persona,
    Object.keys(files).map((file) => join(folder, file)),
    options,
  );
  const voice = openVoice(persona);
  const mine = [...voice.seenBy({ exit: "owner" }).all()].filter(({ by }) => by === "me");
  voice.close();
  return { ...report, initials: [...new Set(mine.map(({ text }) => text.at(-1)))].join() };
}

test.for([
  ["in every chat of a file", { a: csv({ x: ["Ana", "Robin"], y: ["Robin", "Bo"], z: ["Cy"] }) }, undefined, "Robin"],
  ["in every file", { ...exported("Robin", "Ana"), ...exported("Robin", "Bo") }, undefined, "Robin"],
  [
    "in every chat, though a friend has the persona's name",
    { a: csv({ x: ["Sam", "Robin"], y: ["Robin", "Bo"] }) },
    "Sam",
    "Robin",
  ],
  [
    "in every file, though a friend has the persona's name",
    { a: whatsApp("Robin", "Sam", ["from S", ">from R"]), ...exported("Robin", "Bo") },
    "Sam",
    "Robin",
  ],
  ["in a chat and a group", { a: csv({ x: ["Ana", "Robin"], y: ["Robin", "Bo", "Cy"] }) }, undefined, "Robin"],
  ["called as the persona is", exported("ROBIN", "Ana"), "Robin", "ROBIN"],
  ["with the persona's first name", exported("Robin Vale", "Ana"), "Robin", "Robin Vale"],
  ["with the persona's whole name", { a: csv({ x: ["Robin Vale", "Robin"] }) }, "Robin Vale", "Robin Vale"],
  ["whom the chat is not called after", exported("Robin Vale", "Robin"), "Robin", "Robin Vale"],
])("the owner is the sender %s", async ([, files, name, owner], context) => {
  const { initials, files: read } = await ownerIn(context, files, name);
  expect(initials).toBe("R");
  expect(read[0].notices).toEqual([expect.stringContaining(`Took "${owner}" to be you`)]);
});

test.for([
  ["one chat and no persona", exported("Robin", "Ana"), undefined],
  ["a name that is nobody's", exported("Robin", "Ana"), "Rob"],
  ["two senders who fit", { a: csv({ x: ["Robin Vale", "Robin"] }) }, "Robin"],
  ["a namesake whom the chat is called after", exported("RV", "Robin"), "Robin"],
  ["a namesake beside a You", { a: csv({ x: ["You", "Robin"] }) }, "Robin"],
  [
    "a friend in a group where the owner is silent",
    { a: csv({ x: ["Ana", "Robin"], y: ["Ana", "Bo", "Cy"] }) },
    "Robin",
  ],
  ["the same two in every chat", { a: csv({ x: ["Ana", "Robin"], y: ["Ana", "Robin"] }) }, undefined],
])("with %s, it asks", async ([, files, name], context) => {
  await expect(ownerIn(context, files, name)).rejects.toThrow("Add --me NAME");
});

test("--me wins, and a persona is named after the owner who was found", async (context) => {
  const files = { a: csv({ x: ["Ana", "Robin"], y: ["Robin", "Bo"] }) };
  expect((await ownerIn(context, files, "Robin", { me: "Ana" })).initials).toBe("A");
  expect((await ownerIn(context, files)).createdAs).toBe("Robin");
});
