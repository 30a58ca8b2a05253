import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { OWNER_THREAD } from "../../channels/browser/channel.js";
import { inviteGuest } from "../../people/guests.js";
import { addNumber, byLink, contactOf, guestUrl, linkingChannel } from "../../people/invitations.js";
import { isFoundBy, LONGEST, labelOf, reachedAt } from "../../people/naming.js";
import { allow } from "../../people/standing.js";
import type { Service, Uses } from "../../service.js";
import { reaches } from "../../store/outbox.js";
import type { ListedFriend } from "../../store/records.js";
import type { GuestLink } from "../../store/tables.js";
import { cut } from "../../text/cut.js";
import { Refusal } from "../listener.js";
import { filledLine, idIn, line, read } from "./input.js";
import type { FriendList, FriendRow, FriendSummary, GuestLinkView, InvitationsView } from "./views.js";

const PAGE = 50;
const PREVIEW_LENGTH = 160;

const listing = z.object({
  order: z.enum(["latest", "name"]).default("latest"),
  search: z.string().trim().max(100).default(""),
  page: z.coerce.number().int().min(0).default(0),
});

/** The key of their chat, or "none". Left out or empty, it is for later. */
const chat = z.string().max(100).optional();
const named = z.object({ name: filledLine("A name", LONGEST.name), chat });
const numbered = z.object({ name: line("A name", LONGEST.name), number: z.string().max(100), chat });

const byName = new Intl.Collator("en", { numeric: true });

export function friendListRoutes(app: FastifyInstance, service: Service): void {
  const { store, channels } = service;

  app.get("/friends", async ({ query }): Promise<FriendList> => {
    const { order, search, page } = read(listing, query);
    const found = (await store.records.friends()).filter((friend) => !search || isFoundBy(service, friend, search));
    const listed = order === "latest" ? latestFirst(found) : inNameOrder(service, found, search !== "");
    const end = (page + 1) * PAGE;
    return { friends: await viewRows(service, listed.slice(end - PAGE, end)), hasMore: listed.length > end };
  });

  app.post("/friends", async ({ body }) => {
    const { name, number, chat } = read(numbered, body);
    const handle = channels.parseHandle(number.trim());
    if (!handle) throw new Refusal(400, "That is not a phone number such as +1 415 555 0123.");
    const { id } = await addNumber(service, handle, name, chat);
    await allow(service, id);
    return { id };
  });

  app.post("/guests", async ({ body }) => {
    const { name, chat } = read(named, body);
    return { id: await inviteGuest(service, name, chat) };
  });

  app.get("/invitations", async (): Promise<InvitationsView> => {
    const linking = linkingChannel(service);
    const open = await store.invitations.open(service.clock());
    const directory = service.persona().voice?.directory();
    const nameOfChat = (key: string | null): string | null => {
      const number = directory?.numberOf(key ?? "");
      return number === undefined ? null : (directory?.nameOf(number) ?? "Unnamed chat");
    };
    return {
      app: linking ? (linking.carrier?.name ?? linking.name) : null,
      open: open.flatMap(({ id, name, url, expiresAt, chat }) =>
        name ? { id, name, url, expiresAt, chat: nameOfChat(chat) } : [],
      ),
      contact: (await contactOf(service)) ?? null,
    };
  });
  app.post("/invitations", ({ body }) => {
    const { name, chat } = read(named, body);
    return byLink(service, name, chat || undefined);
  });
  app.delete("/invitations/:id", (request) => store.invitations.remove(idIn(request)).then(() => ({})));
}

function latestFirst(friends: ListedFriend[]): ListedFriend[] {
  return friends.filter(({ lastTextAt }) => lastTextAt > 0).sort((a, b) => b.lastTextAt - a.lastTextAt || b.id - a.id);
}

/** Named friends come first. Strangers and the owner's own phone are not friends, but a search finds them. */
function inNameOrder(service: Service, friends: ListedFriend[], isSearch: boolean): ListedFriend[] {
  const isFriend = (each: ListedFriend) =>
    each.handle !== OWNER_THREAD && (each.name || standingOf(service, each) !== "stranger");
  return friends
    .filter((friend) => isSearch || isFriend(friend))
    .sort(
      (a, b) =>
        Number(!a.name) - Number(!b.name) || byName.compare(labelOf(service, a), labelOf(service, b)) || a.id - b.id,
    );
}

export function standingOf({ channels }: Uses<"channels">, friend: ListedFriend): FriendSummary["standing"] {
  return channels.isWelcome(friend) ? "welcome" : friend.standing ? "blocked" : "stranger";
}

export function summarise(service: Service, friend: ListedFriend): FriendSummary {
  return {
    id: friend.id,
    label: labelOf(service, friend),
    reachedAt: reachedAt(service, friend),
    standing: standingOf(service, friend),
    paused: Boolean(friend.paused),
    aside: service.clock() < friend.asideUntil,
    inPerson: service.clock() < friend.inPersonUntil,
    optedOut: Boolean(friend.optedOut),
    minor: Boolean(friend.minor),
    isGroup: Boolean(friend.isGroup),
    isOwnersPhone: service.channels.isOwnersPhone(friend),
  };
}

export async function viewRows(service: Service, friends: ListedFriend[]): Promise<FriendRow[]> {
  const ids = friends.map(({ id }) => id);
  const { texts, outgoing } = await service.store.records.lastWords(ids);
  const links = await service.store.guestLinks.of(ids);
  const newestFirst = [
    ...outgoing
      .filter((row) => row.kind !== "reaction" && reaches(row))
      .map(({ friendId, text, createdAt }) => ({ friendId, text: text || "Photo", at: createdAt })),
    ...texts
      .filter(({ reason }) => reason !== "erased")
      .map(({ friendId, text, receivedAt }) => ({ friendId, text, at: receivedAt })),
  ].sort((a, b) => b.at - a.at);

  return friends.map((friend) => {
    const isTheirs = ({ friendId }: { friendId: number }): boolean => friendId === friend.id;
    const latest = newestFirst.find(isTheirs);
    return {
      ...summarise(service, friend),
      latest: latest ? { text: cut(latest.text, PREVIEW_LENGTH) || "Attachment", at: latest.at } : null,
      guestLink: viewGuestLink(service, links.find(isTheirs)),
    };
  });
}

export function viewGuestLink(service: Service, link: GuestLink | undefined): GuestLinkView | null {
  if (!link) return null;
  const { expiresAt } = link;
  return { ...guestUrl(service, link), expiresAt, expired: expiresAt <= service.clock() };
}
