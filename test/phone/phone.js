// The owner's paired Telegram and two friends there, through the real poller, on a clock that the test turns.
import { onTestFinished } from "vitest";
import { SECOND } from "../../src/clock.js";
import { hostFor } from "../../src/server/channel-host.js";
import { startConsole } from "../console/console.js";
import { startTelegram } from "../fakes/telegram.js";
import { until } from "../support/service.js";

export const ME = { id: 99, first_name: "Robin" };
export const SAM = { id: 11, first_name: "Sam" };
export const JO = { id: 12, first_name: "Jo" };
export const PUB = { id: -5, title: "Pub" };
export const PLEA = "i want to kill myself";

export async function startPhone(context, { env, ...options } = {}) {
  const telegram = await startTelegram();
  const allowed = { ...telegram.env, ALLOWED_TELEGRAM: "99, 11, 12, -5" };
  const world = await startConsole(context, { ...options, env: { ...allowed, ...env } });
  let count = 0;
  if (world.openai) world.openai.on.chat = () => `ha ${count++}`;
  const stopping = new AbortController();
  const channel = world.service.channels.of({ medium: "telegram" });
  const host = {
    ...hostFor(world.service, channel, stopping.signal),
    behind: async () => {},
    caughtUp: async () => {},
  };
  const polling = channel.poll(host).catch((error) => stopping.signal.aborted || Promise.reject(error));
  onTestFinished(async () => {
    stopping.abort();
    await Promise.all([polling, telegram.close()]);
  });

  const stored = () => until(() => telegram.pending.length === 0);
  const sentTo = ({ id }) => telegram.sent.filter(({ to, body }) => to === id && !body.includes("Reply STOP"));
  /** Does something in the app, and gives what each of them was sent for it. */
  async function after(action) {
    const before = telegram.sent.length;
    await action();
    await stored();
    await world.pass(SECOND);
    const fresh = (to) => sentTo(to).filter((message) => telegram.sent.indexOf(message) >= before);
    const bodies = (to) => fresh(to).map(({ body }) => body);
    return { me: bodies(ME), sam: bodies(SAM), jo: bodies(JO), group: bodies(PUB), alert: fresh(ME).at(-1) };
  }
  const friend = ({ id }) => world.store.friends.byHandle(`telegram:${id}`);
  for (const person of [ME, SAM, JO]) {
    await after(() => telegram.write(person, "/start"));
    await world.store.friends.update(
      (await friend(person)).id,
      person === ME ? { isPaired: 1 } : { name: person.first_name },
    );
  }
  const button = ({ buttons }, label) => buttons.find(({ text }) => text === label);
  return {
    ...world,
    ...{ telegram, stored, after, friend, button },
    say: (from, content, group) => after(() => telegram.write(from, content, group)),
    reply: (message, content) => after(() => telegram.reply(ME, message, content)),
    press: (message, label, from = ME) => after(() => telegram.press(from, button(message, label))),
    later: (ms) => after(() => world.pass(ms)),
  };
}

export const labelsOf = ({ rows }) => (rows ?? []).flat().map(({ text }) => text);
export const isPersona = (bodies) => bodies.length === 1 && /^ha \d+$/.test(bodies[0]);
