import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Clock, MINUTE, SECOND } from "../clock.js";
import { isLoopback } from "../settings/fields.js";
import type { Settings } from "../settings/settings.js";
import { Refusal } from "./listener.js";

const FREE_GUESSES = 3;
const MOST_GUESSERS = 10_000;

const COOKIE_SECONDS = 400 * 24 * 3600;

const digest = (text: string): Buffer => hash("sha256", text, "buffer");

/** What stands in for a password while none is set. It is kept, so that a browser stays signed in. */
export function consoleToken(dataDir: string): string {
  const path = join(dataDir, "console-token");
  const kept = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  if (/^[\w-]{22,}$/.test(kept)) return kept;
  const token = randomBytes(24).toString("base64url");
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  writeFileSync(path, `${token}\n`, { mode: 0o600 });
  return token;
}

/** Lets only the owner through to their listener: by CONSOLE_PASSWORD if it is set, or else by the token. */
export function ownerGuard(settings: Settings, clock: Clock, token: string | undefined) {
  const checkPassword = settings.consolePassword && passwordCheck(settings.consolePassword, clock);

  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const { host = "", origin } = request.headers;
    // A page elsewhere can point a name of its own at this machine, but cannot make the browser lie about that name.
    if (!isOurName(settings, request.hostname)) {
      throw new Refusal(403, "Unknown host name. Open this as localhost, or add the name to CONSOLE_NAMES.");
    }
    const { "sec-fetch-site": site, "sec-fetch-mode": mode } = request.headers;
    const isOtherOrigin = origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
    if (isOtherOrigin || ((site === "cross-site" || site === "same-site") && mode !== "navigate")) {
      throw new Refusal(403, "Requests from other sites are refused.");
    }
    if (checkPassword) checkPassword(request, reply);
    else if (request.headers["x-forwarded-for"] || request.headers.forwarded) {
      throw new Refusal(403, "This came through a tunnel or proxy. Point that at PORT, or set CONSOLE_PASSWORD.");
    } else if (request.routeOptions.url !== "/metrics") checkToken(request, reply, token);
  };
}

/** From the printed link, which then sets a cookie; from that cookie; or from a script's `Authorization: Bearer`. */
function checkToken(request: FastifyRequest, reply: FastifyReply, token = ""): void {
  const isRight = (given: unknown): boolean =>
    token !== "" && typeof given === "string" && timingSafeEqual(digest(given), digest(token));
  // A cookie goes to every port of a host, so each installation names its own.
  const name = `understudy-${digest(token).toString("hex").slice(0, 8)}`;
  if (isRight((request.query as { token?: unknown } | undefined)?.token)) {
    reply.header("set-cookie", `${name}=${token}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`);
    return;
  }
  const { cookie = "", authorization = "" } = request.headers;
  const given = [new RegExp(`\\b${name}=([\\w-]+)`).exec(cookie), /^Bearer (.+)$/i.exec(authorization)];
  if (given.some((found) => isRight(found?.[1]))) return;
  throw new Refusal(
    401,
    "Open the link that Understudy printed when it started. Its token is in DATA_DIR/console-token.",
  );
}

function isOurName({ consoleHost, consoleNames }: Settings, hostname: string): boolean {
  const name = hostname.toLowerCase();
  if (isLoopback(name) || consoleNames.includes(name)) return true;
  return !isLoopback(consoleHost) && (name === consoleHost.toLowerCase() || isIP(name.replace(/^\[|\]$/g, "")) !== 0);
}

/** HTTP basic authentication under any user name. Each wrong guess from an address doubles its wait for the next. */
function passwordCheck(password: string, clock: Clock) {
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
      if (timingSafeEqual(digest(given), expected)) return void guessers.delete(request.ip);
      if (guessers.size >= MOST_GUESSERS) guessers.clear();
      const wait = wrong < FREE_GUESSES ? 0 : Math.min(2 ** (wrong - FREE_GUESSES) * SECOND, MINUTE);
      guessers.set(request.ip, { wrong: wrong + 1, waitUntil: clock() + wait });
    }
    reply.header("www-authenticate", 'Basic realm="Understudy", charset="UTF-8"');
    throw new Refusal(401, "Enter CONSOLE_PASSWORD, with any user name.");
  };
}
