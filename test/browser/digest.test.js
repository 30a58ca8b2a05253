import { expect, test } from "vitest";
import { accessibilityFaults, sidewaysOverflow } from "../support/browser.js";
import { ANA, BEN } from "../support/setup.js";
import { openConsole } from "./console.js";

test("the console opens on the digest, from which an invitation and a question are answered", async (context) => {
  const { service, page, owner, region, button, field, confirm } = await openConsole(context, { at: "" });
  await page.getByText("No friend has written in the past day.").waitFor();
  for (const [from, text, reply] of [
    [ANA, "we had the baby!! <b>Ada</b>, 3.4kg, everyone is fine", "oh that's wonderful"],
    [ANA, "what was your first cat called?", "[ask]"],
    [BEN, "my dog ate an entire kite", "a frequent flyer, then"],
    [BEN, "hahaha", "is he all right"],
    [BEN, "pub friday?", "ooh, which one"],
  ]) {
    service.openai.on.chat = () => reply;
    const count = service.replies(from).length;
    await service.text(text, { from });
    await service.awaitReplies(count + 1, from);
  }
  await owner.name(await owner.idOf(ANA), "Ana");
  await owner.name(await owner.idOf(BEN), "Ben Okafor");
  await button("Past week").click();
  await region("News").getByText("<b>Ada</b>").waitFor();
  await region("Best exchange").getByText("a frequent flyer").waitFor();

  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 844 });
    const boxes = await Promise.all(
      (await page.locator(".digest :is(a, button)").all()).map((one) => one.boundingBox()),
    );
    expect([Math.min(...boxes.map(({ height }) => height)), await sidewaysOverflow(page)]).toEqual([44, []]);
  }
  expect(await accessibilityFaults(page)).toEqual([]);

  await button("Yes").click();
  await confirm("Yes");
  expect((await service.awaitReplies(4, BEN))[3]).toBe('(Robin, in person) "pub friday?" Yes');
  await button("Yes").waitFor({ state: "detached" });
  await button("Reply").click();
  await field("Your answer to Ana").fill("Biscuit");
  await button("Send as yourself").click();
  expect((await service.awaitReplies(3, ANA))[2]).toBe("(Robin, in person) Biscuit");
  await region("Awaiting your answer").waitFor({ state: "detached" });
});
