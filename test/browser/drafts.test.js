import { expect, test } from "vitest";
import { importDays, LAST_YEAR } from "../knowing/days.js";
import { ANA } from "../support/setup.js";
import { answerUtility } from "../support/utility.js";
import { openConsole } from "./console.js";

const EXCHANGES = [
  ["my sister Wanda has moved in with me", "say hi from me, captain custard"],
  ["do you still teach cello?", "yep, every saturday"],
];

test("the owner agrees to drafting, and gets notes on a friend's page and a bio after approving a fact", async (context) => {
  const { service, page, owner, button, field, visit } = await openConsole(context);
  await importDays(service, { [ANA]: EXCHANGES }, LAST_YEAR);
  answerUtility(service, {
    chat_notes: () => ({
      notes: [
        { kind: "people", line: 1, text: "Their sister Wanda lives with them." },
        { kind: "nickname", line: 2, text: "Robin calls them captain custard." },
      ],
    }),
    find: () => ({ facts: [{ texts: [2], text: "Robin teaches cello on Saturdays." }] }),
    "sum-up": () => ({ bio: "Robin is a cello teacher.", routine: "" }),
  });
  const { id } = await owner.done("POST", "friends", { number: ANA, name: "Ana" });
  await page.evaluate((hash) => location.assign(hash), `#/friends/${id}`);
  await button("Draft notes from your chat").click();
  await page.getByText(/4 messages from your chat with Ana.*costs at most/).waitFor();
  expect(service.calls("json")).toEqual([]);
  await button("Send them").click();
  const note = page.getByRole("listitem").filter({ hasText: "Wanda lives" });
  await note.getByText("From your chat").waitFor();
  await button("Edit", note).click();
  await field("Memory").fill("Their twin is Wanda.");
  await button("Save memory").click();
  await page.getByText("Their twin is Wanda. From your chat").waitFor();

  await visit("Persona");
  await button("Draft facts").click();
  await button("Send them").click();
  await page.getByText("in answer to “do you still teach cello?”").waitFor();
  await button("Approve").click();
  expect(await page.getByLabel("Bio, to go after").inputValue()).toBe("Robin is a cello teacher.");
});
