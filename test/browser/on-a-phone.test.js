import { expect, test, vi } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { accessibilityFaults, openPage, smallTargets } from "../support/browser.js";
import { endQuietly } from "../support/next-turn.js";
import { fillConsole, openConsole } from "./console.js";
import { openPhone, pngFile } from "./phone.js";

vi.setConfig({ testTimeout: 240_000 });

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true };
const SETTING_NAME = /\b[A-Z]+_[A-Z_]+\b|Log₂/;

test("tabs have labels, friends come before the forms, and a finger can hit every button", async (context) => {
  const { service, page, visit, region, button } = await openConsole(context, {
    persona: "sample",
    openai: false,
    page: PHONE,
  });
  const { ana, guestPath } = await fillConsole(service);
  const tabs = page.getByRole("navigation", { name: "Console" });
  expect(await tabs.innerText()).toMatch(/Conversations\s+Needs you.*More/s);
  await button("More").click();
  expect(await tabs.innerText()).toMatch(/Spending.*Phone.*spent today/s);
  expect([await smallTargets(page), await accessibilityFaults(page)]).toEqual([[], []]);
  await visit("Spending");
  await tabs.getByTitle("Spending").waitFor({ state: "hidden" });

  for (const [route, words] of Object.entries({
    spending: "Writing replies",
    digest: "Awaiting your answer",
    conversations: "Ben Okafor",
    [`conversations/${ana}`]: "You’d have said",
    attention: "Strangers waiting",
    [`friends/${ana}`]: "Starts at the aquarium",
    journal: "flea market",
    photos: "Only the time is noted.",
    persona: "Say hi to",
    friends: "link works",
  })) {
    await page.evaluate((hash) => location.assign(hash), `#/${route}`);
    await page.getByText(words).first().waitFor({ state: "attached" });
    expect.soft(await smallTargets(page), route).toEqual([]);
    expect.soft(await page.locator("body").textContent(), route).not.toMatch(SETTING_NAME);
  }
  const [list, form] = [page.getByRole("list", { name: "Friends" }), region("Invite by guest link")];
  expect((await list.boundingBox()).y).toBeLessThan((await form.boundingBox()).y);

  const guest = await openPage(context, service.publicUrl + guestPath, PHONE);
  await guest.getByText("yellow tram").first().waitFor();
  expect(await smallTargets(guest)).toEqual([]);
});

test("an outage shows in the chat in the owner's words, with no dots, and all is not well", async (context) => {
  const { openAi, page, thread, send } = await openPhone(context, { withModel: true, ...PHONE });
  openAi.on.chat = () => ({ status: 503, error: { message: "down" } });
  await send("hello");
  const banner = page.getByRole("status").getByText("The reply is delayed");
  await banner.waitFor();
  expect(await banner.innerText()).toMatch(/HTTP 503.*“.+” in Settings/);
  expect([await thread.locator(".typing-dots").count(), await smallTargets(page)]).toEqual([0, []]);
  await page.goto(new URL("console#/attention", page.url()).href);
  await page.getByText("is waiting for an answer").waitFor();
  expect(await page.locator("main").innerText()).not.toMatch(SETTING_NAME);
});

test("a guest's caption never goes without its photo, and they see that it was delivered", async (context) => {
  const { service, owner } = await openConsole(context);
  const { id, path } = await owner.invite("Sam");
  const page = await openPage(context, service.publicUrl + path, PHONE);
  async function choose(name) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name }).click();
    await (await chooser).setFiles(await pngFile("teal.png"));
  }
  await page.route("**/api/phone/messages", (route) => route.abort(), { times: 1 });
  await choose("Add a photo");
  await page.getByLabel("Message", { exact: true }).fill("look at this");
  await page.getByRole("button", { name: "Send", exact: true }).click();
  for (const _ of [1, 2])
    await page
      .getByText("Not sent.")
      .waitFor()
      .then(() => page.reload());
  await page.getByText("Not sent.").waitFor();
  expect(await page.getByText(/Try again|Delivered/).count()).toBe(0);

  await choose("Add the photo again");
  await page.getByText("Delivered").waitFor();
  expect((await owner.conversation(id)).messages[0]).toMatchObject({
    text: "look at this",
    attachments: { length: 1 },
  });
});

test("a guest sees a reaction on their text, and a reminder as a message", async (context) => {
  const world = await startConsole(context, { now: new Date().toISOString() });
  const guest = await world.invite("Sam");
  const page = await openPage(context, guest.url, PHONE);
  await guest.send("/remind me in 2 minutes to feed the newt");
  await world.pass(3 * MINUTE);
  await page.locator(".bubble").getByText('Reminder: "feed the newt"').waitFor();
  await guest.send("lol");
  await endQuietly(world, guest.id, "🤣");
  await world.pass(MINUTE);
  const text = page.locator(".message").filter({ hasText: "lol" });
  await text.getByRole("img", { name: "Robin reacted with 🤣" }).waitFor();
  expect([await text.getByText("Delivered").count(), await page.getByText("Delivered").count()]).toEqual([1, 1]);
});
