import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import type { Delivery, OutgoingMessage } from "../channel.js";
import { toDelivery } from "./delivery.js";
import { unknownOutcome } from "./faults.js";

const PAGE_SIZE = 100;
const MOST_PAGES = 10;
const TRIAL_PREFIX = /^Sent from your Twilio trial account -/;

/** Looks through Twilio's message list, which is newest first, for sends like `message`. Gives them oldest first. */
export async function findSent(client: Twilio, message: OutgoingMessage, since: number): Promise<Delivery[]> {
  // Twilio's dates are whole seconds.
  const earliest = Math.floor(since / 1000) * 1000;
  const isRecent = (listed: MessageInstance) => createdAt(listed) >= earliest;
  const recent = new Map<string, MessageInstance>();

  // No other filter is safe: a queued message has no date sent, and no sender until a Messaging Service picks one.
  let page = await client.messages.page({ to: message.to, pageSize: PAGE_SIZE });
  for (let pages = 1; ; pages++) {
    const found = page.instances.filter(isRecent);
    for (const listed of found) recent.set(listed.sid, listed);
    // The order is by date sent, not date created, so only a page that is wholly older ends the search.
    if (!page.nextPageUrl || (found.length === 0 && page.instances.length > 0)) break;
    if (pages === MOST_PAGES) throw unknownOutcome("Twilio's message list was too long to search");
    page = await client.messages.getPage(page.nextPageUrl);
  }

  return [...recent.values()]
    .filter((listed) => looksLike(listed, message))
    .reverse()
    .sort((a, b) => createdAt(a) - createdAt(b))
    .map((listed) => toDelivery(listed, Boolean(message.picture)));
}

function createdAt({ dateCreated }: MessageInstance): number {
  const time = dateCreated instanceof Date ? dateCreated.getTime() : Number.NaN;
  // Skipping the entry could hide the very message that we seek, and have it sent twice.
  if (Number.isNaN(time)) throw unknownOutcome("Twilio's message list was unreadable");
  return time;
}

function looksLike(listed: MessageInstance, message: OutgoingMessage): boolean {
  return (
    listed.direction.startsWith("outbound") &&
    (!listed.from || !message.from || listed.from === message.from) &&
    bare(listed.body ?? "") === bare(message.text) &&
    Number(listed.numMedia) > 0 === Boolean(message.picture)
  );
}

function bare(text: string): string {
  return text.replace(TRIAL_PREFIX, "").trim();
}
