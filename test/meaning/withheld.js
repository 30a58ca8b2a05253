// How many of the held-out private conversations are kept from a hosted model. Shared with bench/memory.js.
import { writeFileSync } from "node:fs";
import { importArchives } from "../../dist/src/voice/archive/import.js";
import { isGeneric } from "../../dist/src/voice/small-talk.js";
import { openVoice } from "../../dist/src/voice/voice.js";
import { csvOf, OWNER } from "../support/planted.js";
import { heldOut } from "./measure.js";

/** At each mark, and in half where that leaves more than six words. */
function bubblesOf(text) {
  const clauses = text.split(/(?<=[,.?!，。、])\s*(?=\D)/).map((clause) => clause.trim().split(" "));
  const halves = (words) => [words.slice(0, words.length >> 1), words.slice(words.length >> 1)];
  return clauses.flatMap((words) => (words.length > 6 ? halves(words) : [words])).map((words) => words.join(" "));
}

/**
 * Each is imported as a chat of its own, between two ordinary conversations with no pause. It is withheld only if the
 * friend's view has none of its lines, bar small talk such as "oh no". Even the question that opens it counts.
 */
export async function withheldShares(folder, encoder, { inBubbles }) {
  const all = heldOut("private");
  const linesOf = ({ text }) =>
    text
      .split(/ => | \|\| /)
      .flatMap((turn, at) =>
        (inBubbles ? bubblesOf(turn) : [turn]).filter(Boolean).map((one) => (at % 2 ? `>${one}` : one)),
      );
  const chats = all.flatMap((one, at) => {
    const ordinary = all.filter(({ label, language }) => label === "other" && language === one.language);
    const [before, after] = [at, at + 1].map((place) => linesOf(ordinary[place % ordinary.length]));
    return one.label === "other" ? [] : { ...one, name: `Friend ${at}`, before, lines: linesOf(one), after };
  });
  const csv = csvOf(chats.map(({ name, before, lines, after }) => [name, [...before, ...lines, ...after]]));
  writeFileSync(`${folder}.csv`, csv);
  await importArchives(folder, [`${folder}.csv`], { me: OWNER, encoder });

  const voice = openVoice(folder, true);
  const shares = { English: [0, 0], "other languages": [0, 0] };
  for (const { name, language, before, after } of chats) {
    const chat = voice.manifest.chats.findIndex((one) => one.name === name);
    if (chat < 0) throw new Error(`${name} was not imported`);
    const around = [...before, ...after].map((line) => line.replace(/^>/, ""));
    const shown = [...voice.seenBy({ exit: "friend", chats: [chat] }).all()].map(({ text }) => text);
    const share = shares[language === "en" ? "English" : "other languages"];
    share[0] += Number(shown.every((text) => around.includes(text) || isGeneric([text])));
    share[1]++;
  }
  voice.close();
  return shares;
}
