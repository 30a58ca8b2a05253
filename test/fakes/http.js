import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** A loopback server on a free port. `handle` gets `{ method, url, headers, bytes }` and the response. */
export async function listen(handle) {
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    // An error in a fake or a hook is left unhandled, so that it fails the test run and is not taken for an outage.
    await handle({ method: request.method, url: new URL(request.url, url), headers: request.headers, bytes }, response);
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  async function close() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }
  return { url, close };
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** Fails as a network does: "hang", "reset", or "stall-body", which sends headers and then a trickle that never ends. */
export function breakOff(response, how) {
  if (how === "reset") response.socket?.resetAndDestroy();
  else if (how === "stall-body") {
    response.writeHead(200, { "content-type": "application/json" }).write("{");
    const trickle = setInterval(() => (response.destroyed ? clearInterval(trickle) : response.write(" ")), 50);
  } else if (how !== "hang") throw new Error(`No such fault: ${how}`);
}

/** The fakes fetch what they are told to, so they check that it is on this machine. */
export function isLoopback(url) {
  return ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname);
}
