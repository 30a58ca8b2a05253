// The console of a running service, by the names that a user or a screen reader knows its parts by.
import { openStore } from "../../src/store/store.js";
import { consoleAt, guestAt } from "../console/console.js";
import { openPage } from "../support/browser.js";
import { startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";

export const STRANGER = "+14155550199";

/** `page` holds the page's options, `at` is where it opens, and the rest are the service's. */
export async function openConsole(context, { page: pageOptions, at = "#/conversations", ...options } = {}) {
  const service = await startService(context, options);
  const page = await openPage(context, service.signInUrl.replace("/?", "/console?") + at, pageOptions);
  return {
    service,
    page,
    owner: consoleAt(service.signInUrl),
    thread: page.getByRole("log", { name: "Messages" }),
    region: (name) => page.getByRole("region", { name, exact: true }),
    button: (name, within = page) => within.getByRole("button", { name, exact: true }),
    field: (name, within = page) => within.getByLabel(name, { exact: true }),
    async visit(title) {
      const tabs = page.getByRole("navigation", { name: "Console" });
      await tabs.waitFor();
      if (!(await tabs.getByTitle(title).isVisible())) await tabs.getByRole("button", { name: "More" }).click();
      await tabs.getByTitle(title).click();
    },
    /** Answers the question that a grave button asks. */
    confirm: (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click(),
  };
}

/** Gives the sample persona, with no model, something on every page. All of it is invented. */
export async function fillConsole(service) {
  const owner = consoleAt(service.signInUrl);
  async function exchange(from, words) {
    await service.text(words, { from });
    const id = await owner.idOf(from);
    await service.until(async () => {
      const { typing, messages } = await owner.conversation(id);
      return !typing && !messages.some(({ delivery }) => /^(Waiting|Sending)/.test(delivery));
    });
    return id;
  }

  await exchange(STRANGER, "hi, Theo gave me this number");
  const ben = await exchange(BEN, "/human");
  await owner.name(ben, "Ben Okafor");
  service.twilio.onSend = () => ({ status: 400, code: 21408 });
  await exchange(BEN, "what should I have for dinner?");
  service.twilio.onSend = undefined;
  const sam = await owner.invite("Sam");
  await guestAt(service.publicUrl, sam.path).send("what did you do today?");

  const ana = await exchange(ANA, "what did you do today?");
  await exchange(ANA, "I got the job!!");
  await owner.name(ana, "Ana", { relationship: "my sister", tone: "teasing" });
  await owner.done("POST", `friends/${ana}/memories`, { text: "Starts at the aquarium in March" });
  const { turns } = await owner.conversation(ana);
  await owner.done("PUT", `turns/${turns.at(-1).id}/correction`, { reply: "YES. i knew it" });
  await owner.done("POST", `friends/${ana}/replies`, { text: "Calling you tonight!" });

  const { today } = await owner.get("journal");
  const daysAgo = (days) => new Date(Date.parse(today) - days * 86_400_000).toISOString().slice(0, 10);
  await owner.done("PUT", `journal/${today}`, { account: "0:00 custard tart at the corner cafe\n23:59 ferry home" });
  await owner.done("PUT", `journal/${daysAgo(1)}`, { account: "10:00 old postcards at the flea market" });
  const store = await openStore({ dataDir: service.env.DATA_DIR }, () => {});
  await store.transaction(async (tx) => {
    for (let days = 1; days < 24; days++) {
      const charges = ["texts", "reply", "picture", "diary"].map((kind, index) => ({
        kind,
        amount: Math.round((((days * (index + 3)) % 11) * 90_000) / (index + 1)),
      }));
      await tx.ledger.reserve(daysAgo(days), 2e6, charges);
    }
  });
  await store.close();
  return { ana, guestPath: sam.path };
}
