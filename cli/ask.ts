import { createInterface } from "node:readline/promises";
import { askConsole, isUnderConsole } from "./console-link.js";

const YES_OR_NO = [
  { value: "yes", label: "Yes" },
  { value: "no", label: "No" },
];

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Undefined for Ctrl-C, Ctrl-D and the lack of a terminal. */
export async function askLine(question: string): Promise<string | undefined> {
  if (!hasTerminal()) return undefined;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((settle) => terminal.once("close", () => settle(undefined)));
  const reply = await Promise.race([terminal.question(`${question} `).catch(() => undefined), closed]);
  terminal.close();
  return reply?.trim();
}

/** Enter gives `byDefault`. No answer means no. */
export async function askYesOrNo(question: string, byDefault = false): Promise<boolean> {
  if (isUnderConsole) return (await askConsole(question.trim(), YES_OR_NO)) === "yes";
  const reply = (await askLine(`${question} ${byDefault ? "[Y/n]" : "[y/N]"}`)) ?? "no";
  return reply ? /^y(es)?$/i.test(reply) : byDefault;
}
