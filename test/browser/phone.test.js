import { expect, test } from "vitest";
import { openPhone, pngFile } from "./phone.js";

const openPhoneWithModel = (context) => openPhone(context, { withModel: true });

test("with no settings, a suggested question gets a reply and a picture", async (context) => {
  const { page, thread, scenes, replies, button, pictureWidth } = await openPhone(context);
  const before = await scenes.innerText();
  expect(before).toContain("Juno is an invented sample");
  expect(before).toContain("$0.00 of $2.00");
  for (const way of ["Turn these on", "what you said. Free with a download.", "Draw Things"])
    expect(before).toContain(way);

  await page.getByRole("button", { name: /what did you do today/i }).click();
  expect(await pictureWidth("persona")).toBeGreaterThan(500);
  expect(await replies.first().innerText()).toContain("yellow tram");
  expect(await thread.locator(".notice").innerText()).toContain("AI stand-in");
  expect(await scenes.innerText()).toContain("Asking about the day");

  await thread.getByRole("button", { name: /tram/ }).click();
  await page.getByRole("dialog").getByRole("img", { name: /tram/ }).waitFor();
  await button("Close").click();
  expect(await page.getByRole("dialog").count()).toBe(0);

  const said = await replies.allInnerTexts();
  await page.reload();
  await replies.first().waitFor();
  expect(await replies.allInnerTexts()).toEqual(said);
});

test("behind the scenes shows what the models saw, were asked and cost", async (context) => {
  const { openAi, page, thread, scenes, choose, send, ask, replies, pictureWidth } = await openPhoneWithModel(context);
  openAi.on.vision = () => "A teal rectangle on a desk.";
  openAi.on.chat = () => "very teal";
  await choose(await pngFile("teal.png"));
  await ask("my new notebook");
  expect(await scenes.innerText()).toContain("A teal rectangle on a desk.");

  openAi.on.chat = () => "flew a kite by the river";
  await send("what did you do today?");
  await pictureWidth("persona");
  const [{ body }] = openAi.calls.filter(({ kind }) => kind === "image");
  const card = scenes.locator("details").first();
  await card.getByText(/picture \$0\.\d+/).waitFor();
  const shown = await card.innerText();
  expect(shown).toContain(body.prompt.split("\n")[0]);
  expect(shown).toMatch(/Asking about the day\s+A clear case/);
  expect(shown).toMatch(/\d m?s/);
  expect(shown).toMatch(/reply \$0\.0*[1-9]/);
  expect(await scenes.innerText()).not.toContain("$0.00 of");

  await thread.getByRole("button", { name: "How this was made" }).first().click();
  await page.locator("summary:focus", { hasText: "my new notebook" }).waitFor();
  await scenes.getByRole("button", { name: "Show in the chat" }).last().click();
  const marked = thread.locator('[data-spotlit="true"] .bubble');
  await marked.first().waitFor();
  expect(await marked.allInnerTexts()).toEqual(["my new notebook", "very teal"]);
  expect(await replies.last().innerText()).toBe("flew a kite by the river");
});

test("the dots show while the model thinks, and its refusal shows as the turn's problem", async (context) => {
  const { openAi, page, thread, scenes, send, replies } = await openPhoneWithModel(context);
  openAi.on.chat = async () => {
    await thread.locator(".typing-dots").waitFor();
    await page.getByRole("status").getByText("Juno is typing").waitFor();
    return { status: 404, error: { code: "model_not_found" } };
  };
  await send("hello");
  await scenes.getByText("Failed", { exact: true }).waitFor();
  expect(await scenes.locator(".problem").innerText()).toMatch(/Set “Replies: model” to .* in Settings\.$/);
  expect(await replies.count()).toBe(0);
});

test("HTML stays text on both sides, and only web addresses become links", async (context) => {
  const { openAi, page, thread, ask, sent, replies } = await openPhoneWithModel(context);
  const text = '<img src=x onerror="alert(1)"><b>hi</b> javascript:alert(1) (see https://example.com/a_(b)?c=1).';
  openAi.on.chat = () => "i <3 it & 1 < 2 &amp; so on";
  await ask(text);
  expect(await sent.locator(".bubble").innerText()).toBe(text);
  expect(await replies.innerText()).toBe("i <3 it & 1 < 2 &amp; so on");
  expect(await page.locator('img[src="x"], .bubble b, details b').count()).toBe(0);
  const links = await thread.getByRole("link").evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toEqual(["https://example.com/a_(b)?c=1"]);
});

test("after STOP nothing is answered, and the page says that START resumes", async (context) => {
  const { page, send, ask, sent, replies } = await openPhone(context);
  const banner = page.getByText("Send START to resume");
  await send("STOP");
  await banner.waitFor();
  await send("tell me a joke");
  await sent.last().getByText("Not answered after STOP.").waitFor();

  await send("START");
  await banner.waitFor({ state: "detached" });
  await ask("thanks");
  expect(await replies.allInnerTexts()).toEqual(["any time!"]);
});

test("the thread follows new messages, unless the reader has scrolled up", async (context) => {
  const { openAi, page, thread, ask, button } = await openPhoneWithModel(context);
  const distanceToEnd = () => thread.evaluate((log) => log.scrollHeight - log.clientHeight - log.scrollTop);
  await ask("a line\n".repeat(60));
  await expect.poll(distanceToEnd).toBeLessThan(2);

  openAi.on.chat = async () => {
    await thread.hover();
    await page.mouse.wheel(0, -5000);
    await button("Jump to the latest message").waitFor();
    return "down here";
  };
  await ask("and another");
  await thread.getByText("down here").waitFor();
  expect(await distanceToEnd()).toBeGreaterThan(500);
  await button("Jump to the latest message").click();
  await expect.poll(distanceToEnd).toBeLessThan(2);
});
