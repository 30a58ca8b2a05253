// The browser phone of a running service, by the names that a user or a screen reader knows its parts by.
import sharp from "sharp";
import { openPage } from "../support/browser.js";
import { startService } from "../support/service.js";

export const NARROW = { viewport: { width: 360, height: 640 } };

/** The sample persona with no number, and no model unless `withModel`. Other options are the page's. */
export async function openPhone(context, { withModel = false, ...pageOptions } = {}) {
  const service = await startService(context, { persona: null, twilio: false, openai: withModel && {} });
  const page = await openPage(context, service.signInUrl, pageOptions);
  const thread = page.getByRole("log", { name: "Messages" });
  const field = page.getByRole("textbox", { name: "Message" });
  const answered = page.locator("summary").getByText(/^(Answered|Attachment not seen)$/);
  await field.waitFor();

  async function send(text) {
    await field.fill(text);
    await field.press("Enter");
  }

  return {
    openAi: service.openai,
    page,
    thread,
    field,
    send,
    scenes: page.getByRole("region", { name: "Behind the scenes" }),
    previews: page.getByRole("list", { name: "Photos to send" }).getByRole("listitem"),
    sent: thread.locator('[data-from="friend"]'),
    replies: thread.locator('[data-from="persona"] .bubble:not(.typing-dots)'),
    button: (name) => page.getByRole("button", { name, exact: true }),

    /** Sends a text and waits until all of its answer has arrived. */
    async ask(text) {
      const before = await answered.count();
      await send(text);
      await answered.nth(before).waitFor({ state: "attached" });
      await thread.locator(".typing-dots").waitFor({ state: "detached" });
    },

    async choose(files) {
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Add a photo" }).click();
      await (await chooser).setFiles(files);
    },

    /** The width in pixels of the first picture that the server hosts for this sender, once it has loaded. */
    pictureWidth: (from) =>
      thread
        .locator(`[data-from="${from}"] button > img`)
        .first()
        .evaluate((image) => image.decode().then(() => image.naturalWidth)),
  };
}

export async function pngFile(name, width = 320) {
  const canvas = sharp({ create: { width, height: 200, channels: 3, background: "teal" } });
  return { name, mimeType: "image/png", buffer: await canvas.png().toBuffer() };
}
