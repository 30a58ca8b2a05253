// The console's routes, as its pages call them: over HTTP on a running service, or in process on a world's clock.
import { randomUUID } from "node:crypto";
import { ownerListener } from "../../src/server/owner.js";
import { publicListener } from "../../src/server/public.js";
import { startWorld } from "../support/world.js";
import { consoleAt } from "./client.js";

export { consoleAt };

/** What a guest's page does at its link. */
export function guestAt(publicUrl, path) {
  const url = publicUrl + path;
  return {
    url,
    chat: async () => (await fetch(`${url}api/phone`)).json(),
    status: async (part = "api/phone") => (await fetch(url + part)).status,
    async send(text, photos = []) {
      const form = new FormData();
      form.set("id", randomUUID());
      form.set("text", text);
      for (const bytes of photos) form.append("photo", new Blob([bytes]), "photo");
      return (await fetch(`${url}api/phone/messages`, { method: "POST", body: form })).status;
    },
  };
}

/** A world with both listeners open. */
export async function startConsole(context, options) {
  const world = await startWorld(context, options);
  const open = async (app) => {
    context.onTestFinished(() => {
      // Closing would otherwise wait 72 seconds for a connection whose answer was still being sent.
      app.server.closeAllConnections();
      return app.close();
    });
    return app.listen({ host: "127.0.0.1", port: 0 });
  };
  const owner = consoleAt(`${await open(await ownerListener(world.service, "test-token"))}/?token=test-token`);
  const publicUrl = await open(await publicListener(world.service, { ping: async () => {} }));
  return {
    ...world,
    owner,
    publicUrl,
    async invite(name) {
      const { id, path } = await owner.invite(name);
      return { id, ...guestAt(publicUrl, path) };
    },
  };
}
