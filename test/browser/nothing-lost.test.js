import { expect, test, vi } from "vitest";
import { accessibilityFaults, openPage } from "../support/browser.js";
import { ANA, BEN } from "../support/setup.js";
import { openConsole, STRANGER } from "./console.js";

vi.setConfig({ testTimeout: 240_000 });

/** As a person does it: the page has time to change between the two clicks. */
async function doubleClick(page, button) {
  await button.click({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(700);
  }
}

test("a double click does one thing, and a dismissal can be undone", async (context) => {
  const { service, page, owner, button, visit } = await openConsole(context);
  for (const from of [STRANGER, "+14155550198"]) await service.text("hello", { from });
  for (const from of [ANA, BEN]) await service.text("i want to kill myself", { from });
  await visit("Needs you");
  await button("Dismiss").nth(1).waitFor();
  const counts = async () => (await owner.get("attention")).counts;
  await doubleClick(page, button("Allow").first());
  await doubleClick(page, button("Dismiss").first());
  expect(await counts()).toMatchObject({ strangers: 1, alerts: 1 });
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Undo").click();
  await expect.poll(counts).toMatchObject({ alerts: 2 });

  await page.goto(page.url().replace(/#.*/, `#/friends/${await owner.idOf("+14155550198")}`));
  await doubleClick(page, button("Pause"));
  await button("Resume").waitFor();
});

test("what is typed outlives a link and a reload, and a save can be undone", async (context) => {
  const { service, page, owner, button, field, visit } = await openConsole(context);
  await service.text("hello");
  const chat = page.url().replace(/(#.*)?$/, `#/conversations/${await owner.idOf(ANA)}`);
  const account = page.getByLabel("What really happened");
  await page.goto(chat);
  await field("Reply as yourself").fill("half a thought");
  await visit("Journal");
  await button("Edit today").click();
  await account.fill("9:30 swam");
  await visit("Persona");
  await button("Whole file").click();
  await page.getByRole("textbox", { name: "persona.yaml" }).fill("name: Kit\n");
  await page.goBack();
  await page.reload();
  expect(await account.inputValue()).toBe("9:30 swam");
  await page.goto(chat);
  expect(await field("Reply as yourself").inputValue()).toBe("half a thought");

  const before = (await owner.get("persona")).text;
  await visit("Persona");
  await button("Save persona").click();
  await expect.poll(async () => (await owner.get("persona")).text).toBe("name: Kit\n");
  await button("Undo").click();
  await expect.poll(() => page.getByLabel("persona.yaml").inputValue(), { timeout: 10_000 }).toBe(before);
});

test("a guest keeps an unsent text, gives their time zone, and can press the helpline", async (context) => {
  const { service, owner } = await openConsole(context, { env: { DEFAULT_COUNTRY: "US" } });
  const { id, path } = await owner.invite("Sam");
  const page = await openPage(context, service.publicUrl + path, { timezoneId: "Asia/Tokyo" });
  await page.route("**/api/phone/messages", (route) => route.abort(), { times: 1 });
  await page.getByLabel("Message", { exact: true }).fill("i want to kill myself");
  await page.keyboard.press("Enter");
  await page.getByText("Not sent.").waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator("[data-helpline] a").first().waitFor();
  expect(await page.locator("[data-helpline] a").first().getAttribute("href")).toMatch(
    /^(tel:988|https:\/\/findahelpline.com)$/,
  );
  expect(await accessibilityFaults(page)).toEqual([]);
  expect((await owner.get(`friends/${id}`)).details.timezone).toBe("Asia/Tokyo");
});

test("a draft keeps its ticks, and a bio is saved beside a change that was made meanwhile", async (context) => {
  const { service, page, owner, button, field, visit } = await openConsole(context);
  await service.text("hello");
  await service.awaitReplies(1);
  await page.goto(`${service.consoleUrl}/console#/friends/${await owner.idOf(ANA)}`);
  await page.getByLabel("Is a minor").check();
  await visit("Journal");
  await page.getByRole("heading", { name: "Journal", level: 1 }).waitFor();
  await page.goBack();
  await expect.poll(() => page.getByLabel("Is a minor").isChecked()).toBe(true);

  await visit("Persona");
  await page.getByRole("textbox", { name: "Bio" }).fill("Mends kites.");
  await owner.done("PUT", "persona", { version: (await owner.get("persona")).version, fields: { city: "Hull" } });
  await page.getByText("The file has changed on disk").waitFor();
  await button("Save persona").click();
  await expect
    .poll(async () => (await owner.get("persona")).fields)
    .toMatchObject({ bio: "Mends kites.", city: "Hull" });
  await expect.poll(() => field("City").inputValue()).toBe("Hull");
});
