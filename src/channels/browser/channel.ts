// The owner's browser phone and guests' links. Their pages read the outbox themselves, so `send` only reports success.

import { randomBytes } from "node:crypto";
import type { Channel, ChannelHost, IncomingAttachment } from "../channel.js";
import { FREE } from "../channels.js";

export const OWNER_THREAD = "browser:owner";
const GUEST = "browser:guest-";

/** What a page posts. `id` is the page's own, the same if it has to try again. */
export interface Post {
  id: string;
  text: string;
  attachments: IncomingAttachment[];
}

export interface BrowserChannel extends Channel {
  /** The page's route has checked whose thread this is. */
  post(thread: string, post: Post): Promise<void>;
}

export function browserChannel(): BrowserChannel {
  let host: ChannelHost | undefined;
  return {
    name: "browser",
    idPrefix: "",
    async start(given) {
      host = given;
    },
    async post(thread, { id, ...content }) {
      if (!host) throw new Error("The browser channel has not been started.");
      const addresses = { from: thread, handle: thread, to: "browser:stand-in" };
      await host.receive({ externalId: `${thread}:${id}`, ...addresses, ...content });
    },
    send: async ({ token }) => ({ externalId: `browser:${token}`, status: "delivered" }),
    async react() {},
    // Sending twice does no harm.
    findSent: async () => [],
    policy: () => ({ ...FREE, isAlwaysAPerson: true, opensLocalLinks: true }),
    isOwner: (handle) => handle === OWNER_THREAD,
    admits: (handle) => handle.startsWith("browser:"),
    showHandle: (handle) =>
      handle === OWNER_THREAD ? "Your browser phone" : isGuest({ handle }) ? "Guest" : undefined,
  };
}

export function isGuest({ handle }: { handle: string }): boolean {
  return handle.startsWith(GUEST);
}

export function newGuestHandle(): string {
  return GUEST + randomBytes(8).toString("hex");
}
