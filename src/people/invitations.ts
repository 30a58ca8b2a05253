// A friend's way in: a one-use link to an app, the number, or a guest link.

import { randomBytes } from "node:crypto";
import { isGuest } from "../channels/browser/channel.js";
import { DAY, SECOND } from "../clock.js";
import { publicLink } from "../delivery/outbox/links.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import { isLoopback } from "../settings/fields.js";
import type { Queries } from "../store/store.js";
import type { Friend, GuestLink } from "../store/tables.js";
import { quotable } from "../text/quote.js";
import { chatsOfPerson } from "./chats.js";
import { inviteGuest, renewLink } from "./guests.js";
import { checkChoice, type LinkParts, linkChat, NO_CHAT, offerChat } from "./linking.js";
import { friendsCalled, reachedAt } from "./naming.js";

const LASTS = { friend: 14 * DAY, owner: DAY };
/** Time to read the disclosure. */
const HELLO_AFTER = 2 * SECOND;
export const ONLY_HERE =
  "It works on this machine only. For friends elsewhere, run `npx understudy start --tunnel`, or set PUBLIC_URL.";
const PAIRED =
  "Understudy: this phone is paired. Alerts and an evening digest come here, and a reply to an alert goes to that friend. /help lists your commands, and anything else is chat.";

const UNPAIRED =
  "Understudy: another phone has been paired in place of this one. If that was not you, run `npx understudy invite --me`.";

type Parts = LinkParts & Uses<"store">;

export interface WayIn {
  words: string;
  /** Absent if we do not know our own address. */
  url?: string;
  friendId?: number;
}

/** The best way that is set up, unless one is asked for. `chat` is the key of their chat, or `NO_CHAT`. */
export async function invite(
  service: Parts,
  name: string,
  by: { guest?: boolean; number?: string; chat?: string } = {},
): Promise<WayIn> {
  const { channels, store } = service;
  const { chat } = by;
  const handle = channels.parseHandle(by.number ?? name);
  if (by.number && !handle) throw new UserError(`"${by.number}" is not a phone number such as +1 415 555 0123.`);
  if (by.guest) return asGuest(service, name, chat);
  if (handle) return byNumber(service, handle, by.number && name, chat);

  const contact = await contactOf(service);
  const named = (await store.records.friends()).filter((one) => one.name && !one.isGroup);
  const called = friendsCalled(service, named, name);
  const [known, another] = called.filter(({ standing }) => standing !== "blocked");
  if (called[0] && !known)
    throw new UserError(`${name} is blocked. Allow them, or for somebody else use another name.`);
  if (known && !another && isGuest(known)) return asGuest(service, known.name ?? name, chat);
  if (another && chat)
    throw new UserError(
      `More than one friend is called ${name}. Link the chat on the right one's page in the console.`,
    );
  if (known) {
    // The owner may mean another Sam, so they confirm this one.
    const offered = await offer(service, known.id, chat);
    const words = `${known.name} is here already, as ${reachedAt(service, known)}. For somebody else, use another name.`;
    const hasNumber = !another && contact && /^\+|@/.test(known.handle);
    const way = hasNumber ? await byNumber(service, known.handle) : { friendId: known.id, words };
    return { ...way, words: way.words + offered };
  }
  if (linkingChannel(service)) return byLink(service, name, chat);
  const guest = await asGuest(service, name, chat);
  return contact
    ? { ...guest, words: `${guest.words} Or let their number in, and they can text ${contact.address}.` }
    : guest;
}

/** Keeps the owner's choice for a friend who is here, and gives a sentence on what follows. */
function offer(service: Parts, friendId: number, chat: string | undefined): Promise<string> {
  return service.store.transaction(async (tx) => {
    if (!chat) return "";
    const friend = await tx.friends.lock(friendId);
    await checkChoice(service, tx, chat, friend);
    await offerChat(service, tx, friendId, chat);
    const isOffered = (await tx.chatLinks.of([friendId])).some(({ state }) => state === "offered");
    if (!isOffered) return "";
    const when = isGuest(friend) ? "they have written, and you confirm who it is" : "you confirm it";
    return ` Your ${chatCalled(service, chat)} is linked once ${when}, under Needs you in the console.`;
  });
}

function chatCalled({ persona }: Uses<"persona">, key: string): string {
  const directory = persona().voice?.directory();
  const name = directory?.nameOf(directory.numberOf(key) ?? -1);
  return name ? `chat "${quotable(name)}"` : "chat with them";
}

export function linkingChannel({ channels }: Uses<"channels">) {
  return channels.all.find(({ invitationLink }) => invitationLink);
}

/** With no name, it pairs the owner's own phone. */
export async function byLink(service: Parts, name: string | null, chat?: string): Promise<WayIn> {
  await checkChoice(service, service.store, chat);
  const aboutChat = (key?: string | null): string =>
    key && key !== NO_CHAT
      ? ` Your ${chatCalled(service, key)} is linked at once if your export shows that it is with their account, and otherwise once you confirm who joined, under Needs you in the console.`
      : "";
  // A second link would let in a second friend of that name.
  for (const open of name ? await service.store.invitations.open(service.clock()) : [])
    if (name && isCalled(open, name)) {
      if (chat) await service.store.invitations.update(open.id, { chat });
      const words = `Send this to ${name}. It is the link that you made before, still unused.`;
      return { url: open.url, words: words + aboutChat(chat ?? open.chat) };
    }
  const token = randomBytes(16).toString("hex");
  const url = await linkingChannel(service)?.invitationLink?.(token);
  if (!url)
    throw new UserError(
      "That takes TELEGRAM_BOT_TOKEN. Set-up in the console asks for it, as does `npx understudy init`.",
    );
  const expiresAt = service.clock() + (name ? LASTS.friend : LASTS.owner);
  await service.store.invitations.add({ token, name, url, expiresAt, chat: chat ?? null });
  const words = name
    ? `Send this to ${name}. It works once, within ${LASTS.friend / DAY} days: whoever opens it and taps Start is let in as ${name}.`
    : "Open this on your own phone within a day, and tap Start. Alerts then go there, and it can give commands, so show it to nobody.";
  return { url, words: words + aboutChat(chat) };
}

