// The kinds of value that settings hold, each read as people type it.
import { z } from "zod";

/** Settings under the names that docs/settings.md gives them. */
export type SettingValues = Record<string, string | number | boolean | undefined>;

export const text = z.string().optional();

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  const problem = `must be a whole number, ${range}`;
  return z.string().regex(/^\d+$/, problem).transform(Number).pipe(z.number().min(least, problem).max(most, problem));
}

export const dollars = z
  .string()
  .regex(/^\$?(\d{1,9}(\.\d*)?|\.\d+)$/, "must be an amount of US dollars, such as 2 or 0.50")
  .transform((amount) => Number(amount.replace("$", "")));

export const pictureSize = z
  .string()
  .transform((size) => size.replace(/\s*[x×*]\s*/i, "x"))
  .pipe(z.string().regex(/^[1-9]\d{2,3}x[1-9]\d{2,3}$/, "must be a width and a height, such as 512x768"));

export function oneOf<const Choices extends readonly [string, ...string[]]>(choices: Choices) {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, { error: `must be one of ${choices.join(", ")}` }));
}

export const onOrOff = z.stringbool({ error: "must be on or off" });
export const yesOrNo = z.stringbool({ error: "must be yes or no" });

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

export function url(protocols: string[], example: string) {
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

/** Reads settings one by one and collects every problem, so that the owner hears of them all at once. */
export class SettingsReader {
  readonly problems: string[] = [];

  constructor(private readonly environment: SettingValues) {}

  has(name: string): boolean {
    return this.raw(name) !== undefined;
  }

  /** The value, or undefined if it is blank or wrong. A problem never quotes the value, which may be a secret. */
  read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
    if (!this.has(name)) return undefined;
    const result = schema.safeParse(this.raw(name));
    if (!result.success) this.problems.push(`${name} ${result.error.issues[0]?.message}.`);
    return result.data;
  }

  /** An amount of dollars, in millionths. */
  money(name: string, fallback: number): number {
    return Math.round((this.read(name, dollars) ?? fallback) * 1e6);
  }

  private raw(name: string): string | undefined {
    return String(this.environment[name] ?? "").trim() || undefined;
  }
}
