// The built command and the Telegram fake, as an owner uses them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EVE, JO, SAM, startApps } from "../apps/apps.js";
import { runCommand } from "../support/command.js";
import { OWNER } from "../support/planted.js";
import { ANA, BEN, setUp } from "../support/setup.js";
import { addChats, markersIn, telegramExport, YEAR } from "./support.js";

const tokenIn = ({ stdout }) => /\?start=([\w-]+)/.exec(stdout)[1];

test("an account in the export links by itself, and anybody else waits for the owner", async (context) => {
  const CLEO = { id: 14, first_name: "C", username: "cleo_m" };
  const app = await startApps(context, {
    env: { ALLOWED_TELEGRAM: "" },
    async before(setup) {
      await addChats(setup, { "Cleo Marsh": "kettle" });
      writeFileSync(join(setup.folder, "result.json"), telegramExport("Sam Kerr", SAM.id, "banjo"));
      await runCommand(["import", "result.json", "--me", OWNER], { env: setup.env, cwd: setup.folder });
    },
  });
  const hears = (who) => app.ask(who, "evening").then(() => markersIn(app.prompts()));
  const waiting = async () => (await app.api("GET", "attention")).links;
  const answer = ({ friend, chat }, linked) => app.api("PUT", `friends/${friend.id}/chats`, { key: chat.key, linked });
  const arrive = async (who, ...args) => app.write(who, `/start ${tokenIn(await app.run("invite", ...args))}`);
  await arrive(JO, "--me");

  // Sam's link is forwarded.
  await arrive(EVE, "Sam", "--chat", "sam kerr");
  expect(await hears(EVE)).toEqual([]);
  const [forwarded] = await waiting();
  expect(forwarded).toMatchObject({ joinedAs: '"Eve" (@eve99)', chat: { name: "Sam Kerr", isAnothersAccount: true } });
  await app.until(() => app.allTo(JO).some((text) => text.includes('"Eve" (@eve99) has come in as Sam')));
  await answer(forwarded, false);

  await arrive(SAM, "Sammy", "--chat", "Sam Kerr");
  expect([await hears(SAM), await hears(EVE), await waiting()]).toEqual([["banjo"], [], []]);

  // The choice can be added to a link that was made without one.
  const first = await app.run("invite", "Cleo");
  expect(first.stdout).toMatch(/These may be theirs:\n {2}1 {2}Cleo Marsh \(2 messages/);
  expect(tokenIn(await app.run("invite", "Cleo", "--chat", "1"))).toBe(tokenIn(first));
  app.write(CLEO, `/start ${tokenIn(first)}`);
  expect(await hears(CLEO)).toEqual([]);
  await answer((await waiting())[0], true);
  expect([await hears(CLEO), await waiting()]).toEqual([["kettle"], []]);
  expect(app.allTo(JO).filter((text) => text.includes("has come in"))).toHaveLength(2);
});

test("`invite` takes only a whole name, and links a number that the owner vouches for", async (context) => {
  const setup = await setUp(context, { env: { PUBLIC_URL: "https://bot.example.com" } });
  await addChats(
    setup,
    { [`Ana Reis (${ANA})`]: "banjo", "Ben Holt": "kettle", "Ben Ito": "turnip" },
    Date.now() - 3 * YEAR,
  );
  const invite = (...args) => runCommand(["invite", ...args], { env: setup.env, cwd: setup.folder });

  const vague = await invite("Ben", "--number", BEN, "--chat", "Ben");
  expect(vague).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/3 {2}Ben Ito.*2 {2}Ben Holt/s) });
  expect((await invite("Ben", "--number", BEN, "--chat", "ben holt")).stdout).toContain(
    'chat "Ben Holt" is linked to them',
  );
  for (const again of [[], ["--no-chat"]])
    expect((await invite("Ben", ...again)).stdout).toMatch(/"Ben Holt" is linked to them\.\n$/);
  expect((await invite("Kim", "--guest", "--chat", "Ben Holt")).stderr).toContain("That chat is linked to Ben");
  expect((await invite("Kim", "--guest", "--no-chat")).stdout).not.toMatch(/chose no chat|is linked/);

  const old = await invite("Nana", "--number", ANA);
  expect(old.stdout).toMatch(/These may be theirs:\n {2}1 {2}Ana Reis/);
  expect(old.stdout).not.toContain("is linked");
});
