// The channels that a drill's friends can write on. Each has its settings, its faults, and the records of its fake.
import { startImsg } from "../../test/fakes/imsg.js";
import { startTelegram } from "../../test/fakes/telegram.js";
import { mediaOf, sender } from "./friends.js";

const SLOW = { slow: 2000 };
const OWNER = "+14155550199";
const either = (faults) => [true, false].flatMap((accept) => faults.map((fault) => ({ accept, ...fault })));
/** Both of a plan's kinds of address, as one number. */
const numberOf = (from) => from.replace("whatsapp:", "");

export const CHANNELS = {
  twilio: async () => ({
    setUp: { twilio: true },
    env: (port) => ({ PUBLIC_URL: `http://127.0.0.1:${port}`, ALLOWED_NUMBERS: "*", OWNER_NUMBER: OWNER }),
    faults: [
      SLOW,
      { status: 429, code: 20429 },
      ...either(["hang", "stall-body", "reset", 500, 503].map((then) => ({ then }))),
    ],
    sender: ({ twilio, env }, rate) => sender({ twilio, publicUrl: env.PUBLIC_URL, rate }),
  }),

  async telegram(context) {
    const fake = await startTelegram();
    context.onTestFinished(fake.close);
    const { photo, voice } = await mediaOf();
    return polled(fake, {
      env: { ALLOWED_TELEGRAM: "*" },
      faults: [SLOW, { status: 429, retryAfter: 1 }, ...either(["reset", 502].map((after) => ({ after })))],
      addressOf: (from) => Number(numberOf(from)),
      write({ from, kind, body }) {
        const media = { photo: () => ({ photo: fake.photo(photo) }), voice: () => ({ voice: fake.file(voice) }) }[
          kind
        ]?.();
        const { chat, message_id } = fake.write(
          { id: from, first_name: "Sam" },
          media ? { ...media, caption: body } : body,
        );
        return `telegram:${fake.env.TELEGRAM_BOT_TOKEN.split(":")[0]}:${chat.id}:${message_id}`;
      },
    });
  },

  async imessage(context) {
    const fake = await startImsg();
    context.onTestFinished(fake.close);
    const media = await mediaOf();
    const doubts = ["may_have_completed", "still_in_flight"].map((disposition) => ({
      code: -32001,
      data: { disposition },
    }));
    return polled(fake, {
      env: { ALLOWED_NUMBERS: "*", OWNER_NUMBER: OWNER },
      faults: [SLOW, { code: -32603, data: { retry_safe: true } }, ...either([...doubts, { after: "die" }])],
      injectors: {
        "imsg killed": async () => fake.kill(),
        "watch overflowed": async () => fake.overflow(),
        "database replaced": async () => fake.replaceDatabase(fake.rows),
      },
      addressOf: numberOf,
      write({ from, kind, body }) {
        const attachments = media[kind] ? [fake.file(kind, media[kind])] : [];
        return `imessage:${fake.write(from, body, { attachments }).guid}`;
      },
    });
  },
};

/** A text that is polled for cannot be refused, so each is owed, and counts as acknowledged when it was stored. */
function polled(fake, { env, write, ...rest }) {
  const send = (rate) => async (texts) => {
    for (const text of texts) {
      Object.assign(text, { sentAt: Date.now(), sid: write(text) });
      await new Promise((resolve) => setTimeout(resolve, 1000 / rate));
    }
  };
  return {
    ...rest,
    fake,
    setUp: { twilio: false },
    env: () => ({ ...fake.env, ...env }),
    sender: (_, rate) => send(rate),
  };
}
