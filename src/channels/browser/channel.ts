import type { Channel } from "../channel.js";

/** The thread of the owner's own browser phone. */
export const OWNER_THREAD = "browser:owner";
export const STAND_IN = "browser:stand-in";

/** The browser phone reads the outbox itself, so to send is only to say so, and sending twice does no harm. */
export const browserChannel: Channel = {
  send: async ({ token }) => ({ externalId: `browser:${token}`, status: "delivered" }),
  findSent: async () => [],
};
