import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { JO, SAM } from "../apps/apps.js";
import { startHub } from "../fakes/hub.js";
import { startDrawThings } from "../fakes/image-servers.js";
import { startLocalServers } from "../fakes/local-servers.js";
import { startOpenAi } from "../fakes/openai.js";
import { SECRET, startTelegram } from "../fakes/telegram.js";
import { archiveOf, CASUAL, write } from "../likeness/writers.js";
import { startFresh, whatsApp } from "../setup/fresh.js";
import { accessibilityFaults, dropFile, openPage, sidewaysOverflow } from "../support/browser.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { until } from "../support/service.js";
import { gate } from "../support/setup.js";

const chatWith = (friend, thing) => ({
  name: `WhatsApp Chat with ${friend}.txt`,
  mimeType: "text/plain",
  buffer: Buffer.from(whatsApp("RV", friend, ["what did you find", `>an old ${thing} in the shed`, "no way", ">yep"])),
});

async function open(context, url) {
  const page = await openPage(context, url);
  page.setDefaultTimeout(45_000);
  const sent = [];
  page.on("response", (response) =>
    response.text().then(
      (text) => sent.push(text),
      () => {},
    ),
  );
  return {
    page,
    /** All that the browser has been sent. */
    sent,
    press: (name, role = "button") => page.getByRole(role, { name, exact: true }).click(),
    fill: (label, text) => page.getByLabel(label, { exact: true }).fill(text),
    see: (text) => page.getByText(text).first().waitFor(),
    step: (name) => page.getByRole("heading", { name, exact: true, level: 2 }).waitFor(),
    /** On a phone and on a desk. With SCREENSHOTS set to a folder, it saves both. */
    async looksRight(name) {
      for (const [width, height] of [
        [390, 844],
        [1280, 800],
      ]) {
        await page.setViewportSize({ width, height });
        expect.soft(await sidewaysOverflow(page), name).toEqual([]);
        const small = await page.locator(".setup, .next-step").evaluateAll((roots) =>
          roots
            .flatMap((root) => [...root.querySelectorAll("button, .button, nav a, summary, .tick, .input")])
            .filter((one) => one.checkVisibility() && !one.closest(".try-it") && one.offsetHeight < 44)
            .map((one) => one.outerHTML),
        );
        if (width < 860) expect.soft(small, name).toEqual([]);
        const { SCREENSHOTS } = process.env;
        if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}.png`) });
      }
      expect.soft(await accessibilityFaults(page), name).toEqual([]);
    },
  };
}

test("from an empty folder to a Telegram friend's reply from their shared past, with one command", {
  timeout: 240_000,
}, async (context) => {
  const [telegram, openai, cwd] = [await startTelegram(), await startOpenAi(), scratchFolder(context)];
  context.onTestFinished(() => Promise.all([telegram.close(), openai.close()]));
  // The model knows only what its prompt holds.
  openai.on.chat = ({ messages }) => {
    const prompt = JSON.stringify(messages);
    const [, thing] = /an old (\w+) in the shed/.exec(prompt) ?? [];
    return prompt.includes("opened your invitation") ? "oh hello you" : thing ? `still got that ${thing}` : "no idea";
  };
  expect(readdirSync(cwd)).toEqual([]);
  const service = await startFresh(context, { TELEGRAM_API_URL: telegram.env.TELEGRAM_API_URL }, cwd);
  const { page, sent, press, fill, see, step, looksRight } = await open(context, service.signInUrl);

  await see("Step 1 of 7");
  await looksRight("first-page");
  await press("Set it up", "link");
  await fill("Your first name", "Robin");
  await looksRight("name");
  await press("Save and continue");

  await step("A model");
  for (const offer of ["Give it a model.", "Let it see photos.", "Let it hear voice notes."])
    expect(await page.locator(".model-offer", { hasText: offer }).innerText()).toMatch(/Download \([\d.]+ [MG]B\)/);
  await looksRight("model");
  await page.getByRole("radio", { name: /Another server/ }).check();
  await fill("Its address", openai.url);
  await fill("The model’s name", "gpt-6-luna");
  await fill("Its key, if it needs one", "sk-a-wrong-key");
  await press("Try it and use it");
  await see("Check the key.");
  expect(service.saved()).toEqual({});
  await looksRight("model-refused");
  await fill("Its key, if it needs one", openai.apiKey);
  await press("Try it and use it");
  await see("gpt-6-luna answered.");
  await press("Continue");

  await step("Your chats");
  await page.getByText("WhatsApp", { exact: true }).click();
  await see("Without media");
  await looksRight("archive");
  await page.locator("[type=file]").setInputFiles([chatWith("Sam Kerr", "banjo"), chatWith("Ana Reis", "kettle")]);
  await see("Which sender is you");
  expect(await page.getByRole("radio", { name: /^RV/ }).isChecked()).toBe(true);
  await looksRight("sender");
  await press("Go on");
  await see("Added 8 messages.");
  expect(service.uploads()).toEqual([]);
  await page.getByText("Its report").click();
  expect(await page.locator(".output").innerText()).toMatch(/^Read 4 messages from WhatsApp Chat with Sam Kerr.txt/);
  await looksRight("imported");
  await press("Continue");

  await see("8 messages in 2 chats");
  await looksRight("learned");
  await press("Continue");

  await page.getByRole("textbox", { name: "Message" }).fill("what was in the shed");
  await page.keyboard.press("Enter");
  await see("no idea");
  await looksRight("chat");
  await press("Continue");

  await fill("The bot’s token", "12:wrong");
  await press("Connect");
  await see("Telegram does not accept the token.");
  await looksRight("bot");
  await fill("The bot’s token", telegram.env.TELEGRAM_BOT_TOKEN);
  await press("Connect");
  await press("Make my link");
  const tokenIn = async (label) => new URL(await page.getByLabel(label).inputValue()).searchParams.get("start");
  const pairing = await tokenIn("The link for your own phone");
  await looksRight("pairing");
  telegram.write(JO, `/start ${pairing}`);
  await see("Your phone is paired");
  await press("Continue");

  await step("Invite a friend");
  await fill("Name", "Sam");
  await page.getByRole("radio", { name: /Sam Kerr/ }).check();
  await looksRight("invite");
  await press("Make a Telegram link");
  telegram.write(SAM, `/start ${await tokenIn("The link for Sam")}`);
  const texts = (count) =>
    until(() => telegram.textsTo(SAM).length >= count && telegram.textsTo(SAM), undefined, service.log);
  expect(await texts(2)).toEqual([expect.stringContaining("This is Robin's AI stand-in"), "oh hello you"]);
  await see("Is this Sam?");
  await looksRight("who-came");
  await press("Link");
  await page.getByText("Is this Sam?").waitFor({ state: "detached" });

  telegram.write(SAM, "what was in the shed");
  expect((await texts(3))[2]).toBe("still got that banjo");
  expect(JSON.stringify(openai.calls)).not.toContain("kettle");
  expect(telegram.menuIn(SAM).map(({ command }) => command)).toContain("human");

  await press("Finish");
  await page.getByRole("navigation", { name: "Steps" }).waitFor({ state: "detached" });
  expect((await service.owner.get("setup")).steps.filter(({ state }) => state !== "done")).toEqual([]);
  await page.goto(new URL("/console#/settings", service.signInUrl).href);
  await fill("Find a setting", "key");
  await page.getByPlaceholder("Set. Type to replace it").first().waitFor();
  for (const secret of [SECRET, openai.apiKey]) expect(sent.join() + service.log()).not.toContain(secret);
});

test("steps are skipped and come back to, and the other pages change settings and run commands", {
  timeout: 240_000,
}, async (context) => {
  const service = await startFresh(context);
  const [, link] = await until(() => /To set up your own, open (\S+)/.exec(service.log()));
  const { page, press, fill, see, step, looksRight } = await open(context, link);
  await step("Your name");
  await press("Skip for now");
  await step("A model");
  await page.goto(link);
  await step("A model");
  await page.getByRole("link", { name: /Your name\W+skipped/ }).click();
  await step("Your name");
  await press("Skip set-up");
  await page.getByRole("navigation", { name: "Steps" }).waitFor({ state: "detached" });
  expect((await service.owner.get("setup")).isFirstPage).toBe(false);

  const visit = (title) => page.getByRole("navigation", { name: "Console" }).getByRole("link", { name: title }).click();
  await visit("Settings");
  await fill("Most to spend in a day, in dollars", "lots");
  await press("Save");
  await see("“Most to spend in a day, in dollars” must be an amount");
  await looksRight("settings");
  await fill("Most to spend in a day, in dollars", "7");
  await press("Save");
  await see("Saved, and in use.");
  await see("of $7.00");
  await fill("Find a setting", "TELEGRAM");
  await looksRight("settings-found");
  expect(await page.locator("main").innerText()).not.toMatch(/[A-Z]+_[A-Z]+/);

  await visit("Your voice");
  await see("Drop your exports here.");
  await dropFile(page, { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("milk and eggs") });
  await see("notes.txt is not a database or a message archive");
  await dropFile(page, { name: "me.csv", mimeType: "text/csv", buffer: Buffer.from(archiveOf(write(CASUAL, 300))) });
  await see("How you type");
  await press("Draft facts");
  await see(/nothing new to propose|drafts? for you/);
  await looksRight("voice");
  await fill("How many replies", "10");
  await press("Measure it");
  const likeness = page.getByRole("region", { name: "How like you is it?" });
  await likeness.getByText("Its report").click();
  await likeness.locator(".output").scrollIntoViewIfNeeded();
  expect(await likeness.innerText()).not.toMatch(/--[a-z]|`understudy|likeness\.html/);
  await looksRight("likeness");
  await page.getByRole("button", { name: "Train", exact: true }).scrollIntoViewIfNeeded();
  await looksRight("training");
  const opening = page.waitForEvent("popup");
  await press("Open the full report", "link");
  await (await opening).getByRole("heading").first().waitFor();
});

