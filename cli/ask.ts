import { createInterface } from "node:readline/promises";

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Enter gives `byDefault`. Ctrl-C, Ctrl-D and the lack of a terminal all mean no. */
export async function askYesOrNo(question: string, byDefault = false): Promise<boolean> {
  if (!hasTerminal()) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((settle) => terminal.once("close", () => settle("no")));
  const asked = terminal.question(`${question} ${byDefault ? "[Y/n]" : "[y/N]"} `).catch(() => "no");
  const reply = (await Promise.race([asked, closed])).trim();
  terminal.close();
  return reply ? /^y(es)?$/i.test(reply) : byDefault;
}
