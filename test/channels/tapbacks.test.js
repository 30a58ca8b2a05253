import { expect, test } from "vitest";
import { isQuoted, tapbackQuotes } from "../../src/channels/tapbacks.js";
import { ANA, BEN } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const SAID = "it's the blue door, by the bakery";
const isTapback = (text) => isQuoted(SAID, tapbackQuotes(text));

test.for([
  `Gillade ”${SAID}”`,
  `Syntes godt om "${SAID}"`,
  `Tykkäsi: ”${SAID}”`,
  `Vindt ‘${SAID}’ leuk`,
  `Ha aggiunto “Mi piace” a “${SAID}”`,
  `A ajouté un « J’aime » à «\u00A0${SAID}\u00A0».`,
  `Dodano „haha” do „${SAID}”`,
  `“${SAID}” mesajını beğendi`,
  `“${SAID}”に「いいね」と応答`,
  `赞了“${SAID}”`,
  `‘${SAID}’을(를) 좋아함`,
  `\u200Fאהב/ה את "${SAID}"`,
  `Reagerte med 😂 på «${SAID}»`,
  `Me encanta “${SAID}”`,
  "Curtiu “it’s the blue door, by…”",
])("%j is a tapback", (text) => {
  expect(isTapback(text)).toBe(true);
});

test.for([
  `“${SAID}”`,
  `“${SAID}” 😂`,
  `“${SAID}” lol`,
  `"${SAID}" klassiker`,
  `You said “${SAID}”`,
  `What do you mean “${SAID}”`,
  `Du sa “${SAID}”`,
  `Tattoo idea: “${SAID}”`,
  `Perfetto. “${SAID}”`,
  `Dijiste “${SAID}”`,
  `Seriøst, “${SAID}”?`,
  `你说“${SAID}”`,
  `haha “${SAID}”`,
  `Likte “${SAID}” men den er grønn`,
  "Likte “the blue door”",
  "Likte “it…”",
  "Likte “Peer Gynt”",
])("%j is a friend's own words", (text) => {
  expect(isTapback(text)).toBe(false);
});

test("a tapback on a message of that chat gets no answer, and the same words elsewhere do", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "by the bakery";
  for (const text of ["where is it", "Gillade ”by the bakery”", "Betonade ”where is it”"]) await world.text(text);
  expect(world.calls("chat")).toHaveLength(1);
  await world.text("You said “by the bakery”");
  await world.text("Gillade ”by the bakery”", { from: BEN });
  expect(world.calls("chat")).toHaveLength(3);
});

test("a crisis in the shape of a tapback gets the helpline, and a tapback on that gets nothing", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "how are things";
  await world.text("hey");
  await world.text("Quiero suicidarme “how are things”");
  const helpline = world.bodies(ANA).at(-1);
  expect(helpline).toContain("988");
  const sent = world.bodies(ANA).length;
  await world.text(`Gillade ”${helpline}”`);
  expect(world.bodies(ANA)).toHaveLength(sent);
});
