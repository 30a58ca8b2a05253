// The kinds of value that settings hold, each read as people type it.
import { z } from "zod";

/** Settings under the names that docs/settings.md gives them. */
export type SettingValues = Record<string, string | number | boolean | undefined>;

export type Schema = z.ZodType<unknown>;

export const text = z.string();

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  const problem = `must be a whole number, ${range}`;
  return z.string().regex(/^\d+$/, problem).transform(Number).pipe(z.number().min(least, problem).max(most, problem));
}

export const dollars = z
  .string()
  .regex(/^\$?(\d{1,9}(\.\d*)?|\.\d+)$/, "must be an amount of US dollars, such as 2 or 0.50")
  .transform((amount) => Number(amount.replace("$", "")));

/** Money is kept in millionths of a dollar. */
export const micros = (amount: number): number => Math.round(amount * 1e6);

export const pictureSize = z
  .string()
  .transform((size) => size.replace(/\s*[x×*]\s*/i, "x"))
  .pipe(z.string().regex(/^[1-9]\d{2,3}x[1-9]\d{2,3}$/, "must be a width and a height, such as 512x768"));

export function oneOf<const Choices extends readonly [string, ...string[]]>(choices: Choices) {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, { error: `must be one of ${choices.join(", ")}` }))
    .meta({ choices });
}

export const onOrOff = z.stringbool({ error: "must be on or off" }).meta({ choices: ["on", "off"] });
export const yesOrNo = z.stringbool({ error: "must be yes or no" }).meta({ choices: ["yes", "no"] });

export const names = z.string().transform((list) =>
  list
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean),
);

export const hourOrOff = z
  .string()
  .regex(/^(off|([01]?\d|2[0-3])(:00)?)$/i, "must be an hour of the 24-hour clock, such as 20, or off")
  .transform((hour) => (/\d/.test(hour) ? Number.parseInt(hour, 10) : ("off" as const)));

export const hoursOfTheDay = z
  .string()
  .regex(
    /^([01]?\d|2[0-4])(:00)? *(-|–|to) *([01]?\d|2[0-4])(:00)?$/,
    "must be two hours of the 24-hour clock, such as 21-9",
  )
  .transform((span) => {
    const [from = 0, until = 0] = span.split(/-|–|to/).map((hour) => Number.parseInt(hour, 10) % 24);
    return { from, until };
  });

function url(protocols: string[], example: string) {
  const isValid = (value: string): boolean => URL.canParse(value) && protocols.includes(new URL(value).protocol);
  return z.string().refine(isValid, { error: `must be a URL such as ${example}`, abort: true });
}

export function webUrl(example: string) {
  return url(["https:", "http:"], example)
    .refine((value) => !/[?#@]/.test(value), "must have no query, fragment or user name")
    .transform((value) => new URL(value).href.replace(/\/+$/, ""));
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** How a browser on this machine reaches a listener. */
export function localOrigin(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return `http://${reachable}:${port}`;
}

export const publicUrl = webUrl("https://example.com").refine(
  (value) => value.startsWith("https:") || isLoopback(new URL(value).hostname),
  "must start with https:// unless it is on this machine",
);
export const databaseUrl = url(["postgres:", "postgresql:"], "postgres://user:password@host/name");
export const redisUrl = url(["redis:", "rediss:"], "redis://localhost:6379");

export const accountId = z.string().regex(/^\d+$/, "must be the account's id in digits, and not its name");
export const bareKey = z.string().regex(/^[!-~]+$/, "must be the key alone, with no spaces");

export function sid(prefix: string) {
  return z.string().startsWith(prefix, `must start with ${prefix}: copy it from the Twilio Console`);
}

// It is often copied from a URL, with "bot" before it.
export const botToken = z
  .string()
  .transform((written) => written.replace(/^bot(?=\d)/, ""))
  .pipe(
    z.string().regex(/^\d+:[\w-]+$/, "must be as @BotFather gave it: digits, a colon, and then letters and digits"),
  );

export const telegramUsers = z.string().transform((list, context) =>
  (list.toLowerCase().match(/[^\s,;"'[\]]+/g) ?? []).map((written) => {
    const entry = written.replace(/^(https?:\/\/)?t\.me\/|^(?=[a-z]\w+$)/, "@");
    if (!/^(\*|-?\d+|@[a-z]\w+)$/.test(entry))
      context.addIssue("takes ids, @names or *, with commas between. Telegram does not tell bots a phone number");
    return entry;
  }),
);

/** Wikimedia counts a caller as known only if it finds one of these in the User-Agent. */
export const emailOrUrl = z
  .string()
  .regex(
    /^(?=[ -~]+$).*([\w+-]@([a-z\d-]+\.)+[a-z]{2}|\bhttps?:\/\/([a-z\d-]+\.)+[a-z]{2})/i,
    "must be an email address or a full URL, in ASCII, such as you@example.com or https://example.com",
  );

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@*]+\/?$/i.test(text) && URL.canParse(text);

export const origins = z
  .string()
  .transform((list) => list.split(/[\s,;]+/).filter(Boolean))
  .pipe(z.array(z.string().refine(isOrigin, "must be a list of origins with no path, such as http://wiki.home:8080")))
  .transform((list) => list.map((origin) => new URL(origin).origin));