export async function contactOf({ channels, store }: Uses<"channels" | "store">) {
  const ours = await store.friends.ourAddresses();
  return channels.all
    .map((channel) => channel.contact?.(ours.flatMap((one) => (channels.of(one) === channel ? one.ours : []))))
    .find(Boolean);
}

/**
 * A mistyped number may be somebody else's, so this never renames or unblocks. With `chat`, the owner is saying that
 * this number is that person, so it is linked at once.
 */
export function addNumber(service: Parts, handle: string, name?: string, chat?: string): Promise<Friend> {
  return service.store.transaction(async (tx) => {
    const friend = await tx.friends.ensure(handle);
    const whose = `${service.channels.showHandle(handle)} is here already${friend.name ? `, as ${friend.name}` : ""}`;
    if (friend.standing === "blocked") throw new UserError(`${whose}, and is blocked. Allow them on their own page.`);
    if (name && friend.name && !isCalled(friend, name))
      throw new UserError(`${whose}. Check the number, or rename them on their own page.`);
    if (name && !friend.name) await tx.friends.update(friend.id, { name });
    if (chat) await (chat === NO_CHAT ? offerChat : linkChat)(service, tx, friend.id, chat);
    return friend;
  });
}

async function byNumber(service: Parts, handle: string, name?: string, chat?: string): Promise<WayIn> {
  const { store, channels } = service;
  if (!channels.all.some(({ contact }) => contact))
    throw new UserError("There is no number to text yet. Set up iMessage or Twilio first: see docs/going-live.md.");
  const friend = await addNumber(service, handle, name, chat);
  await store.friends.update(friend.id, { standing: "allowed" });
  const contact = await contactOf(service);
  const address = contact?.address ?? "the address that Messages is signed in with";
  const linked = (await chatsOfPerson(service, store, friend)).map(
    (one) => ` Your ${chatCalled(service, String(service.persona().voice?.directory().keyOf(one)))} is linked to them.`,
  );
  return {
    url: contact?.url,
    friendId: friend.id,
    words: `${name ?? friend.name ?? handle} is let in, and can text ${address}.${linked.join("")}`,
  };
}

/** A guest of that very name keeps their link. */
async function asGuest(service: Parts, name: string, chat?: string): Promise<WayIn> {
  const { store } = service;
  const known = (await store.records.friends()).find(
    (one) => isGuest(one) && isCalled(one, name) && one.standing !== "blocked",
  );
  await checkChoice(service, store, chat, known);
  if (known) await renewLink(service, store, await store.friends.byId(known.id));
  const friendId = known?.id ?? (await inviteGuest(service, name));
  const offered = await offer(service, friendId, chat);
  const { url, isLocal } = guestUrl(service, (await store.guestLinks.of([friendId]))[0] as GuestLink);
  const whose = known?.lastTextAt
    ? `This is the link of the guest called ${name}, and opens their thread. For somebody else, use another name.`
    : `Send this guest link to ${name} yourself. Whoever has it can text as them.`;
  return { url, friendId, words: (isLocal ? `${whose} ${ONLY_HERE}` : whose) + offered };
}

export function guestUrl({ settings }: Uses<"settings">, { token }: GuestLink): { url: string; isLocal: boolean } {
  const url = publicLink(settings, `/guest/${token}/`);
  return { url, isLocal: isLoopback(new URL(url).hostname) };
}

function isCalled(friend: { name: string | null }, name: string): boolean {
  return friend.name?.toLowerCase() === name.toLowerCase();
}

/** Lets in whoever has come by this token. One that is meant for somebody else is left for them. */
export async function acceptInvitation(
  service: LinkParts & Uses<"outbox">,
  tx: Queries,
  { friend, address }: Recipient,
  token: string,
): Promise<void> {
  const { channels, outbox, clock } = service;
  const offered = (await tx.invitations.open(clock())).find((one) => one.token === token);
  const isKnown = channels.isOwner(friend) || (friend.name && channels.isWelcome(friend));
  if (!offered || friend.standing === "blocked" || (offered.name && isKnown)) return;
  if (!(await tx.invitations.use(token, clock()))) return;
  if (offered.name) {
    await tx.friends.update(friend.id, { standing: "allowed", name: offered.name });
    if (offered.chat) await offerChat(service, tx, friend.id, offered.chat);
    await tx.jobs.schedule("hello", friend.id, clock() + HELLO_AFTER);
    return;
  }

  const tell = (to: Recipient, text: string) => outbox.enqueue(tx, to, { kind: "alert", text, tier: "kept-back" });
  const before = await tx.friends.paired();
  const [oldPhone] = before && before.id !== friend.id ? await tx.friends.addresses(before.id) : [];
  if (before && oldPhone) {
    await tx.friends.update(before.id, { isPaired: 0 });
    await tell({ friend: before, address: oldPhone }, UNPAIRED);
  }
  await tx.friends.update(friend.id, { standing: "allowed", isPaired: 1 });
  await tell({ friend, address }, PAIRED);
}