test("the model step takes an Ollama model, an image server, and a download with its progress", {
  timeout: 240_000,
}, async (context) => {
  const [{ env }, painter] = [await startLocalServers(context), await startDrawThings()];
  context.onTestFinished(painter.close);
  const [hub, held] = [await startHub(context, { "some/one/mine.gguf": writeModel() }), gate()];
  hub.before = () => held.opened;
  const service = await startFresh(context, {
    ...env,
    A1111_HOST: painter.url,
    HF_ENDPOINT: hub.url,
    MODEL_DIR: scratchFolder(context),
  });
  const { page, press, fill, see, looksRight } = await open(context, service.signInUrl);
  await press("Turn these on, on this machine or with OpenAI", "link");

  await page.getByRole("radio", { name: /Another server/ }).check();
  await fill("Its address", "my server");
  await fill("The model’s name", "any");
  await press("Try it and use it");
  expect(await page.locator("form").getByRole("alert").innerText()).toMatch(/^The address must be a URL such as \S+$/);

  await page.getByRole("radio", { name: /Ollama/ }).check();
  await press("Try Ollama and use it");
  await see("llama3.2:3b and gemma3:4b answered.");
  await press("Find one and use it");
  await see("Its photos are made by");
  await looksRight("ollama");
  expect(service.saved()).toMatchObject({
    PERSONA_PRIVATE: "yes",
    VISION_MODEL: "gemma3:4b",
    IMAGE_BASE_URL: `${painter.url}/sdapi/v1`,
  });

  await page.getByRole("radio", { name: /A model file/ }).check();
  await fill("Its path, or its hf: address", "hf:some/one/mine.gguf");
  await press("Try it and use it");
  await page.locator(".model-offer progress").waitFor();
  await looksRight("downloading");
  held.open();
  await page.locator(".model-offer progress").waitFor({ state: "detached" });
  await see(/Replies are written by mine/);
});
