import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import { DAY } from "../../clock.js";
import type { IncomingAttachment, ListedMessage } from "../channel.js";
import { poolOf } from "./account.js";
import { twilioFault, unknownOutcome } from "./faults.js";
import { senderAt } from "./policy.js";
import type { TwilioSettings } from "./settings.js";

const PAGE_SIZE = 100;

/** What Twilio has taken in for us since `since`, oldest first. Messages to the account's other numbers are not read. */
export async function listReceived(
  client: Twilio,
  settings: TwilioSettings,
  since: number,
  alsoTo: string[],
): Promise<ListedMessage[]> {
  const numbers = await ourNumbers(client, settings);
  // A page can repeat the end of the last one, when a message arrives between the two.
  const found = new Map<string, MessageInstance>();
  for (const to of new Set([...numbers, ...numbers.map((number) => `whatsapp:${number}`), ...alsoTo])) {
    for await (const listed of newestFirst(client, to, since)) found.set(listed.sid, listed);
  }
  // One that is still "receiving" lacks its media, and will be listed again.
  return [...found.values()]
    .filter(({ direction, status }) => direction === "inbound" && status !== "receiving")
    .reverse()
    .sort((a, b) => sentAt(a) - sentAt(b))
    .map((listed) => ({
      externalId: listed.sid,
      ...senderAt(listed.from),
      to: listed.to,
      text: listed.body ?? "",
      sentAt: sentAt(listed),
      listAttachments: async () => (Number(listed.numMedia) > 0 ? listMedia(client, settings, listed.sid) : []),
    }));
}

async function ourNumbers(client: Twilio, { phoneNumber, messagingServiceSid }: TwilioSettings): Promise<string[]> {
  if (phoneNumber || !messagingServiceSid) return phoneNumber ? [phoneNumber] : [];
  return poolOf(client, messagingServiceSid);
}

async function* newestFirst(client: Twilio, to: string, since: number): AsyncGenerator<MessageInstance> {
  // Twilio documents this filter in whole GMT days.
  const dateSentAfter = new Date(Math.floor(since / DAY) * DAY);
  let page = await client.messages.page({ to, dateSentAfter, pageSize: PAGE_SIZE });
  for (;;) {
    const recent = page.instances.filter((listed) => sentAt(listed) >= since);
    yield* recent;
    if (!page.nextPageUrl || (recent.length === 0 && page.instances.length > 0)) return;
    page = await client.messages.getPage(page.nextPageUrl);
  }
}

function sentAt({ dateSent, dateCreated }: MessageInstance): number {
  const date = [dateSent, dateCreated].find((one) => one instanceof Date && !Number.isNaN(one.getTime()));
  if (!date) throw unknownOutcome("Twilio's message list was unreadable");
  return date.getTime();
}

async function listMedia(client: Twilio, { apiUrl }: TwilioSettings, sid: string): Promise<IncomingAttachment[]> {
  try {
    return (await client.messages(sid).media.list())
      .filter(({ contentType }) => contentType !== "application/smil")
      .map(({ uri }) => ({ url: apiUrl + uri.replace(/\.json$/, "") }));
  } catch (error) {
    throw twilioFault(error);
  }
}
