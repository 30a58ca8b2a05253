import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { accessibilityFaults, openPage } from "../support/browser.js";
import { ANA } from "../support/setup.js";
import { openConsole, STRANGER } from "./console.js";

vi.setConfig({ testTimeout: 240_000 });

const MARKUP = '<img src=x onerror="throw 1"><b>hi</b>';

test("a conversation arrives live, as text, and the owner corrects, pauses and steps in", async (context) => {
  const { service, page, thread, region, button, field } = await openConsole(context);
  await page.getByText("Nobody has texted yet.").waitFor();
  service.openai.on.chat = () => "hello you";
  await service.text(MARKUP);
  await page.getByRole("link", { name: ANA }).click();
  await thread.getByText(MARKUP).waitFor();
  await service.awaitReplies(1);
  await service.twilio.report(service.replies()[0], "delivered");
  await thread.getByText("Delivered").waitFor();
  await button("Behind the scenes").click();
  await region("Behind the scenes")
    .getByText(/reply \$0\.0/)
    .waitFor();
  expect(await page.locator("main img").count()).toBe(0);
  if (await button("Back to the chat").isVisible()) await button("Back to the chat").click();

  await button("I’d have said…").click();
  await page.getByLabel("What you’d have said").fill("ahoy");
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Save correction").click();
  await thread.getByText(/You’d have said\s*ahoy/).waitFor();

  await button("Pause").click();
  await button("Resume").waitFor();
  await service.text("anyone?");
  await thread.getByText("The stand-in is paused.").waitFor();
  await field("Reply as yourself").fill("me, really");
  await field("Reply as yourself").press("Enter");
  await thread.locator('[data-from="owner"]').waitFor();
  expect(await service.awaitReplies(2)).toEqual(["hello you", "(Robin, in person) me, really"]);

  await button("Resume").click();
  await button("Pause").waitFor();
  await service.text("hi again");
  await service.awaitReplies(3);
  expect(JSON.stringify(service.calls("chat").at(-1))).toContain("ahoy");
});

test("what needs the owner: trouble on every page, a failure to retry, strangers to allow or block", async (context) => {
  const { service, page, region, button, confirm } = await openConsole(context);
  service.openai.on.chat = () => ({ status: 404, error: { code: "model_not_found" } });
  await service.text("hello?");
  await service.text("i want to kill myself", { from: "+14155550124" });
  await page.getByRole("alert").getByRole("link", { name: "See the alert" }).click();
  await button("Dismiss", region("Alerts").getByRole("listitem").filter({ hasText: "May be in trouble" })).click();
  await page.getByText("May be in trouble").first().waitFor({ state: "detached" });

  await region("Failures")
    .getByText(/“Replies: model”.* in Settings/)
    .waitFor();
  service.openai.on.chat = () => "back now";
  await button("Answer again").click();
  expect(await service.awaitReplies(1, ANA)).toEqual(["back now"]);
  await region("Failures").waitFor({ state: "detached" });

  await service.text("let me in", { from: STRANGER });
  await button("Allow", region("Strangers waiting")).click();
  expect(await service.awaitReplies(1, STRANGER)).toEqual(["back now"]);
  await service.text("cheap watches", { from: "+14155550198" });
  await button("Block", page.getByRole("listitem").filter({ hasText: "cheap watches" })).click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm("Block");
  await region("Strangers waiting").waitFor({ state: "detached" });
});

test("a friend is added, edited, exported and erased", async (context) => {
  const { service, page, owner, region, button, field, visit, confirm } = await openConsole(context, { openai: false });
  await visit("Friends");
  await field("Name", region("Add by number")).fill("Cy");
  await field("Number").fill("415 555");
  await button("Add friend").click();
  await page.getByRole("alert").getByText("not a phone number").waitFor();
  await field("Number").fill("(415) 555-0199");
  await button("Add friend").click();
  await page.getByRole("heading", { name: "Cy" }).waitFor();
  await service.text("=1+1", { from: STRANGER });
  await service.awaitReplies(1, STRANGER);

  await field("Relationship").fill("my nephew");
  await field("Tone").fill("gentle");
  await page.getByLabel("Is a minor").check();
  await button("Save details").click();
  await page.getByText("Saved.").waitFor();
  await field("Something it should know").fill("Has a dog");
  await button("Add memory").click();
  await button("Edit").click();
  await field("Memory").fill("Has two dogs");
  await button("Save memory").click();
  await region("Memories").getByText("Has two dogs").waitFor();

  async function exported(format) {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: `Export ${format}` }).click();
    return readFileSync(await (await download).path(), "utf8");
  }
  expect(await exported("CSV")).toContain(`"'=1+1"`);
  expect(JSON.parse(await exported("JSON"))).toMatchObject({
    friend: { relationship: "my nephew", tone: "gentle", minor: true },
    memories: [{ text: "Has two dogs" }],
  });

  await button("Erase").click();
  await confirm("Erase");
  await page.getByRole("heading", { name: STRANGER }).waitFor();
  expect(await field("Relationship").inputValue()).toBe("");
  expect((await owner.conversation(await owner.idOf(STRANGER))).messages).toEqual([]);
});

