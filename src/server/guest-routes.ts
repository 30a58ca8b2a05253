// A guest's chat, on the public listener. The token in the path names the one thread that can be read or written.

import multipart from "@fastify/multipart";
import type { FastifyPluginAsync } from "fastify";
import PQueue from "p-queue";
import type { Post } from "../channels/browser/channel.js";
import { HOUR } from "../clock.js";
import { asksToForget } from "../delivery/inbox/keywords.js";
import { consentAsked } from "../delivery/outbox/consent.js";
import { reduceFile } from "../media/attachments.js";
import type { Service } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend } from "../store/tables.js";
import { readBrowserMessage } from "./browser-message.js";
import { chatCache, readThrottle } from "./guest-reads.js";
import { type Link, serveLinkPage } from "./link-page.js";
import { Refusal } from "./listener.js";

/**
 * A guest is answered within the same limits as any friend. But their texts cost them nothing, so what is even stored
 * in an hour has a limit too: this many texts past the ones that are answered, this many files, and a
 * few more texts if they tell of a crisis.
 */
const STORED_AN_HOUR = { spareTexts: 60, files: 30, furtherCrises: 60 };

const WORDS_ALONE = 32 * 1024;
const UPLOADS_AT_ONCE = 3;

export function guestRoutes(service: Service): FastifyPluginAsync {
  const { store, channels, clock } = service;

  return async (app) => {
    await app.register(multipart);
    const guestOf = await serveLinkPage(app, "/guest", "index.html", async (token) => {
      const friend = await store.guestLinks.holder(token, clock());
      return friend && channels.isWelcome(friend) ? friend : undefined;
    });
    const [throttle, chatOf] = [readThrottle(), chatCache(service)];
    app.addHook<Link>("onRequest", async ({ method, params }) =>
      method === "POST" ? undefined : throttle(params.token),
    );
    const [uploading, decoding, storing] = [queuePerGuest(), queuePerGuest(), queuePerGuest()];
    const uploads = new PQueue({ concurrency: UPLOADS_AT_ONCE });

    app.get<Link>("/guest/:token/api/phone", async (request, reply) =>
      reply.type("application/json; charset=utf-8").send(await chatOf(await guestOf(request))),
    );

    app.post<Link>("/guest/:token/api/phone/messages", async (request, reply) => {
      const { id, handle } = await guestOf(request);
      // A tiny file can take seconds to decode, so friends' photos wait behind at most one from each guest.
      const reduce: typeof reduceFile = (bytes) =>
        decoding(id, async () =>
          (await hasSentAllFiles(service, id)) ? { kind: "too-large" } : reduceFile(bytes, service.settings.ffmpeg),
        );
      const read = () => readBrowserMessage(request, reduce);
      // Words alone never wait behind an upload.
      const { timezone, ...message } = await (Number(request.headers["content-length"]) <= WORDS_ALONE
        ? read()
        : uploading(id, () => uploads.add(read)));
      await storing(id, async () => {
        // Again, since the link may have been revoked during a slow upload.
        const guest = await guestOf(request);
        if (timezone && !guest.timezone) await store.friends.update(id, { timezone });
        await service.browser.post(handle, await withinLimits(service, guest, message));
      });
      return reply.code(202).send({});
    });

    app.get<Link>("/guest/:token/api/pictures/:id(^\\d{1,15}$)", async (request, reply) => {
      const [guest, id] = [await guestOf(request), Number(request.params.id)];
      const jpeg = (await store.guestLinks.isInThread(guest.id, id)) && (await store.pictures.jpeg(id));
      return jpeg ? reply.type("image/jpeg").send(jpeg) : reply.callNotFound();
    });
  };
}

/** Then a further file will be refused, and is not worth decoding. */
async function hasSentAllFiles(service: Service, guestId: number): Promise<boolean> {
  return countFiles(await inLastHour(service, guestId, STORED_AN_HOUR.files)) >= STORED_AN_HOUR.files;
}

async function inLastHour({ store, clock }: Service, guestId: number, most: number): Promise<TextWithAttachments[]> {
  return (await store.inbox.latest(guestId, most)).filter(({ receivedAt }) => receivedAt > clock() - HOUR);
}

function countFiles(texts: { attachments: unknown[] }[]): number {
  return texts.reduce((sum, { attachments }) => sum + attachments.length, 0);
}

async function withinLimits(service: Service, guest: Friend, message: Post): Promise<Post> {
  const { settings, safety } = service;
  const isCrisis = (await safety.detectCrisis(message.text)).level !== "none";
  const most = settings.textsPerHour + STORED_AN_HOUR.spareTexts + (isCrisis ? STORED_AN_HOUR.furtherCrises : 0);
  const recent = await inLastHour(service, guest.id, most);
  const files = countFiles([message, ...recent]);
  if (isCrisis && files > STORED_AN_HOUR.files) message.attachments = [];
  if (message.attachments.length > 0 && files > STORED_AN_HOUR.files) {
    throw new Refusal(429, "That is a lot of photos for one hour. Try again later.");
  }
  const isTheirRight = asksToForget(message.text) || (consentAsked(message) === "stop" && !guest.optedOut);
  if (recent.length >= most && !isTheirRight)
    throw new Refusal(429, "That is a lot of texts for one hour. Try again later.");
  return message;
}

/** Runs each guest's work one after another, so that one link cannot fill the memory, or pass a limit, with many at once. */
function queuePerGuest(): <Result>(guestId: number, work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<number, Promise<unknown>>();
  return (guestId, work) => {
    const done = (last.get(guestId) ?? Promise.resolve()).then(work);
    const settled = done.catch(() => {});
    last.set(guestId, settled);
    return done;
  };
}
