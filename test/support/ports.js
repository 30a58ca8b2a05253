import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

const BLOCK = 200;
let block;
let given = 0;

/**
 * A free port that no other test is about to use. It is below the range that outgoing connections take theirs from, so
 * that it is still free after a restart.
 */
export async function quietPort() {
  block ??= claimBlock();
  const port = (await block) + 1 + (given++ % (BLOCK - 1));
  const server = await listenOn(port);
  if (!server) return quietPort();
  await once(server.close(), "close");
  return port;
}

/** A block of ports belongs to the process that listens on the first of them. */
async function claimBlock() {
  const first = 12_000 + BLOCK * randomInt(100);
  return (await listenOn(first)) ? first : claimBlock();
}

async function listenOn(port) {
  const server = createServer().listen(port, "127.0.0.1").unref();
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
  }
}
