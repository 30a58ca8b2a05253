// Who texts what, and the sending of it.
import { setTimeout as sleep } from "node:timers/promises";
import { silentWav } from "../../test/media/recordings.js";
import { phonePhoto } from "../../test/support/pictures.js";

/** Well under TEXTS_PER_CONTACT_PER_HOUR. The words are few, or BOT_TURNS would take fast friends for programs. */
const TEXTS_PER_FRIEND = 20;
const CHAT = ["ha", "no way", "nice", "karaoke?", "so tired", "ok then"];
/** Twilio's times are whole seconds, and a STOP wins over a START in the same one. */
const AFTER_STOP = 2000;
const AFTER_FAILURE = 1500;
const WEBHOOK_CONCURRENCY = 16;

/** Gives `count` texts as `{ number, from, kind, body, isRepeated }`. One friend in five says STOP; half of those come back. */
export function planTexts(count, random) {
  const friends = Array.from({ length: Math.max(10, Math.ceil(count / TEXTS_PER_FRIEND)) }, (_, index) => ({
    from: `${index % 2 ? "whatsapp:" : ""}+1${201 + Math.floor(index / 100)}55501${String(index % 100).padStart(2, "0")}`,
    stops: index % 5 === 0,
    returns: index % 20 < 10,
    texts: [],
  }));
  const plan = [];
  while (plan.length < count) {
    for (const friend of random.shuffled(friends)) {
      for (let burst = random.pick([1, 1, 1, 2, 3]); burst > 0 && plan.length < count; burst--) {
        const text = { number: plan.length, from: friend.from, isRepeated: random.chance(0.02) };
        friend.texts.push(Object.assign(text, ordinary(`q${text.number}`, random)));
        plan.push(text);
      }
    }
  }
  for (const { texts, returns } of friends.filter(({ stops, texts }) => stops && texts.length >= 5)) {
    const at = 1 + Math.floor(random.fraction() * (texts.length - 4));
    Object.assign(texts[at], { kind: "stop", body: "STOP" });
    if (returns) Object.assign(texts[at + 2], { kind: "start", body: "START" });
  }
  return plan;
}

function ordinary(tag, random) {
  const roll = random.fraction();
  if (roll < 0.02) return { kind: "day", body: `what did you do today? ${tag}` };
  if (roll < 0.04) return { kind: "photo", body: tag };
  if (roll < 0.05) return { kind: "voice", body: tag };
  if (roll < 0.06) return { kind: "reminder", body: `/remind in 5 seconds to ${tag}` };
  return { kind: "chat", body: `${random.pick(CHAT)} ${tag}` };
}

export async function mediaOf() {
  return { photo: await phonePhoto({ width: 640, height: 480 }), voice: silentWav(2) };
}

/** Gives a function that sends texts at up to `rate` a second, and notes on each its `sentAt`, and any `acknowledgedAt` and `sid`. */
export async function sender({ twilio, publicUrl, rate }) {
  const { photo, voice } = await mediaOf();
  const media = { photo: [{ type: "image/jpeg", bytes: photo }], voice: [{ type: "audio/wav", bytes: voice }] };
  const latest = new Map();

  async function send(text, before) {
    const previous = await before;
    if (previous?.kind === "stop") await sleep(Math.max(0, previous.sentAt + AFTER_STOP - Date.now()));
    const message = { from: text.from, body: text.body, media: media[text.kind] };
    text.sentAt = Date.now();
    const answer = await twilio.text(publicUrl, message).catch(() => undefined);
    // As with Twilio, a webhook that fails is not tried again, and one that succeeds may still come twice.
    if (answer?.status !== 200) await sleep(AFTER_FAILURE);
    else {
      Object.assign(text, { acknowledgedAt: Date.now(), sid: answer.sid });
      if (text.isRepeated) await twilio.text(publicUrl, { ...message, sid: answer.sid }).catch(() => {});
    }
    return text;
  }

  return async (texts) => {
    const inFlight = new Set();
    for (const text of texts) {
      // Each friend waits for their last webhook to end, so that their texts have an order to keep.
      const sending = send(text, latest.get(text.from)).finally(() => inFlight.delete(sending));
      latest.set(text.from, sending);
      inFlight.add(sending);
      await sleep(1000 / rate);
      if (inFlight.size >= WEBHOOK_CONCURRENCY) await Promise.race(inFlight);
    }
    await Promise.all(inFlight);
  };
}
