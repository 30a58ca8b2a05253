import { expect, test } from "vitest";
import { accessibilityFaults, sidewaysOverflow } from "../support/browser.js";
import { NARROW, openPhone, pngFile } from "./phone.js";

async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 25; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The keyboard never reached ${target}`);
}

test("everything works by keyboard alone", async (context) => {
  const { page, thread, field, sent, previews, button } = await openPhone(context);
  await page.keyboard.press("Enter");
  await page.keyboard.type("so");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("what did you do today?");
  await page.keyboard.press("Enter");
  expect(await sent.locator(".bubble").innerText()).toBe("so\nwhat did you do today?");
  expect(await field.inputValue()).toBe("");

  const chooser = page.waitForEvent("filechooser");
  await tabTo(page, button("Add a photo"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await (await chooser).setFiles(await pngFile("teal.png"));
  await tabTo(page, button("Remove teal.png"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await previews.waitFor({ state: "detached" });

  await tabTo(page, thread.getByRole("button", { name: /tram/ }), "Shift+Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("summary:focus").waitFor();
  await tabTo(page, button("Show in the chat"));
  await page.keyboard.press("Enter");
  await page.locator('[role="log"]:focus').waitFor();
});

test("at phone width both panes are in reach, and nothing scrolls sideways", async (context) => {
  const { page, thread, scenes, choose, ask, button, pictureWidth } = await openPhone(context, {
    ...NARROW,
    withModel: true,
  });
  expect(await sidewaysOverflow(page)).toEqual([]);
  await choose(await pngFile(`${"long-name".repeat(12)}.png`, 3000));
  await ask(`https://example.com/${"w".repeat(300)}`);
  await ask("what did you do today?");
  await pictureWidth("persona");
  expect(await scenes.count()).toBe(0);
  expect(await sidewaysOverflow(page)).toEqual([]);

  await button("How this was made").first().click();
  await page.locator("summary:focus", { hasText: "example.com" }).waitFor();
  expect(await thread.count()).toBe(0);
  expect(await sidewaysOverflow(page)).toEqual([]);
  await button("Chat").click();
  await thread.waitFor();
});

test.for(["light", "dark"])("axe finds nothing wrong in %s, empty or full, wide or narrow", async (scheme, context) => {
  const { page, choose, ask, send, button, pictureWidth } = await openPhone(context, { colorScheme: scheme });
  const textColour = await page.evaluate(() => getComputedStyle(document.body).color);
  expect(Number(textColour.match(/\d+/)) > 128).toBe(scheme === "dark");
  expect(await accessibilityFaults(page)).toEqual([]);

  await ask("what did you do today?");
  await pictureWidth("persona");
  await send("STOP");
  await page.getByText("Send START to resume").waitFor();
  await choose(await pngFile("teal.png"));
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.setViewportSize(NARROW.viewport);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Behind the scenes").click();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("nothing moves for a reader who asks for reduced motion", async (context) => {
  const { page, ask, sent } = await openPhone(context);
  const animation = () => sent.evaluate((message) => getComputedStyle(message).animationName);
  await ask("hi");
  expect(await animation()).not.toBe("none");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animation()).toBe("none");
});
