// One friend: what is known of them, and the owner's switches on them.
import { Readable } from "node:stream";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { HELPLINES } from "../../care/helplines.js";
import { isGuest } from "../../channels/browser/channel.js";
import { notesFromChats, reviewNotes } from "../../people/chat-notes.js";
import { countryNamed } from "../../people/country.js";
import { renewLink } from "../../people/guests.js";
import { setPaused } from "../../people/in-person.js";
import { join, separate } from "../../people/joining.js";
import { LONGEST } from "../../people/naming.js";
import { allow, block, erase } from "../../people/standing.js";
import type { Service } from "../../service.js";
import { reviewGames } from "../../skills/quiz/games.js";
import { zoneNamed } from "../../skills/when/zones.js";
import type { Friend } from "../../store/tables.js";
import { Refusal } from "../listener.js";
import { startNotes, viewNotes } from "./chat-notes.js";
import { viewCorrection } from "./corrections.js";
import { summarise, viewGuestLink } from "./friend-list.js";
import { filledLine, friendIn, idIn, line, read } from "./input.js";
import type { FriendView } from "./views.js";

const CORRECTIONS_SHOWN = 200;

const details = z.object({
  name: line("A name", LONGEST.name),
  relationship: line("A relationship", LONGEST.relationship),
  tone: line("A tone", LONGEST.tone),
  timezone: line("A time zone", 100),
  /** Left as it is, if it is left out. */
  country: line("A country", 100).optional(),
  minor: z.boolean(),
});
const memory = z.object({ text: filledLine("A memory", 200) });

export function friendRoutes(app: FastifyInstance, service: Service): void {
  const { store } = service;

  function change(
    method: string,
    path: string,
    work: (friend: Friend, request: FastifyRequest) => Promise<void>,
  ): void {
    app.route({
      method,
      url: `/friends/:id${path}`,
      handler: async (request) => work(await friendIn(service, request), request).then(() => ({})),
    });
  }

  app.get("/friends/:id", async (request) => viewFriend(service, await friendIn(service, request)));

  change("PUT", "", ({ id, timezone: was }, { body }) => {
    const { name, relationship, tone, timezone, country: typed, minor } = read(details, body);
    const zone = timezone ? zoneNamed(timezone) : undefined;
    if (timezone && !zone)
      throw new Refusal(400, "The time zone must be a zone or its city, such as Europe/Lisbon or Tokyo.");
    const country = typed ? countryNamed(typed) : typed === "" ? null : undefined;
    if (typed && !country)
      throw new Refusal(400, "The country must be its name or two letters, such as Ireland or IE.");
    const words = { name: name || null, relationship: relationship || null, tone: tone || null };
    // Another handle of theirs may have a zone that they set themselves.
    const moved = (zone ?? null) !== was && { timezone: zone ?? null };
    return store.friends.updateJoined(id, { ...words, ...moved, country, minor: minor ? 1 : 0 });
  });

  change("PUT", "/paused", ({ id }, { body }) =>
    setPaused(service, id, read(z.object({ paused: z.boolean() }), body).paused),
  );
  change("PUT", "/standing", ({ id }, { body }) => {
    const { standing } = read(z.object({ standing: z.enum(["allowed", "blocked"]) }), body);
    return (standing === "allowed" ? allow : block)(service, id);
  });
  change("POST", "/erase", ({ id }) => erase(service, id));

  change("PUT", "/joined/:part", async ({ id }, request) => {
    await join(service, id, (await friendIn(service, request, "part")).id);
    await store.transaction((tx) => reviewGames(service, tx, id));
  });
  change("DELETE", "/joined", async ({ id }) => {
    const handles = await store.friends.joined(id);
    await separate(service, id);
    for (const handle of handles) await store.transaction((tx) => reviewGames(service, tx, handle.id));
    await reviewNotes(service, store);
  });

  change("PUT", "/guest-link", (friend) => renewLink(service, store, friend));
  change("DELETE", "/guest-link", ({ id }) => store.guestLinks.remove(id));

  change("POST", "/memories", ({ id }, { body }) =>
    store.memories.add({ friendId: id, kind: "fact", ...read(memory, body), createdAt: service.clock() }),
  );
  change("PUT", "/memories/:part", ({ id }, request) =>
    store.memories.update(id, idIn(request, "part"), { ...read(memory, request.body), turnId: null, isEdited: 1 }),
  );
  change("DELETE", "/memories/:part", ({ id }, request) => store.memories.remove(id, [idIn(request, "part")]));
  // Gives what must be agreed to, if that has not been.
  app.post("/friends/:id/notes", async (request) => {
    const { agreed } = read(z.object({ agreed: z.boolean().default(false) }), request.body ?? {});
    return startNotes(service, await friendIn(service, request), agreed);
  });

  for (const [format, type] of [
    ["json", "application/json"],
    ["csv", "text/csv"],
  ] as const) {
    app.get(`/friends/:id/export.${format}`, async (request, reply) => {
      const friend = await friendIn(service, request);
      const { EXPORTS } = await import("./export.js");
      // By id, since a name is not fit for a header or a file system.
      reply.header("content-disposition", `attachment; filename="understudy-friend-${friend.id}.${format}"`);
      return reply
        .type(`${type}; charset=utf-8`)
        .send(Readable.from(EXPORTS[format](service, friend), { objectMode: false }));
    });
  }
}

async function viewFriend(service: Service, friend: Friend): Promise<FriendView> {
  const { memories, reminders, guestLinks } = service.store;
  const { id, name, relationship, tone, timezone, nickname } = friend;
  const choices = [
    nickname && `Asked to be called ${nickname}`,
    friend.photosOff && "Wants no photos",
    friend.wantsCheckIns && "Wants check-ins",
  ];
  const notes = [...(await notesFromChats(service, service.store, friend)), ...(await memories.of(id))];
  const [link] = await guestLinks.of([id]);
  return {
    ...summarise(service, friend),
    details: {
      name: name ?? "",
      relationship: relationship ?? "",
      tone: tone ?? "",
      timezone: timezone ?? "",
      country: friend.country ?? "",
    },
    countries: Object.keys(HELPLINES),
    choices: choices.flatMap((choice) => choice || []),
    erasedAt: friend.forgottenAt,
    isGuest: isGuest(friend),
    joined: (await service.store.friends.joined(id)).flatMap((one) => (one.id === id ? [] : summarise(service, one))),
    guestLink: viewGuestLink(service, link),
    memories: notes.map(({ id, text, askOn, chatKey }) => ({ id, text, askOn, isFromChat: chatKey !== null })),
    chatNotes: await viewNotes(service, friend),
    corrections: (await memories.corrections(id, CORRECTIONS_SHOWN)).map((one) => viewCorrection(service, one)),
    reminders: (await reminders.of(id)).map(({ id, text, dueAt }) => ({ id, text, dueAt })),
  };
}
