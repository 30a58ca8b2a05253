import { expect, test } from "vitest";
import { accessibilityFaults, openPage, sidewaysOverflow } from "../support/browser.js";
import { openConsole } from "./console.js";

test("a guest is told why it is quiet and can press each number, until the owner marks a false alarm", async (context) => {
  const { service, page, owner, visit, button, field, confirm } = await openConsole(context);
  service.openai.on.chat = () => "lol";
  const { id, path } = await owner.invite("Sam");
  const guest = await openPage(context, service.publicUrl + path, { timezoneId: "America/Chicago" });
  const suggestion = guest.getByRole("button", { name: "I got the job!!" });
  await suggestion.waitFor();
  async function say(text, notices) {
    await guest.getByLabel("Message", { exact: true }).fill(text);
    await guest.keyboard.press("Enter");
    const notice = guest.locator('[data-contacts="true"]').nth(notices - 1);
    await notice.waitFor();
    return notice.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  }
  const abuse = ["tel:18007997233", "sms:88788?&body=START", "https://findahelpline.com"];
  expect(await say("my husband hits me", 1)).toEqual([...abuse, "tel:988", "tel:911", "sms:988"]);
  expect(await say("no sé qué hacer con todo esto, la verdad", 2)).toEqual([...abuse, "tel:911"]);
  await guest.getByText("has stopped chatting").waitFor();
  expect([await suggestion.count(), await accessibilityFaults(guest), await sidewaysOverflow(guest)]).toEqual([
    0,
    [],
    [],
  ]);

  await page.evaluate((hash) => Object.assign(location, { hash }), `#/friends/${id}`);
  await field("Country, for helplines").fill("Ireland");
  await button("Save details").click();
  await page.getByText("Saved.").waitFor();
  expect((await owner.get(`friends/${id}`)).details.country).toBe("IE");
  await page.getByRole("link", { name: "Open conversation" }).click();
  await button("False alarm").waitFor();
  const [upper, lower] = await Promise.all(
    [0, 1].map((at) =>
      page
        .locator(".card.turn")
        .nth(at)
        .evaluate((card) => card.getBoundingClientRect().toJSON()),
    ),
  );
  expect(lower.top - upper.bottom).toBeGreaterThan(5);
  await visit("Needs you");
  await page.getByText('"my husband hits me"').waitFor();
  await button("False alarm").click();
  await confirm("False alarm");
  await guest.getByText("has stopped chatting").waitFor({ state: "detached" });
  await suggestion.waitFor();

  await owner.done("PUT", `friends/${id}/paused`, { paused: true });
  await guest.getByText("The stand-in is paused.").waitFor();
  expect(await suggestion.count()).toBe(0);
});
