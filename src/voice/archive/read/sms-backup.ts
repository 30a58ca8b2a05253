import { LONGEST_ENTRY, SKIPPED } from "./archive.js";
import { type ArchiveInfo, type Collector, detached } from "./collector.js";
import { internationalForms, tidyHandle } from "./handles.js";
import { tooLong } from "./problems.js";
import type { Source } from "./source.js";
import { unixMoment } from "./timestamps.js";
import { type Attributes, readXml } from "./xml.js";

const WANTED = new Set(["count", "address", "date", "body", "contact_name", "type", "msg_box", "ct", "text"]);
const RECEIVED = "1";
const SENT = "2";
const FROM_ADDRESS = "137";
/** What Android writes for the phone's own number when it does not know it. */
const OWN_TOKEN = "insert-address-token";
const UNKNOWN = "Unknown";

interface Entry {
  attributes: Attributes;
  box: string | undefined;
  text: string;
  from?: string;
  to?: string[];
  hasMedia?: boolean;
}

export function isSmsBackup(head: string): boolean {
  return /^\s*</.test(head) && /<(?:smses|sms|mms)[\s/>]/.test(head);
}

/** Reads the XML of the Android app SMS Backup & Restore. */
export async function readSmsBackup(source: Source, collector: Collector): Promise<ArchiveInfo> {
  const contactNames = new Map<string, string>();
  const ownNumbers = new Set<string>();
  const soleRecipients = new Set<string>();
  let mms: Entry | undefined;
  let promised: string | undefined;
  let found = 0;

  function take({ attributes, box, text, from, to = [], hasMedia }: Entry): void {
    found++;
    const at = unixMoment(attributes.date);
    if (box === undefined) collector.skip(SKIPPED.noDirection);
    else if (box !== RECEIVED && box !== SENT) collector.skip(SKIPPED.unsent);
    else if (at === undefined) collector.skip(SKIPPED.undated);
    else if (hasMedia && text.trim() === "") collector.skip(SKIPPED.media);
    else {
      const name = present(attributes.contact_name?.replace(/^\(Unknown\)$/, ""));
      const listed = present(attributes.address?.trim())?.split("~").map(tidyHandle);
      const inAddrs = box === SENT ? to : from ? [from, ...to] : [];
      const addresses = listed?.sort() ?? (inAddrs.length > 0 ? [...new Set(inAddrs)].sort() : [name ?? UNKNOWN]);
      const chat = collector.chat(addresses.join("~"));
      if (!listed && box === RECEIVED && to.length === 1) soleRecipients.add(detached(to[0] as string));
      if (name && !contactNames.has(chat.key)) contactNames.set(chat.key, detached(name));
      if (box === SENT && from && !ownNumbers.has(from)) ownNumbers.add(detached(from));
      const other = addresses.length === 1 ? chat.key : (from ?? UNKNOWN);
      collector.addSms(chat, at, box === SENT ? collector.me : collector.person(other), text);
    }
  }

  await readXml(source, {
    wanted: WANTED,
    open(element, attributes) {
      if (element === "smses") promised = attributes.count;
      else if (element === "sms") take({ attributes, box: attributes.type, text: present(attributes.body) ?? "" });
      else if (element === "mms") mms = { attributes, box: attributes.msg_box, text: "" };
      else if (mms && element === "part") addPart(source, mms, attributes);
      else if (mms && element === "addr") addAddress(mms, attributes);
    },
    close(element) {
      if (element !== "mms" || !mms) return;
      take(mms);
      mms = undefined;
    },
  });

  if (Number(promised) > found) {
    collector.notices.push(`The backup says that it has ${Number(promised)} entries, but it holds ${found}.`);
  }
  nameChats(collector, contactNames, ownNumbers, soleRecipients);
  return { format: "SMS Backup & Restore", marksOwner: true, hasDuplicates: true };
}

/** The app writes the word "null" for what is absent. */
function present(value: string | undefined): string | undefined {
  return value === "null" || value === "" ? undefined : value;
}

function addAddress(mms: Entry, { address, type }: Attributes): void {
  const handle = tidyHandle(present(address) ?? "");
  if (handle === "" || handle === OWN_TOKEN) return;
  if (type === FROM_ADDRESS) mms.from = handle;
  else mms.to = [...(mms.to ?? []), handle];
}

function addPart(source: Source, mms: Entry, { ct, text }: Attributes): void {
  if (!ct?.toLowerCase().startsWith("text/plain")) mms.hasMedia ||= ct !== "application/smil";
  else if (present(text)) mms.text += (mms.text && "\n") + text;
  if (mms.text.length > LONGEST_ENTRY) throw tooLong(source.name, "a message");
}

/** Calls each chat after its contact, or else its number, whichever way that number was written. */
function nameChats(
  collector: Collector,
  contactNames: Map<string, string>,
  ownNumbers: Set<string>,
  soleRecipients: Set<string>,
): void {
  const international = internationalForms([...collector.chats.keys()].flatMap((key) => key.split("~")));
  const friends = new Set([...collector.people.keys(), ...collector.chats.keys()].map(international));
  // The only recipient of a received message is the owner, unless it is a friend in a group that leaves the owner out.
  const own = new Set([
    ...[...ownNumbers].map(international),
    ...[...soleRecipients].map(international).filter((number) => !friends.has(number)),
  ]);
  const othersIn = (key: string) => {
    const all = [...new Set(key.split("~").map(international))].sort();
    // Some phones list the owner's own number, which would make a group of every chat.
    const others = all.filter((number) => !own.has(number));
    return others.length > 0 ? others : all;
  };
  const names = new Map<string, string>();
  for (const [key, name] of contactNames) {
    const [only, another] = othersIn(key);
    if (only && !another) names.set(only, name);
  }
  for (const person of collector.people.values()) person.name = international(person.name);
  for (const chat of collector.chats.values()) {
    const others = othersIn(chat.key);
    // Messages with no number and no name may be from any number of people.
    chat.group = others.length > 1 || chat.key === UNKNOWN;
    chat.name = others.map((number) => names.get(number) ?? number).join(", ");
  }
}
