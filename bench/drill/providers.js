// Makes the fakes of the channel and the models unreliable, and keeps their bill.
import { setTimeout as sleep } from "node:timers/promises";
import { chat } from "../../test/fakes/openai/chat.js";
import { echo } from "./echo.js";

/** In dollars: a million tokens, a picture, a minute, a segment or a message. The service is told the same prices. */
const PRICES = { in: 1, out: 5, picture: 0.04, minute: 0.006, sms: 0.0083, mms: 0.022, whatsapp: 0.005 };
export const PRICE_SETTINGS = {
  ...Object.fromEntries(
    ["PERSONA", "VISION", "UTILITY"].flatMap((role) => [
      [`${role}_PRICE_IN`, PRICES.in],
      [`${role}_PRICE_OUT`, PRICES.out],
    ]),
  ),
  IMAGE_PRICE: PRICES.picture,
  SPEECH_PRICE: PRICES.minute,
  SMS_PRICE: PRICES.sms,
  MMS_PRICE: PRICES.mms,
  WHATSAPP_PRICE: PRICES.whatsapp,
  // The bill is of what the service can refuse.
  INCOMING_PRICE: 0,
};

const FAULT_RATE = 0.04;
const SLOW = { slow: 2000 };
const BREAKS = ["hang", "stall-body", "reset"];
const MODEL_FAULTS = [
  SLOW,
  { status: 429, error: { code: "rate_limit_exceeded" }, headers: { "retry-after": "1" } },
  { status: 500, error: "The server had an error." },
  { status: 503 },
  ...BREAKS.map((fault) => ({ fault })),
];
const DIARY = { moments: ["00:10", "07:30", "09:00"].map((time, lap) => ({ time, text: `swam ${lap + 2} laps` })) };

export function unreliableProviders({ twilio, openai }, channel, random) {
  const rates = { channel: FAULT_RATE, models: FAULT_RATE };
  const faults = { channel: 0, models: 0 };
  let modelBill = 0;

  async function maybeFault(provider, choices) {
    if (!random.chance(rates[provider])) return undefined;
    faults[provider]++;
    const fault = random.pick(choices);
    return fault.slow ? sleep(fault.slow) : fault;
  }
  const fake = twilio ?? channel.fake;
  fake.onSend = fake.onList = fake.onPoll = () => maybeFault("channel", channel.faults);
  const paidFor = twilio?.sent ?? [];

  const byToken = async (body, content) => {
    const { usage } = await chat.answer(body, [content], "openai");
    return (usage.prompt_tokens * PRICES.in + usage.completion_tokens * PRICES.out) / 1e6;
  };
  const calls = {
    chat: { price: byToken, write: ({ messages }) => echo(messages.at(-1).content) },
    json: { price: byToken, write: (body) => (body.response_format.json_schema.name === "diary" ? DIARY : undefined) },
    vision: { price: byToken },
    image: { price: () => PRICES.picture },
    speech: { price: () => (2 / 60) * PRICES.minute, write: () => "hi there" },
    moderation: { price: () => 0 },
  };
  const asked = {};
  for (const [kind, { price, write }] of Object.entries(calls)) {
    asked[kind] = 0;
    openai.on[kind] = async (body) => {
      asked[kind]++;
      // The fake would keep every prompt.
      openai.calls.length = 0;
      const content = write?.(body);
      const fault = await maybeFault("models", MODEL_FAULTS);
      // A call that is cut off is billed in full. Only an error status is free.
      const cost = fault?.status ? 0 : await price(body, content);
      modelBill += cost;
      return fault ?? content;
    };
  }

  let reported = 0;
  return {
    faults,
    asked,
    billed: () => paidFor.reduce((sum, message) => sum + priceOfMessage(message), modelBill),
    /** Every call to the "channel" or "models" goes wrong for a while. */
    async outage(provider, ms) {
      rates[provider] = 1;
      await sleep(ms);
      rates[provider] = FAULT_RATE;
    },
    /** One bad page spoils a whole reading of Twilio's list, and by the end it has a hundred. Sends and models stay bad. */
    stopListFaults: () => Object.assign(fake, { onList: undefined }),
    /** Sends status callbacks for some of the messages that are new since the last time. */
    async reportDeliveries() {
      const some = paidFor.slice(reported).filter(() => random.chance(0.2));
      reported = paidFor.length;
      for (const message of some) await twilio.report(message, "delivered").catch(() => {});
    },
  };
}

function priceOfMessage({ to, body, mediaUrls }) {
  if (to.startsWith("whatsapp:")) return PRICES.whatsapp;
  if (mediaUrls.length > 0) return PRICES.mms;
  const [alone, joined] = /^[ -~\n]*$/.test(body) ? [160, 153] : [70, 67];
  return PRICES.sms * (body.length <= alone ? 1 : Math.ceil(body.length / joined));
}
