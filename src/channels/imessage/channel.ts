// iMessage through imsg. It uses only methods that work with System Integrity Protection on.

import type { CountryCode } from "libphonenumber-js";
import { z } from "zod";
import { SECOND } from "../../clock.js";
import { toHandle } from "../../text/phone-numbers.js";
import type { Channel, Delivery, IncomingMessage, OutgoingMessage } from "../channel.js";
import { contactAt, FREE } from "../channels.js";
import { Imsg } from "./child.js";
import { inDoubt } from "./faults.js";
import { readAttachment, withFile } from "./files.js";
import { ourAddress, pagesAfter, type Row, readRow } from "./rows.js";
import { watch } from "./watch.js";

export interface IMessageSettings {
  command: string;
  owner?: string;
  country: CountryCode;
}

/** AppleScript gets 150 seconds, and imsg 8 more to find the row. */
const SEND_TIMEOUT = 180 * SECOND;
/** How far back from the newest row a send in doubt is looked for. */
const ROWS_TO_SEARCH = 2000;
/** For spotting echoes of our own sends. A shorter text may well be a friend's own "lol" to ours. */
const ECHO = { within: 20 * SECOND, length: 12, kept: 50 };

const accepted = z.object({ ok: z.literal(true), guid: z.string().nullish() });

export function imessageChannel({ command, owner, country }: IMessageSettings): Channel {
  const imsg = new Imsg(command);
  const startedAt = Date.now();
  const ownAddresses = new Set<string>();
  const recentSends: { chat: string; text: string; at: number }[] = [];
  let newestRow = 0;

  function noteSend(chat: string, text: string, at: number): void {
    if (text.length >= ECHO.length && recentSends.push({ chat, text, at }) > ECHO.kept) recentSends.shift();
  }

  /** A text to oneself comes as a second row that is not marked as ours, and so at times does a reply. */
  function read(row: Row): IncomingMessage | undefined {
    newestRow = row.id;
    ownAddresses.add(ourAddress(row, country));
    if (row.is_from_me) return void noteSend(row.chat_guid, row.text, row.created_at);
    const isEcho = recentSends.some(
      ({ chat, text, at }) =>
        chat === row.chat_guid && text === row.text && Math.abs(row.created_at - at) < ECHO.within,
    );
    return isEcho || ownAddresses.has(toHandle(row.sender, country) ?? "") ? undefined : readRow(row, country);
  }

  async function post({ to, token }: OutgoingMessage, content: { text: string } | { file: string }): Promise<Delivery> {
    // `to` alone would also match contacts' names, and could go out as an SMS.
    const target = to.includes(";") ? { chat_guid: to } : { to, service: "imessage", allow_sms_fallback: false };
    if ("text" in content) noteSend(to, content.text, Date.now());
    const answer = await imsg.request("send", { ...target, ...content, transport: "applescript" }, SEND_TIMEOUT);
    const { data } = accepted.safeParse(answer);
    if (!data) throw inDoubt("imsg did not say that Messages took it");
    return { externalId: data.guid || `sent-${token}`, status: "accepted" };
  }

  return {
    name: "imessage",
    carrier: { name: "Apple", gets: "Carries every iMessage, encrypted. A copy stays in Messages on the owner's Mac." },
    owner: owner ? { handle: owner, medium: "imessage", theirs: owner, ours: "" } : undefined,
    policy: () => FREE,
    parseHandle: (typed) => (typed.includes("@") ? toHandle(typed, country) : undefined),
    showHandle: (handle) => (handle.startsWith("imessage:") ? "iMessage group" : undefined),
    contact: (known) => contactAt(known.find(Boolean)),
    poll: (host) => watch(imsg, { startedAt, read }, host),
    fetchAttachment: (url, maxBytes) => readAttachment(imsg, url, maxBytes),
    close: () => imsg.end(),
    sendTimeoutMs: 2 * SEND_TIMEOUT + 10 * SECOND,
    mayMissSent: true,

    async send(message) {
      const { text, picture } = message;
      if (!picture) return post(message, { text });
      const delivery = await withFile(picture.jpeg, (file) => post(message, { file }));
      // It is a send of its own. If it fails, the picture must not go again for it.
      if (text) await post(message, { text }).catch(() => {});
      return delivery;
    },

    async findSent({ to, text, picture }, since) {
      const isIt = (row: Row): boolean =>
        row.is_from_me &&
        row.created_at >= since &&
        (row.chat_guid === to || row.chat_identifier.toLowerCase() === to) &&
        (picture ? Boolean(row.attachments?.length) : row.text === text);
      const found: Row[] = [];
      for await (const page of pagesAfter(imsg, newestRow - ROWS_TO_SEARCH)) {
        found.push(...page.filter(isIt));
        newestRow = page.at(-1)?.id ?? newestRow;
      }
      return found.map(({ guid }) => ({ externalId: guid, status: "accepted" }));
    },
  };
}
