// The console over HTTP. It imports no source, so the benchmarks can use it on the built program.
import { signedIn } from "../support/service.js";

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
