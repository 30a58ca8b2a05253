import type { Delivery } from "../channel.js";

type Problem = NonNullable<Delivery["problem"]>;

interface KnownError {
  codes: number[];
  advice: string;
  cause?: Problem["cause"];
  /** Twilio gives this code both for texts and for pictures, and a text may still get through where a picture did not. */
  blocksPictures?: true;
  /** At create, the same request may work later. */
  retryable?: true;
}

const KNOWN_ERRORS: KnownError[] = [
  {
    codes: [20003],
    advice:
      "Twilio refused the credentials. Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN, and that the account has funds.",
  },
  {
    codes: [20005, 30002],
    advice: "The Twilio account is suspended or closed. Check its balance and standing in the Twilio console.",
  },
  {
    codes: [20404],
    advice: "Twilio does not know this account or resource. Check TWILIO_ACCOUNT_SID and TWILIO_API_URL.",
  },
  {
    codes: [20429],
    advice: "Twilio is getting too many requests at once. If this lasts, lower WORKER_CONCURRENCY.",
    retryable: true,
  },
  {
    codes: [21611, 30001, 30022],
    advice: "The number is sending faster than it is allowed to. If this lasts, raise BUBBLE_GAP_MS.",
    retryable: true,
  },
  {
    codes: [21610],
    advice: "This friend has opted out. Only they can undo that, by texting START.",
    cause: "opted-out",
  },
  {
    codes: [21211, 21614, 30005, 30006],
    advice: "The friend's number is not a working mobile number. They need to write from one.",
  },
  {
    codes: [21408],
    advice:
      "Sending to this country is turned off. Turn it on in the Twilio console, under Messaging, Geo permissions.",
    blocksPictures: true,
  },
  {
    codes: [21212, 21606, 21659, 21660],
    advice:
      "The number that we send from cannot send this message. Check that TWILIO_PHONE_NUMBER is this account's, and can send SMS and MMS.",
    blocksPictures: true,
  },
  {
    codes: [21612, 21910],
    advice: "Twilio has no route from our number to this friend's. Use a number in their country, or WhatsApp.",
    blocksPictures: true,
  },
  {
    codes: [21701, 21703, 21704, 21712],
    advice:
      "The Messaging Service is missing or does not hold our number. Check TWILIO_MESSAGING_SERVICE_SID and its sender pool.",
  },
  {
    codes: [21608, 572002],
    advice:
      "A trial account can text only verified numbers. Verify this one in the Twilio console, or upgrade the account.",
  },
  { codes: [21654, 572006], advice: "A trial account can send only Twilio's templates. Upgrade the account." },
  {
    codes: [21609],
    advice: "Twilio refused the address for delivery reports. Set PUBLIC_URL to a public https address.",
  },
  { codes: [21617, 21658], advice: "The message is over Twilio's limit of 1,600 characters, and has to be split." },
  { codes: [21602, 21619], advice: "The message had neither text nor a picture, so there was nothing to send." },
  {
    codes: [11200, 12300, 21620, 63019],
    advice: "Twilio could not fetch the picture. Check that PUBLIC_URL reaches this server from the internet.",
    cause: "picture-refused",
  },
  {
    codes: [11751, 30019],
    advice: "The message is too big for the friend's carrier. A link to a picture still gets through.",
    cause: "picture-refused",
  },
  {
    codes: [21621],
    advice: "Our number cannot send MMS. Set TWILIO_PHONE_NUMBER to one that can.",
    cause: "picture-refused",
  },
  {
    codes: [30011],
    advice: "The friend's number or carrier does not take MMS. A link to a picture still gets through.",
    cause: "picture-refused",
  },
  { codes: [30003], advice: "The friend's phone is off or out of reach. It may take messages later." },
  { codes: [30004], advice: "The friend or their carrier has blocked our number. They need to unblock it." },
  {
    codes: [30007],
    advice: "The carrier filtered the message as spam. Check the number's registration in the Twilio console.",
  },
  {
    codes: [30008, 30500],
    advice: "The message was lost at Twilio or the carrier. If this lasts, ask Twilio's support.",
  },
  { codes: [30032], advice: "The toll-free number is not verified. Submit its verification in the Twilio console." },
  {
    codes: [30034],
    advice:
      "The number is not registered for A2P 10DLC. Register it in the Twilio console, and set TWILIO_MESSAGING_SERVICE_SID.",
  },
  {
    codes: [30036],
    advice:
      "The message waited in Twilio's queue until it was stale. Check the number's sending rate in the Twilio console.",
  },
  {
    codes: [63007],
    advice: "The number is not a WhatsApp sender. Register it in the Twilio console, or use the sandbox.",
  },
  { codes: [63015], advice: "This friend is not in the WhatsApp sandbox. They need to send its join code again." },
  {
    codes: [63016],
    advice: "WhatsApp allows replies only for 24 hours after a friend's last message. They need to write first.",
  },
];

/** One of Twilio's error codes, from a refused send or a delivery report, in plain words with the fix. */
export function explainCode(code: number | undefined, hasPicture = false): Problem & { retryable: boolean } {
  if (!code) return { message: "Twilio gave no reason. See the message log in the Twilio console.", retryable: false };
  const known = KNOWN_ERRORS.find(({ codes }) => codes.includes(code));
  const advice =
    known?.advice ?? `Twilio refused the message. See https://www.twilio.com/docs/api/errors/${code} for the fix.`;
  const cause = hasPicture && known?.blocksPictures ? "picture-refused" : known?.cause;
  return {
    message: `${advice} (Twilio error ${code})`,
    ...(cause && { cause }),
    retryable: known?.retryable ?? false,
  };
}
