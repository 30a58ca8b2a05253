// `start --tunnel`: Cloudflare's quick tunnel, to the public listener alone.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import pTimeout from "p-timeout";
import { childEnvironment } from "../src/child-environment.js";
import { SECOND } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import type { SettingValues } from "../src/settings/fields.js";
import { readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { localUrl } from "../src/setup/identity.js";

const TIME_TO_OPEN = 40 * SECOND;
/** Not api.trycloudflare.com, which appears in cloudflared's errors. */
const ADDRESS = /https:\/\/(?!api\.)[a-z\d-]+\.trycloudflare\.com\b/;

/** Where other commands find the address. */
function notePath({ DATA_DIR }: SettingValues): string {
  return join(readSettings({ DATA_DIR }).dataDir, "tunnel.json");
}

/** Gives the settings that it fixes. The tunnel ends with this process. */
export async function openTunnel(values: SettingValues): Promise<{ PORT: string; PUBLIC_URL: string }> {
  const { host, port: wanted } = readSettings({ ...values, PUBLIC_URL: "https://unused.invalid" });
  const port = await freePort(host, wanted);
  const child = spawn("cloudflared", ["tunnel", "--no-autoupdate", "--url", localUrl({ host, port })], {
    stdio: ["ignore", "pipe", "pipe"],
    env: childEnvironment(),
  });
  process.on("exit", () => child.kill());

  let printed = "";
  const opening = new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text: string) => {
        printed = (printed + text).slice(-4000);
        const [address] = ADDRESS.exec(printed) ?? [];
        if (address) resolve(address);
      });
    const install =
      "Install it (`brew install cloudflared`, or from Cloudflare's downloads), or set PUBLIC_URL yourself.";
    child.on("error", () => reject(new UserError(`--tunnel needs cloudflared on the PATH. ${install}`)));
    child.on("close", () =>
      reject(new UserError(`cloudflared made no tunnel. It said: ${printed.trim().split("\n").at(-1)}`)),
    );
  });
  const tooLate = new UserError(
    `cloudflared gave no address within ${TIME_TO_OPEN / SECOND} seconds. Check the network.`,
  );
  const url = await pTimeout(opening, { milliseconds: TIME_TO_OPEN, message: tooLate });

  const path = notePath(values);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ url, pid: process.pid }));
  const forget = (): void => rmSync(path, { force: true });
  process.on("exit", forget);
  child.on("exit", (code, signal) => {
    forget();
    // Ctrl-C reaches it too.
    if (code !== 0 && signal !== "SIGINT")
      console.error("\nThe tunnel has closed, so its links no longer work. Restart for a new one.\n");
  });
  return { PORT: String(port), PUBLIC_URL: url };
}

/** Before the tunnel opens, or it would show the world whatever else has the port. */
async function freePort(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening").catch(() => {
    throw new UserError(`Cannot listen on ${host} port ${port}: something else may be using it. Change PORT or HOST.`);
  });
  const given = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return given;
}

/** Sets PUBLIC_URL to the tunnel's address, if `start --tunnel` is running. */
export function useRunningTunnel(): void {
  try {
    const { url, pid } = JSON.parse(readFileSync(notePath(settingsFromEnvironment()), "utf8"));
    // Throws if that process has gone.
    process.kill(pid, 0);
    process.env.PUBLIC_URL = url;
  } catch {
    // There is none.
  }
}
