import { expect, test } from "vitest";
import { guestAt } from "../console/console.js";
import { addChats } from "../linking/support.js";
import { accessibilityFaults, sidewaysOverflow } from "../support/browser.js";
import { ANA, BEN } from "../support/setup.js";
import { openConsole } from "./console.js";

const NAMES = ["Cleo Marsh", "Dev <b>Rao</b>", "Eli", "Fay Wu", "Gus", "Hal", `Ana Reis (${ANA})`];

test("a chat is chosen while inviting, confirmed with one tap, and moved from a friend's page", async (context) => {
  const chats = Object.fromEntries(NAMES.map((name) => [name, "banjo"]));
  const { service, page, owner, region, button, field, visit, confirm } = await openConsole(context, {
    before: (setup) => addChats(setup, chats, Date.now() - 3e9),
  });
  async function looksRight(name) {
    for (const width of [390, 1200]) {
      await page.setViewportSize({ width, height: 1100 });
      expect(await sidewaysOverflow(page), name).toEqual([]);
    }
    expect(await accessibilityFaults(page), name).toEqual([]);
  }

  await visit("Friends");
  const form = region("Invite by guest link");
  await field("Name", form).fill("Cleo");
  await expect.poll(() => form.locator("label.tick").first().textContent()).toContain("Cleo Marsh");
  expect(await form.getByRole("radio", { name: "Decide later" }).isChecked()).toBe(true);
  await form.getByRole("radio", { name: /Cleo Marsh/ }).check();
  await looksRight("inviting");
  await field("Search your chats", form).fill("rao");
  await expect.poll(() => form.getByRole("radio").count()).toBe(4);
  await button("Make a guest link").click();
  await region("Your chat with them").getByText("It waits for you to confirm").waitFor();

  const cleo = await owner.idOf("Cleo");
  await guestAt("", (await owner.get(`friends/${cleo}`)).guestLink.url).send("hey its cleo");
  const { id: ben } = await owner.done("POST", "friends", { name: "Gus", number: BEN });
  await visit("Needs you");
  const asked = region("Chats to link").getByRole("listitem");
  await asked.getByText("hey its cleo").waitFor();
  await looksRight("asked");
  await button("Link", asked.first()).click();
  await expect.poll(() => asked.count()).toBe(1);
  expect((await owner.get(`friends/${cleo}/chats`)).linked).toMatchObject([{ name: "Cleo Marsh" }]);
  await button("Not theirs").click();
  await page.getByText("All is well").waitFor();

  await page.goto(new URL(`/console#/friends/${ben}`, service.consoleUrl).href);
  await field("Search your chats").scrollIntoViewIfNeeded();
  await looksRight("page");
  await field("Search your chats").fill("cle");
  await button("Move here").click();
  await confirm("Move here");
  await region("Your chat with them").getByText("Linked by you").waitFor();
  expect((await owner.get(`friends/${cleo}/chats`)).linked).toEqual([]);
});
