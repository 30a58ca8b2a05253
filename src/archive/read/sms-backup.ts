import { LONGEST_ENTRY, SKIPPED } from "./archive.js";
import { type Collector, detached, type Findings } from "./collector.js";
import { internationalForms, tidyHandle } from "./handles.js";
import { tooLong } from "./problems.js";
import type { Source } from "./source.js";
import { unixMoment } from "./timestamps.js";
import { type Attributes, readXml } from "./xml.js";

const WANTED = new Set(["count", "address", "date", "body", "contact_name", "type", "msg_box", "ct", "text"]);
const RECEIVED = "1";
const SENT = "2";
const FROM_ADDRESS = "137";

interface Entry {
  attributes: Attributes;
  box: string | undefined;
  text: string;
  from?: string;
  hasMedia?: boolean;
}

export function isSmsBackup(head: string): boolean {
  return /^\s*</.test(head) && /<(?:smses|sms|mms)[\s/>]/.test(head);
}

/** Reads the XML of the Android app SMS Backup & Restore. */
export async function readSmsBackup(source: Source, collector: Collector): Promise<Findings> {
  const contactNames = new Map<string, string>();
  const ownNumbers = new Set<string>();
  let mms: Entry | undefined;
  let promised: string | undefined;
  let found = 0;

  function take({ attributes, box, text, from, hasMedia }: Entry): void {
    found++;
    const at = unixMoment(attributes.date);
    if (box === undefined) collector.skip(SKIPPED.noDirection);
    else if (box !== RECEIVED && box !== SENT) collector.skip(SKIPPED.unsent);
    else if (at === undefined) collector.skip(SKIPPED.undated);
    else if (hasMedia && text.trim() === "") collector.skip(SKIPPED.media);
    else {
      const addresses = (present(attributes.address) ?? "Unknown").split("~").map(tidyHandle).sort();
      const chat = collector.chat(addresses.join("~"));
      const name = present(attributes.contact_name);
      if (name && name !== "(Unknown)" && !contactNames.has(chat.key)) contactNames.set(chat.key, detached(name));
      if (box === SENT && from && !ownNumbers.has(from)) ownNumbers.add(detached(from));
      const other = addresses.length === 1 ? chat.key : (from ?? "Unknown");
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
      else if (mms && element === "addr" && attributes.type === FROM_ADDRESS) {
        mms.from = tidyHandle(attributes.address ?? "");
      }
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
  nameChats(collector, contactNames, ownNumbers);
  return { format: "SMS Backup & Restore", marksOwner: true, hasDuplicates: true };
}

/** The app writes the word "null" for what is absent. */
function present(value: string | undefined): string | undefined {
  return value === "null" || value === "" ? undefined : value;
}

function addPart(source: Source, mms: Entry, { ct, text }: Attributes): void {
  if (!ct?.toLowerCase().startsWith("text/plain")) mms.hasMedia ||= ct !== "application/smil";
  else if (present(text)) mms.text += (mms.text && "\n") + text;
  if (mms.text.length > LONGEST_ENTRY) throw tooLong(source.name, "a message");
}

/** Calls each chat after its contact, or else its number, whichever way that number was written. */
function nameChats(collector: Collector, contactNames: Map<string, string>, ownNumbers: Set<string>): void {
  const international = internationalForms([...collector.chats.keys()].flatMap((key) => key.split("~")));
  const own = new Set([...ownNumbers].map(international));
  const othersIn = (key: string) => {
    const all = [...new Set(key.split("~").map(international))].sort();
    // Some phones list the owner's own number, which would make a group of every chat.
    const others = all.filter((number) => !own.has(number));
    return others.length > 0 ? others : all;
  };
  const names = new Map<string, string>();
  for (const [key, name] of contactNames) if (!key.includes("~")) names.set(international(key), name);
  for (const person of collector.people.values()) person.name = international(person.name);
  for (const chat of collector.chats.values()) {
    const others = othersIn(chat.key);
    chat.group = others.length > 1;
    chat.name = others.map((number) => names.get(number) ?? number).join(", ");
  }
}
