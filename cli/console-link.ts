// A command that the console has started reports to it, and puts its questions there, in place of a terminal.
import { once } from "node:events";
import { CONSOLE_MARK, type Question, type RunMessage } from "../src/setup/run-protocol.js";

/** A channel alone proves nothing, since process managers open one too. */
export const isUnderConsole = Boolean(process.env[CONSOLE_MARK] && process.send);

if (isUnderConsole) {
  // The service has been killed, so nobody is left to cancel this.
  process.on("disconnect", () => process.kill(process.pid, "SIGTERM"));
  process.channel?.unref();
}

/** Does nothing at a terminal. */
export function tellConsole(message: RunMessage): Promise<void> {
  return new Promise((resolve) => (isUnderConsole ? process.send?.(message, () => resolve()) : resolve()));
}

export async function askConsole(text: string, choices: Question["choices"], likely?: string): Promise<string> {
  process.channel?.ref();
  const answered = once(process, "message");
  await tellConsole({ question: { text, choices, likely } });
  const [answer] = await answered;
  process.channel?.unref();
  return String(answer);
}
