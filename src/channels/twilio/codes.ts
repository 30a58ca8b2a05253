import type { Delivery } from "../channel.js";

type Problem = NonNullable<Delivery["problem"]>;

interface Meaning {
  codes: number[];
  words: string;
  cause?: Problem["cause"];
  /** Twilio gives this code both for texts and for pictures, and a text may still get through where a picture did not. */
  blocksPictures?: true;
  /** At create, the same request may work later. */
  retryable?: true;
}

const MEANINGS: Meaning[] = [
  {
    codes: [20003],
    words:
      "Twilio refused the credentials. Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN, and that the account has funds.",
  },
  {
    codes: [20005, 30002],
    words: "The Twilio account is suspended or closed. Check its balance and standing in the Twilio console.",
  },
  {
    codes: [20404],
    words: "Twilio does not know this account or resource. Check TWILIO_ACCOUNT_SID and TWILIO_API_URL.",
  },
  {
    codes: [20429],
    words: "Twilio is getting too many requests at once. If this lasts, lower WORKER_CONCURRENCY.",
    retryable: true,
  },
  {
    codes: [21611, 30001, 30022],
    words: "The number is sending faster than it is allowed to. If this lasts, raise BUBBLE_GAP_MS.",
    retryable: true,
  },
  {
    codes: [21610],
    words: "This friend has opted out. Only they can undo that, by texting START.",
    cause: "opted-out",
  },
  {
    codes: [21211, 21614, 30005, 30006],
    words: "The friend's number is not a working mobile number. They need to write from one.",
  },
  {
    codes: [21408],
    words: "Sending to this country is turned off. Turn it on in the Twilio console, under Messaging, Geo permissions.",
    blocksPictures: true,
  },
  {
    codes: [21212, 21606, 21659, 21660],
    words:
      "The number that we send from cannot send this message. Check that TWILIO_PHONE_NUMBER is this account's, and can send SMS and MMS.",
    blocksPictures: true,
  },
  {
    codes: [21612, 21910],
    words: "Twilio has no route from our number to this friend's. Use a number in their country, or WhatsApp.",
    blocksPictures: true,
  },
  {
    codes: [21701, 21703, 21704, 21712],
    words:
      "The Messaging Service is missing or does not hold our number. Check TWILIO_MESSAGING_SERVICE_SID and its sender pool.",
  },
  {
    codes: [21608, 572002],
    words:
      "A trial account can text only verified numbers. Verify this one in the Twilio console, or upgrade the account.",
  },
  { codes: [21654, 572006], words: "A trial account can send only Twilio's templates. Upgrade the account." },
  {
    codes: [21609],
    words: "Twilio refused the address for delivery reports. Set PUBLIC_URL to a public https address.",
  },
  { codes: [21617, 21658], words: "The message is over Twilio's limit of 1,600 characters, and has to be split." },
  { codes: [21602, 21619], words: "The message had neither text nor a picture, so there was nothing to send." },
  {
    codes: [11200, 12300, 21620, 63019],
    words: "Twilio could not fetch the picture. Check that PUBLIC_URL reaches this server from the internet.",
    cause: "picture-refused",
  },
  {
    codes: [11751, 30019],
    words: "The message is too big for the friend's carrier. A link to a picture still gets through.",
    cause: "picture-refused",
  },
  {
    codes: [21621],
    words: "Our number cannot send MMS. Set TWILIO_PHONE_NUMBER to one that can.",
    cause: "picture-refused",
  },
  {
    codes: [30011],
    words: "The friend's number or carrier does not take MMS. A link to a picture still gets through.",
    cause: "picture-refused",
  },
  { codes: [30003], words: "The friend's phone is off or out of reach. It may take messages later." },
  { codes: [30004], words: "The friend or their carrier has blocked our number. They need to unblock it." },
  {
    codes: [30007],
    words: "The carrier filtered the message as spam. Check the number's registration in the Twilio console.",
  },
  {
    codes: [30008, 30500],
    words: "The message was lost at Twilio or the carrier. If this lasts, ask Twilio's support.",
  },
  { codes: [30032], words: "The toll-free number is not verified. Submit its verification in the Twilio console." },
  {
    codes: [30034],
    words:
      "The number is not registered for A2P 10DLC. Register it in the Twilio console, and set TWILIO_MESSAGING_SERVICE_SID.",
  },
  {
    codes: [30036],
    words:
      "The message waited in Twilio's queue until it was stale. Check the number's sending rate in the Twilio console.",
  },
  {
    codes: [63007],
    words: "The number is not a WhatsApp sender. Register it in the Twilio console, or use the sandbox.",
  },
  { codes: [63015], words: "This friend is not in the WhatsApp sandbox. They need to send its join code again." },
  {
    codes: [63016],
    words: "WhatsApp allows replies only for 24 hours after a friend's last message. They need to write first.",
  },
];

/** One of Twilio's error codes, from a refused send or a delivery report, in plain words with the fix. */
export function explainCode(code: number | undefined, hasPicture = false): Problem & { retryable: boolean } {
  if (!code) return { message: "Twilio gave no reason. See the message log in the Twilio console.", retryable: false };
  const meaning = MEANINGS.find(({ codes }) => codes.includes(code));
  const words =
    meaning?.words ?? `Twilio refused the message. See https://www.twilio.com/docs/api/errors/${code} for the fix.`;
  const cause = hasPicture && meaning?.blocksPictures ? "picture-refused" : meaning?.cause;
  return {
    message: `${words} (Twilio error ${code})`,
    ...(cause && { cause }),
    retryable: meaning?.retryable ?? false,
  };
}
