// What a friend finds on opening their invitation: the disclosure, a hello, and a menu of commands.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { LANGUAGES } from "../../classifier/language.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { whatsApp } from "../setup/fresh.js";
import { gate } from "../support/setup.js";
import { EVE, JO, SAM, startApps } from "./apps.js";

const KIM = { id: 14, first_name: "Kim" };
const isHello = (body) => JSON.stringify(body.messages).includes("opened your invitation");

async function invite(app, who) {
  const { url } = await app.api("POST", "invitations", { name: who.first_name });
  app.write(who, `/start ${new URL(url).searchParams.get("start")}`);
}

test("the hello gives way to a friend's own first text and to a STOP, and outlasts a failing model", async (context) => {
  const app = await startApps(context, { env: { ALLOWED_TELEGRAM: "" } });
  const held = gate();
  app.openai.on.chat = (body) => (isHello(body) ? held.opened.then(() => "oh hello") : "a reply");
  for (const who of [SAM, JO, EVE]) await invite(app, who);
  await app.until(() => app.calls("chat").filter(isHello).length === 3);
  await app.ask(JO, "are you there");
  await app.ask(EVE, "STOP");
  held.open();
  expect(await app.replies(SAM, 1)).toEqual(["oh hello"]);
  expect(app.allTo(SAM)[0]).toContain("AI stand-in");

  app.openai.on.chat = () => ({ status: 500 });
  await invite(app, KIM);
  expect(await app.replies(KIM, 1)).toEqual(["hey!"]);
  expect([app.repliesTo(JO), app.repliesTo(EVE).length, app.repliesTo(SAM).length]).toEqual([["a reply"], 1, 1]);
});

test("with no model, the hello is one that the owner has typed", async (context) => {
  const app = await startApps(context, {
    openai: false,
    before({ folder, personaDir }) {
      writeFileSync(join(folder, "chat.txt"), whatsApp("Robin", "Ana", ["how are you", ">good thanks", "hi", ">hiya"]));
      return importArchives(personaDir, [join(folder, "chat.txt")]);
    },
  });
  await invite(app, SAM);
  expect(await app.replies(SAM, 1)).toEqual(["hiya"]);
});

test("the menu has the commands that work there, and the owner's is on their paired phone alone", async (context) => {
  const app = await startApps(context, { env: { SKILLS_OFF: "dig" } });
  const namesIn = (chat) => app.telegram.menuIn(chat).map(({ command }) => command);
  await app.until(() => app.telegram.menuIn({ id: -5, language_code: "it" })[0]?.description.startsWith("Cosa"));
  expect(namesIn(SAM).join(" ")).toBe(
    "help human remind reminders pic quiz photos checkins name timezone memory lookup source stop",
  );
  expect(namesIn({ id: -5 })).toEqual(["help", "human", "pic", "lookup", "source"]);
  expect(app.telegram.menuIn(SAM)[1].description).toBe("Reach the real Robin");
  expect(app.telegram.menuIn({ ...SAM, language_code: "de" })[1].description).toBe("Robin persönlich erreichen");

  async function pair(who) {
    app.write(who, `/start ${new URL((await app.api("POST", "setup/pairing")).url).searchParams.get("start")}`);
    await app.until(() => namesIn(who).includes("pause"));
  }
  await pair(JO);
  await pair(EVE);
  await app.until(() => namesIn(JO).includes("human"));
  for (const name of namesIn(EVE)) expect(await app.ask(EVE, `/${name}`), name).not.toMatch(/^re |didn.t|don.t know/i);
});

test("every language words the same menu", () => {
  const { owner: _, ...menus } = parse(readFileSync(new URL("../../prompts/menus.yaml", import.meta.url), "utf8"));
  expect(Object.keys(menus).sort()).toEqual([...LANGUAGES].sort());
  for (const lines of Object.values(menus)) expect(Object.keys(lines)).toEqual(Object.keys(menus.en));
});
