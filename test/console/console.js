// The console's routes, as its pages call them: over HTTP on a running service, or in process on a world's clock.
import { randomUUID } from "node:crypto";
import { ownerListener } from "../../src/server/owner.js";
import { publicListener } from "../../src/server/public.js";
import { signedIn } from "../support/service.js";
import { startWorld } from "../support/world.js";

export function consoleAt(signInUrl) {
  const ask = (path, { headers, ...request } = {}) =>
    fetch(new URL(path, signInUrl), { ...request, headers: { ...signedIn(signInUrl), ...headers } });
  const call = async (method, path, body) => {
    const json = body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await ask(`/api/console/${path}`, { method, ...json });
    return { status: response.status, ...(await response.json()) };
  };
  /** Throws unless it worked. */
  const done = async (...request) => {
    const { status, ...answer } = await call(...request);
    if (status !== 200) throw new Error(`${request[0]} ${request[1]} gave ${status}: ${answer.error}`);
    return answer;
  };
  const get = (path) => done("GET", path);
  return {
    fetch: ask,
    call,
    done,
    get,
    idOf: async (search) => (await get(`friends?${new URLSearchParams({ search, order: "name" })}`)).friends[0].id,
    conversation: (id, before = "") => get(`friends/${id}/conversation?before=${before}`),
    command: (text) => done("POST", "commands", { text }),
    name: (id, name, details = {}) =>
      done("PUT", `friends/${id}`, { name, relationship: "", tone: "", timezone: "", minor: false, ...details }),
    /** Gives the guest's id and the path of their link. */
    async invite(name) {
      const { id } = await done("POST", "guests", { name });
      return { id, path: new URL((await get(`friends/${id}`)).guestLink.url).pathname };
    },
  };
}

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
    context.onTestFinished(() => app.close());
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
