import { expect, test, vi } from "vitest";
import { changeProposals, proposal } from "../../src/voice/proposals.js";
import { importDays, LAST_YEAR } from "../knowing/days.js";
import { ANA, BEN } from "../support/setup.js";
import { openConsole } from "./console.js";

vi.setConfig({ testTimeout: 240_000 });

async function withAna(context, options) {
  const opened = await openConsole(context, options);
  const { service, owner, page } = opened;
  await service.text("hello");
  await service.awaitReplies(1);
  const id = await owner.idOf(ANA);
  await owner.name(id, "Ana");
  return { ...opened, id, open: (route) => page.evaluate((hash) => location.assign(hash), `#/${route}`) };
}

test("a command, a note and a correction keep what was typed, and each save can be undone", async (context) => {
  const { service, page, owner, id, open, button, field, visit, region } = await withAna(context);
  await field("Command").fill("tell Ana: back at six");
  await page.keyboard.press("Enter");
  await page.getByText("as yourself?").waitFor();
  await page.keyboard.press("Enter");
  expect([await field("Command").inputValue(), service.bodies(ANA).length]).toEqual(["tell Ana: back at six", 1]);
  await page.keyboard.press("Enter");
  expect((await service.awaitReplies(2))[1]).toContain("back at six");
  await expect.poll(() => field("Command").inputValue()).toBe("");

  await button("I’d have said…").click();
  await page.getByLabel("Use it with everyone").check();
  await page.getByLabel("When somebody says").fill("hiya");
  for (const text of ["Has a dog", "Swims"]) await owner.done("POST", `friends/${id}/memories`, { text });
  await open(`friends/${id}`);
  await button("Edit").first().click();
  await field("Memory").fill("Has two d");
  await button("Edit").click();
  await visit("Spending");
  await page.getByRole("heading", { name: "Spending", level: 1 }).waitFor();
  await page.goBack();
  expect(await field("Memory").inputValue()).toBe("Has two d");
  await button("Save memory").click();
  await button("Undo").click();
  await region("Memories").getByText("Has a dog").waitFor();

  await field("Name").fill("Anna");
  await button("Save details").click();
  await page.getByRole("heading", { name: "Anna" }).waitFor();
  await button("Undo").click();
  await expect.poll(() => field("Name").inputValue()).toBe("Ana");

  await open(`conversations/${id}`);
  expect(await page.getByLabel("When somebody says").inputValue()).toBe("hiya");
  await button("Cancel").click();
  await button("Save correction").click();
  await page.getByText("You’d have said, to anyone").waitFor();
});

test("an Undo is of the last thing done on this page, or is not offered", async (context) => {
  const { service, page, button, visit } = await openConsole(context);
  for (const from of [ANA, BEN]) await service.text("i want to kill myself", { from });
  await service.text("hello", { from: "+14155550198" });
  await visit("Needs you");
  for (const next of [() => button("Allow").click(), () => visit("Journal")]) {
    await button("Dismiss").first().click();
    await button("Undo").waitFor();
    await next();
    await button("Undo").waitFor({ state: "detached" });
  }
  await page.goBack();
  expect(await button("Undo").count()).toBe(0);
});

test("approving a fact costs nothing typed in the facts or over a drafted bio, and Unlink asks", async (context) => {
  const before = (setup) => importDays(setup, { [ANA]: [["news?", "none"]] }, LAST_YEAR);
  const { service, page, owner, id, open, button, field, confirm } = await withAna(context, { before });
  const offer = (...waiting) => changeProposals(service.personaDir, () => ({ waiting }));
  offer(proposal("fact", "Robin sails.", []), proposal("bio", "A first draft.", []));
  await open("persona");
  await page.getByLabel("Facts, one a line").fill("Robin mends kites.");
  await page.getByLabel("Bio, to go after").fill("My own try.");
  await button("Approve").first().click();
  await page.getByText("The file has changed on disk").waitFor();
  offer(proposal("bio", "A second draft.", []));
  await button("Save persona").click();
  await expect.poll(() => page.getByLabel("Facts, one a line").inputValue()).toBe("Robin mends kites.\nRobin sails.");
  expect(await page.getByLabel("Bio, to go after").inputValue()).toBe("My own try.");

  await open(`friends/${id}`);
  await button("Unlink").click();
  expect((await owner.get(`friends/${id}/chats`)).linked).toHaveLength(1);
  await confirm("Unlink");
  await page.getByText("None is linked").waitFor();
  expect(await field("Name").inputValue()).toBe("Ana");
});
