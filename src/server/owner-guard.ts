import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Clock, MINUTE, SECOND } from "../clock.js";
import { isLoopback } from "../settings/fields.js";
import type { Settings } from "../settings/settings.js";
import { Refusal } from "./listener.js";

const FREE_GUESSES = 3;
const MOST_GUESSERS = 10_000;

/** Lets only the owner through to their listener. */
export function ownerGuard(settings: Settings, clock: Clock) {
  const checkPassword = settings.consolePassword && passwordCheck(settings.consolePassword, clock);

  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const { host = "", origin } = request.headers;
    // A page elsewhere can point a name of its own at this machine, but cannot make the browser lie about that name.
    if (!isOurName(settings, request.hostname)) {
      throw new Refusal(403, "Unknown host name. Open this as localhost, or add the name to CONSOLE_NAMES.");
    }
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new Refusal(403, "Requests from other sites are refused.");
    }
    const { "sec-fetch-site": site, "sec-fetch-mode": mode } = request.headers;
    if ((site === "cross-site" || site === "same-site") && mode !== "navigate") {
      throw new Refusal(403, "Requests from other sites are refused.");
    }
    if (checkPassword) checkPassword(request, reply);
    else if (request.headers["x-forwarded-for"] || request.headers.forwarded) {
      throw new Refusal(403, "This came through a tunnel or proxy. Point that at PORT, or set CONSOLE_PASSWORD.");
    }
  };
}

function isOurName({ consoleHost, consoleNames }: Settings, hostname: string): boolean {
  const name = hostname.toLowerCase();
  if (isLoopback(name) || consoleNames.includes(name)) return true;
  return !isLoopback(consoleHost) && (name === consoleHost.toLowerCase() || isIP(name.replace(/^\[|\]$/g, "")) !== 0);
}

/** HTTP basic authentication under any user name. Each wrong guess from an address doubles its wait for the next. */
function passwordCheck(password: string, clock: Clock) {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const expected = digest(password);
  const guessers = new Map<string, { wrong: number; waitUntil: number }>();

  return (request: FastifyRequest, reply: FastifyReply): void => {
    const { wrong = 0, waitUntil = 0 } = guessers.get(request.ip) ?? {};
    if (clock() < waitUntil) {
      reply.header("retry-after", Math.ceil((waitUntil - clock()) / SECOND));
      throw new Refusal(429, "Too many wrong passwords. Wait a moment.");
    }
    const [, credentials] = /^Basic (.+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (credentials) {
      const given = Buffer.from(credentials, "base64")
        .toString()
        .replace(/^[^:]*:/, "");
      if (timingSafeEqual(digest(given), expected)) return;
      if (guessers.size >= MOST_GUESSERS) guessers.clear();
      const wait = wrong < FREE_GUESSES ? 0 : Math.min(2 ** (wrong - FREE_GUESSES) * SECOND, MINUTE);
      guessers.set(request.ip, { wrong: wrong + 1, waitUntil: clock() + wait });
    }
    reply.header("www-authenticate", 'Basic realm="Understudy", charset="UTF-8"');
    throw new Refusal(401, "Enter CONSOLE_PASSWORD, with any user name.");
  };
}
