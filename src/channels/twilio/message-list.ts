// Reading Twilio's message list: for texts whose webhook was missed, and for sends whose outcome is unknown.

import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import { DAY } from "../../clock.js";
import type { Delivery, IncomingAttachment, ListedMessage, OutgoingMessage } from "../channel.js";
import { poolOf } from "./account.js";
import { attachmentAt } from "./attachments.js";
import { toDelivery } from "./delivery.js";
import { unknownOutcome, withFaults } from "./faults.js";
import { senderAt } from "./policy.js";
import type { TwilioSettings } from "./settings.js";

const PAGE_SIZE = 100;
const MAX_PAGES_TO_SEARCH = 10;
const TRIAL_PREFIX = /^Sent from your Twilio trial account -/;

/** Sends like `message` that Twilio has accepted since `since`, oldest first. */
export async function findSent(client: Twilio, message: OutgoingMessage, since: number): Promise<Delivery[]> {
  // Twilio's dates are whole seconds.
  const earliest = Math.floor(since / 1000) * 1000;
  // No other filter is safe: a queued message has no date sent, and no sender until a Messaging Service picks one.
  const recent = await listRecent(
    client,
    { to: message.to },
    (listed) => createdAt(listed) >= earliest,
    MAX_PAGES_TO_SEARCH,
  );
  return oldestFirst(recent, createdAt)
    .filter((listed) => looksLike(listed, message))
    .map((listed) => toDelivery(listed, Boolean(message.picture)));
}

function looksLike(listed: MessageInstance, message: OutgoingMessage): boolean {
  const bare = (text: string): string => text.replace(TRIAL_PREFIX, "").trim();
  return (
    listed.direction.startsWith("outbound") &&
    (!listed.from || !message.from || listed.from === message.from) &&
    bare(listed.body ?? "") === bare(message.text) &&
    Number(listed.numMedia) > 0 === Boolean(message.picture)
  );
}

/** What Twilio has taken in for us since `since`, oldest first. Messages to the account's other numbers are not read. */
export async function listReceived(
  client: Twilio,
  settings: TwilioSettings,
  since: number,
  alsoTo: string[],
): Promise<ListedMessage[]> {
  const numbers = await ourNumbers(client, settings);
  // Twilio documents this filter in whole GMT days.
  const dateSentAfter = new Date(Math.floor(since / DAY) * DAY);
  const found: MessageInstance[] = [];
  for (const to of new Set([...numbers, ...numbers.map((number) => `whatsapp:${number}`), ...alsoTo])) {
    found.push(...(await listRecent(client, { to, dateSentAfter }, (listed) => sentAt(listed) >= since)));
  }
  // One that is still "receiving" lacks its media, and will be listed again.
  return oldestFirst(found, sentAt)
    .filter(({ direction, status }) => direction === "inbound" && status !== "receiving")
    .map((listed) => ({
      externalId: listed.sid,
      ...senderAt(listed.from),
      to: listed.to,
      text: listed.body ?? "",
      sentAt: sentAt(listed),
      listAttachments: async () => (Number(listed.numMedia) > 0 ? listMedia(client, settings, listed) : []),
    }));
}

async function ourNumbers(client: Twilio, { phoneNumber, messagingServiceSid }: TwilioSettings): Promise<string[]> {
  if (phoneNumber || !messagingServiceSid) return phoneNumber ? [phoneNumber] : [];
  return poolOf(client, messagingServiceSid);
}

async function listMedia(
  client: Twilio,
  { apiUrl }: TwilioSettings,
  { sid, from }: { sid: string; from: string },
): Promise<IncomingAttachment[]> {
  return withFaults(async () =>
    (await client.messages(sid).media.list()).flatMap(({ uri, contentType }) =>
      attachmentAt(apiUrl + uri.replace(/\.json$/, ""), contentType, from),
    ),
  );
}

/** Pages through the list, which is newest first, until it has passed the recent messages. */
async function listRecent(
  client: Twilio,
  filter: { to: string; dateSentAfter?: Date },
  isRecent: (listed: MessageInstance) => boolean,
  maxPages = Number.POSITIVE_INFINITY,
): Promise<MessageInstance[]> {
  const all: MessageInstance[] = [];
  let page = await client.messages.page({ ...filter, pageSize: PAGE_SIZE });
  for (let pages = 1; ; pages++) {
    const recent = page.instances.filter(isRecent);
    all.push(...recent);
    // The order is by date sent, not date created, so only a page that is wholly older ends the search.
    if (!page.nextPageUrl || (recent.length === 0 && page.instances.length > 0)) return all;
    if (pages === maxPages) throw unknownOutcome("Twilio's message list was too long to search");
    page = await client.messages.getPage(page.nextPageUrl);
  }
}

/** Drops duplicates too: a page repeats the end of the last one when a message arrives between the two. */
function oldestFirst(list: MessageInstance[], timeOf: (listed: MessageInstance) => number): MessageInstance[] {
  const bySid = new Map(list.map((listed) => [listed.sid, listed]));
  return [...bySid.values()].reverse().sort((a, b) => timeOf(a) - timeOf(b));
}

const createdAt = (listed: MessageInstance): number => firstValidTime(listed.dateCreated);
const sentAt = (listed: MessageInstance): number => firstValidTime(listed.dateSent, listed.dateCreated);

function firstValidTime(...dates: Date[]): number {
  const date = dates.find((one) => one instanceof Date && !Number.isNaN(one.getTime()));
  // Skipping the entry could lose a text, or hide the very send that we seek and have it sent twice.
  if (!date) throw unknownOutcome("Twilio's message list was unreadable");
  return date.getTime();
}
