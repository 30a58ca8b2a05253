import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dropFile, pastePicture } from "../support/browser.js";
import { scratchFolder } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { openPhone, pngFile } from "./phone.js";

test("a chosen photo is previewed, can be removed, and is sent with its caption", async (context) => {
  const { choose, previews, button, ask, sent, pictureWidth } = await openPhone(context);
  await choose([await pngFile("wrong.png", 100), await pngFile("right.png", 320)]);
  await button("Remove wrong.png").click();
  expect(await previews.getByRole("img").getAttribute("alt")).toBe("right.png");

  await ask("look at this");
  expect(await pictureWidth("friend")).toBe(320);
  expect(await sent.getByRole("img").count()).toBe(1);
  expect(await sent.locator(".bubble").innerText()).toBe("look at this");
  expect(await previews.count()).toBe(0);
});

test("pasted and dropped photos are sent without any text", async (context) => {
  const { page, previews, button, sent, replies, pictureWidth } = await openPhone(context, { withModel: true });
  await pastePicture(page, (await pngFile("pasted.png", 250)).buffer);
  await previews.waitFor();
  await dropFile(page, await pngFile("dropped.png"));
  await button("Remove dropped.png").waitFor();
  await button("Send").click();
  await replies.first().waitFor();
  expect(await pictureWidth("friend")).toBe(250);
  expect(await sent.getByRole("img").count()).toBe(2);
});

test("an iPhone's HEIC shows by name until the server has converted it", async (context) => {
  const path = needSample(context, "samples", "media", "arrow.heic");
  const { choose, previews, button, pictureWidth } = await openPhone(context);
  await choose(path);
  await previews.getByText("arrow.heic").waitFor();
  await button("Send").click();
  expect(await pictureWidth("friend")).toBeGreaterThan(100);
});

test("what is past a limit is refused before sending, and the draft is kept", async (context) => {
  const { page, field, choose, send, previews, sent } = await openPhone(context);
  const huge = join(scratchFolder(context), "huge.png");
  const { limits } = await page.evaluate(() => fetch("api/phone").then((response) => response.json()));
  const photo = await pngFile("one.png");
  await choose(Array(limits.attachments + 1).fill(photo));
  await page.getByText(`up to ${limits.attachments} photos`).waitFor();
  expect(await previews.count()).toBe(limits.attachments);
  // As a file: so many bytes passed into the page would freeze it for seconds.
  writeFileSync(huge, Buffer.alloc(limits.attachmentBytes + 1));
  await choose(huge);
  await page.getByText("huge.png is over the limit").waitFor();

  const tooLong = "a".repeat(limits.textLength + 1);
  await send(tooLong);
  await page.getByRole("alert").getByText(`the limit is ${limits.textLength}`).waitFor();
  expect(await field.inputValue()).toBe(tooLong);
  expect(await sent.count()).toBe(0);
});

test("the Enter that confirms an input method's word does not send", async (context) => {
  const { page, field, sent } = await openPhone(context);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await page.keyboard.insertText("日本");
  expect(await field.inputValue()).toBe("日本");
  await page.keyboard.press("Enter");
  expect(await sent.locator(".bubble").innerText()).toBe("日本");
});

test("a message sent while the server is unreachable is kept, and a retry delivers it once", async (context) => {
  const { page, send, button, sent, replies } = await openPhone(context);
  const warning = page.getByRole("alert").filter({ hasText: "Can’t reach Understudy" });
  await page.context().setOffline(true);
  await warning.waitFor();
  await send("never mind");
  await button("Delete").click();
  await send("thanks");
  await sent.getByText("Not sent.").waitFor();

  await page.context().setOffline(false);
  await warning.waitFor({ state: "detached" });
  await button("Try again").click();
  await replies.waitFor();
  expect(await sent.locator(".bubble").allInnerTexts()).toEqual(["thanks"]);
  expect(await sent.getByText("Not sent.").count()).toBe(0);
});

test("a message shows before the server has it, and a refusal shows in the server's words", async (context) => {
  const { page, send, sent } = await openPhone(context);
  await page.route("**/api/phone/messages", async (route) => {
    await sent.getByText("Sending…").waitFor();
    // The page never breaks the server's rules by itself, so its id is spoiled on the way.
    await route.continue({
      postData: route
        .request()
        .postData()
        .replace(/\b[0-9a-f]{32}\b/, "!"),
    });
  });
  const response = page.waitForResponse("**/api/phone/messages");
  await send("hello");
  const { error } = await (await response).json();
  await sent.getByText(`Not sent. ${error}`).waitFor();
  expect(await sent.locator(".bubble").innerText()).toBe("hello");
});
