import { expect, test } from "vitest";
import { accessibilityFaults, openPage, sidewaysOverflow } from "../support/browser.js";
import { fillConsole, openConsole } from "./console.js";
import { NARROW } from "./phone.js";

const LOOKS = [
  ["light", { width: 1400, height: 850 }],
  ["dark", NARROW.viewport],
  ["dark", { width: 1400, height: 850 }],
  ["light", NARROW.viewport],
];
const SLOW = { timeout: 600_000 };

async function expectSound(page, name) {
  for (const [colorScheme, viewport] of LOOKS) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize(viewport);
    const faults = [...(await accessibilityFaults(page)), ...(await sidewaysOverflow(page))];
    expect.soft(faults, `${name}, ${colorScheme}, ${viewport.width} wide`).toEqual([]);
  }
}

/** `screens` has, for each route, words that show once it has loaded. */
async function expectAllSound(page, screens) {
  for (const [route, words] of Object.entries(screens)) {
    await page.evaluate((hash) => Object.assign(location, { hash }) && null, `#/${route}`);
    await page.getByText(words).first().waitFor({ state: "attached" });
    await expectSound(page, route);
  }
}

test("axe finds nothing wrong with an empty console, light or dark, wide or narrow", SLOW, async (context) => {
  const { page } = await openConsole(context, { persona: null, openai: false });
  await expectAllSound(page, {
    conversations: "Nobody has texted yet.",
    attention: "All is well.",
    friends: "No friends here yet.",
    journal: "Nothing is written for today.",
    photos: "Only the time is noted.",
    spending: "Nothing has been spent.",
    persona: "The sample persona is answering.",
  });
});

test("nor with a full one, nor with a guest's page", SLOW, async (context) => {
  const { service, page } = await openConsole(context, { persona: "sample", openai: false });
  const { ana, guestPath } = await fillConsole(service);
  await expectAllSound(page, {
    conversations: "Ben Okafor",
    [`conversations/${ana}`]: "You’d have said",
    attention: "Strangers waiting",
    friends: "link works",
    [`friends/${ana}`]: "Starts at the aquarium",
    journal: "flea market",
    spending: "Writing replies",
  });
  const guest = await openPage(context, service.publicUrl + guestPath);
  await guest.getByText("yellow tram").first().waitFor();
  await expectSound(guest, "guest");
});