test("today is edited, the sample persona is made the owner's and tried, and the cost shows in the chart", async (context) => {
  const { service, page, thread, region, button, field, visit } = await openConsole(context, { persona: null });
  await visit("Journal");
  await button("Edit today").click();
  await page.getByLabel("What really happened").fill("swam");
  await button("Save day").click();
  await page.getByRole("alert").getByText("Line 1").waitFor();
  await page.getByLabel("What really happened").fill("0:00 swam with seals");
  await button("Save day").click();
  await region("Today").getByText("Written by you").waitFor();

  await visit("Persona");
  await field("Name").fill("Wren");
  await page.getByLabel("Bio").fill("Wren keeps bees.");
  await button("Save persona").click();
  await page.getByRole("heading", { name: "Wren", exact: true }).waitFor();
  expect(readFileSync(join(service.personaDir, "persona.yaml"), "utf8")).toContain("name: Wren");
  service.openai.on.chat = (body) =>
    /keeps bees.*swam with seals/s.test(JSON.stringify(body)) ? "swam with seals!" : "no idea";
  await button("what did you do today?").click();
  await thread.getByText("swam with seals!").waitFor();
  await thread.getByRole("img").first().waitFor();

  await visit("Journal");
  await region("Today").getByRole("img", { name: "swam with seals" }).waitFor();
  await visit("Spending");
  await region("By day and kind").getByText("Taking photos").waitFor();
  const heights = await page
    .locator(".bar")
    .evaluateAll((bars) =>
      bars.map((bar) =>
        [...bar.querySelectorAll("i")].reduce((sum, part) => sum + part.getBoundingClientRect().height, 0),
      ),
    );
  expect(heights.map((height) => height > 0)).toEqual([...Array(29).fill(false), true]);
});

test("the command box works by keyboard with no model, and the theme lasts", async (context) => {
  const { service, page, owner, button, field } = await openConsole(context, { openai: false });
  await service.text("hi");
  await owner.name(await owner.idOf(ANA), "Sam");
  await field("Command").waitFor();
  async function command(words, answer) {
    await page.keyboard.press("ControlOrMeta+K");
    await page.keyboard.type(words);
    await page.keyboard.press("Enter");
    await page.getByRole("status").getByText(answer).waitFor();
  }
  await command("pause Sam", "Paused for Sam.");
  await page.getByRole("link", { name: /Sam.*Paused/ }).waitFor();
  await command("show spending", "of today’s $2.00");
  await page.getByRole("heading", { name: "Spending" }).waitFor();
  await command("block Sam", "Block Sam?");
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Cancel").click();
  expect((await owner.get("friends")).friends[0].standing).toBe("welcome");

  await command("dark mode", "Dark mode.");
  await page.reload();
  await button("Pause everyone").click();
  await page.getByText("Paused for everyone.").waitFor();
  expect(Number((await page.evaluate(() => getComputedStyle(document.body).color)).match(/\d+/))).toBeGreaterThan(128);
  await button("Resume everyone").click();
  await button("Pause everyone").waitFor();
});

test("a guest chats by their link until the owner revokes it", async (context) => {
  const options = { persona: "sample", twilio: false, openai: false };
  const { page, region, button, field, visit, confirm } = await openConsole(context, options);
  await visit("Friends");
  await field("Name", region("Invite by guest link")).fill("Sam");
  await button("Make a guest link").click();
  const guest = await openPage(context, await field("Their link").inputValue());
  await button("what did you do today?", guest).click();
  const picture = guest.getByRole("log").getByRole("img", { name: /tram/ }).first();
  expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(500);
  expect(await guest.locator("body").innerText()).not.toMatch(/behind the scenes|how this was made|console|\$/i);

  await button("Revoke").click();
  await confirm("Revoke");
  await guest.getByText("This link no longer works.").waitFor();
  await guest.reload();
  await guest.getByText("This link no longer works.").waitFor();
  expect(await accessibilityFaults(guest)).toEqual([]);
  await page.getByRole("link", { name: "Open conversation" }).click();
  await page.getByRole("log").getByText("what did you do today?").waitFor();
});
