import { expect, test, vi } from "vitest";
import { importChats, realReplyTo } from "../play/chats.js";
import { accessibilityFaults, openPage, sidewaysOverflow } from "../support/browser.js";
import { runCommand } from "../support/command.js";
import { ANA } from "../support/setup.js";
import { openConsole } from "./console.js";

vi.setConfig({ testTimeout: 240_000 });

test("a game is played on a small phone, through a reload, and reaches the scoreboard", async (context) => {
  const { service, page: owners, visit } = await openConsole(context, { before: importChats });
  const link = (await runCommand(["quiz", ANA], { env: service.env, cwd: service.folder })).stdout.trim();
  const page = await openPage(context, link, { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });
  for (let number = 1; number <= 10; number++) {
    await page.getByText(`Round ${number} of 10`).waitFor();
    const said = await page.locator(".said").textContent();
    expect(said).toContain("<b>out</b>");
    const real = { hasText: realReplyTo(said) };
    await page.locator(".reply", number <= 6 ? real : { hasNotText: real.hasText }).tap();
    await page.getByText(number <= 6 ? "Spotted!" : "Fooled you!").waitFor();
    if (number === 1) expect([await accessibilityFaults(page), await sidewaysOverflow(page)]).toEqual([[], []]);
    await (number === 5 ? page.reload() : page.locator(".go").click());
  }
  await page.getByRole("heading", { name: "6/10" }).waitFor();
  expect(await page.locator(".score-card").textContent()).not.toMatch(/sorry|who left/);
  expect([await accessibilityFaults(page), await sidewaysOverflow(page)]).toEqual([[], []]);

  await visit("Quiz");
  await owners.getByRole("listitem").filter({ hasText: ANA }).getByText("Spotted you 6/10").waitFor();
  await owners.getByText("Passed for you 4/10").waitFor();
  expect(await accessibilityFaults(owners)).toEqual([]);
});
