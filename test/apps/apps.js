// The built command on Telegram or iMessage alone: no Twilio setting, and no public URL.
import { startImsg } from "../fakes/imsg.js";
import { startTelegram } from "../fakes/telegram.js";
import { runCommand } from "../support/command.js";
import { startService } from "../support/service.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";

export const SAM = { id: 5_000_000_011, first_name: "Sam", username: "Sam_K" };
export const JO = { id: 12, first_name: "Jo" };
export const EVE = { id: 13, first_name: "Eve", username: "eve99" };
export const OWNER = "+14155550199";

const isDisclosure = (text) => text.startsWith("This is Robin's AI stand-in.");

/** The persona says back what it was told, after "re". */
export async function startApps(context, { apps = ["telegram"], env = {}, before, ...options } = {}) {
  const telegram = apps.includes("telegram") ? await startTelegram() : undefined;
  const imsg = apps.includes("imessage") ? await startImsg() : undefined;
  context.onTestFinished(() => Promise.all([telegram?.close(), imsg?.close()]));
  const service = await startService(context, {
    twilio: false,
    ...options,
    env: {
      ...{ PUBLIC_URL: "", JOB_LEASE_MS: "4000", ALLOWED_TELEGRAM: `@sam_k, ${JO.id}` },
      ...{ ALLOWED_NUMBERS: imsg ? `${ANA}, ${BEN}, Cy@Example.com` : "" },
      ...telegram?.env,
      ...imsg?.env,
      ...env,
    },
    async before(started) {
      if (started.openai) started.openai.on.chat = (body) => `re ${lastSaid(body).replaceAll("\n", " / ")}`;
      await before?.({ ...started, telegram, imsg });
    },
  });
  const allTo = (to) => (to.id ? telegram : imsg).textsTo(to);
  const repliesTo = (to) => allTo(to).filter((text) => !isDisclosure(text));
  const write = (from, text) => (from.id ? telegram : imsg).write(from, text);
  const replies = (to, count) => service.until(() => repliesTo(to).length >= count && repliesTo(to));
  return Object.assign(service, {
    ...{ telegram, imsg, allTo, repliesTo, write },
    /** Waits for this many, leaving out the disclosure. */
    replies,
    /** Gives the next reply. */
    async ask(from, text) {
      const count = repliesTo(from).length;
      write(from, text);
      return (await replies(from, count + 1))[count];
    },
    run: (...args) => runCommand(args, { env: service.env, cwd: service.folder }),
    async api(method, path, body) {
      const headers = { ...service.signedIn, ...(body && { "content-type": "application/json" }) };
      const url = `${service.consoleUrl}/api/console/${path}`;
      return (await fetch(url, { method, headers, body: JSON.stringify(body) })).json();
    },
    friend: (search) =>
      service.until(async () => (await service.api("GET", `friends?search=${encodeURIComponent(search)}`)).friends[0]),
    prompts: () => JSON.stringify(service.calls("chat").at(-1).messages),
  });
}
