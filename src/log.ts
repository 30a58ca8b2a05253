import { type Level, type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard output, or readable ones on a terminal. */
export async function createLog(level: Level | "silent"): Promise<Log> {
  if (!process.stdout.isTTY) return pino({ level }, process.stdout);
  const { default: pretty } = await import("pino-pretty");
  return pino({ level }, pretty({ ignore: "pid,hostname", singleLine: true, sync: true }));
}
