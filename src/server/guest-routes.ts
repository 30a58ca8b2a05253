// A guest's chat, on the public listener. The token in the path names the one thread that can be read or written.

import { readFile } from "node:fs/promises";
import multipart from "@fastify/multipart";
import staticFiles from "@fastify/static";
import type { FastifyPluginAsync, FastifyRequest } from "fastify";
import PQueue from "p-queue";
import type { Post } from "../channels/browser/channel.js";
import { HOUR } from "../clock.js";
import { asksToForget } from "../delivery/inbox/keywords.js";
import { consentAsked } from "../delivery/outbox/consent.js";
import { reduceFile } from "../media/attachments.js";
import { packageFile } from "../package-files.js";
import type { Service, Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend } from "../store/tables.js";
import { readBrowserMessage } from "./browser-message.js";
import { chatCache, readPacer } from "./guest-reads.js";
import { LINK_HEADERS, Refusal } from "./listener.js";

/**
 * A guest is answered within the same limits as any friend. But their texts cost them nothing, so what is even stored
 * in an hour has a limit too: this many texts past the ones that are answered, this many files, and a
 * few more texts if they tell of a crisis.
 */
const STORED_AN_HOUR = { spareTexts: 60, files: 30, furtherCrises: 60 };

const WORDS_ALONE = 32 * 1024;
const UPLOADS_AT_ONCE = 3;

type Link = { Params: { token: string; id: string; file: string } };

export function guestRoutes(service: Service): FastifyPluginAsync {
  const { store, channels, clock } = service;

  async function holderOf({ params: { token } }: FastifyRequest<Link>): Promise<Friend | undefined> {
    const friend = /^[0-9a-f]{32}$/.test(token) ? await store.guestLinks.holder(token, clock()) : undefined;
    return friend && channels.isWelcome(friend) ? friend : undefined;
  }

  async function guestOf(request: FastifyRequest<Link>): Promise<Friend> {
    const guest = await holderOf(request);
    if (!guest) throw new Refusal(404, "This link no longer works.");
    return guest;
  }

  return async (app) => {
    await app.register(multipart);
    await app.register(staticFiles, { root: packageFile("dist", "guest"), serve: false, cacheControl: false });
    app.addHook("onRequest", async (_request, reply) => void reply.headers(LINK_HEADERS));
    const [pace, chatOf] = [readPacer(), chatCache(service)];
    app.addHook<Link>("onRequest", async ({ method, params }) => (method === "POST" ? undefined : pace(params.token)));
    const [uploading, decoding, storing] = [inTurn(), inTurn(), inTurn()];
    const uploads = new PQueue({ concurrency: UPLOADS_AT_ONCE });

    app.get<Link>("/guest/:token(^[\\w-]+$)", ({ params }, reply) => reply.redirect(`${params.token}/`));

    // The page is the same for everyone. For a dead link it says so in words.
    app.get<Link>("/guest/:token/", async (request, reply) =>
      reply
        .code((await holderOf(request)) ? 200 : 404)
        .type("text/html; charset=utf-8")
        .send(await readFile(packageFile("dist", "guest", "index.html"))),
    );
    app.get<Link>("/guest/:token/assets/:file(^[\\w-]+\\.\\w+$)", ({ params }, reply) =>
      reply.sendFile(`assets/${params.file}`),
    );

    app.get<Link>("/guest/:token/api/phone", async (request, reply) =>
      reply.type("application/json; charset=utf-8").send(await chatOf(await guestOf(request))),
    );

    app.post<Link>("/guest/:token/api/phone/messages", async (request, reply) => {
      const { id, handle } = await guestOf(request);
      // A tiny file can take seconds to decode, so friends' photos wait behind at most one from each guest.
      const reduce: typeof reduceFile = (bytes) =>
        decoding(id, async () => ((await hasSentAllFiles(service, id)) ? { kind: "too-large" } : reduceFile(bytes)));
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
async function hasSentAllFiles(service: Uses<"store" | "clock">, guestId: number): Promise<boolean> {
  return countFiles(await inLastHour(service, guestId, STORED_AN_HOUR.files)) >= STORED_AN_HOUR.files;
}

async function inLastHour(
  { store, clock }: Uses<"store" | "clock">,
  guestId: number,
  most: number,
): Promise<TextWithAttachments[]> {
  return (await store.inbox.latest(guestId, most)).filter(({ receivedAt }) => receivedAt > clock() - HOUR);
}

function countFiles(texts: { attachments: unknown[] }[]): number {
  return texts.reduce((sum, { attachments }) => sum + attachments.length, 0);
}

async function withinLimits(
  { store, settings, safety, clock }: Uses<"store" | "settings" | "safety" | "clock">,
  guest: Friend,
  message: Post,
): Promise<Post> {
  const isCrisis = await safety.crisisIn(message.text);
  const most = settings.textsPerHour + STORED_AN_HOUR.spareTexts + (isCrisis ? STORED_AN_HOUR.furtherCrises : 0);
  const recent = await inLastHour({ store, clock }, guest.id, most);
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
function inTurn(): <Result>(guestId: number, work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<number, Promise<unknown>>();
  return (guestId, work) => {
    const done = (last.get(guestId) ?? Promise.resolve()).then(work);
    last.set(
      guestId,
      done.catch(() => {}),
    );
    return done;
  };
}
