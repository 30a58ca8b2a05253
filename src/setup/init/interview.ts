// The guided half of `init`: asks for whatever the flags did not give.
import { confirm, input, password } from "@inquirer/prompts";
import type { SetupDraft } from "./draft.js";
import { IMESSAGE, PERSONA, type Question, TELEGRAM, TUNNEL, TWILIO } from "./questions.js";

export const WAYS_IN = `How friends can reach it:
  - Telegram is free, and takes five minutes: send /newbot to @BotFather, which gives you a token.
  - iMessage is free, on a Mac. A guest link opens a chat in the browser.
  - SMS needs a paid Twilio account, since trial accounts cannot send free text. A US number takes weeks to register.
docs/going-live.md has the steps and the costs.`;

const PEOPLES_NUMBERS = ["OWNER_NUMBER", "ALLOWED_NUMBERS"];

export async function interview(
  draft: SetupDraft,
  given: Set<Question>,
  force: boolean,
  askForModel?: () => Promise<void>,
): Promise<void> {
  async function ask(question: Question, isNeeded = false): Promise<void> {
    if (given.has(question)) return;
    const present = draft.present(question);
    const answer = await prompt(question, present, (typed) => {
      if (!typed.trim()) return !isNeeded || present !== undefined || "This one is needed.";
      return draft.problemWith(question, typed.trim()) ?? true;
    });
    if (!answer || answer === present) return;
    if (!present || force || (await mayReplace(question))) draft.set(question, answer);
  }

  console.log("Enter skips a question, or keeps what is there. Nothing is written until the last one.\n");
  for (const question of PERSONA) await ask(question, question.key === "name");
  await askForModel?.();

  console.log(`\n${WAYS_IN}\n`);
  await ask(TELEGRAM);
  if (process.platform === "darwin") await ask(IMESSAGE);
  const hasNumber =
    TWILIO.some((question) => question.key.startsWith("TWILIO_") && draft.value(question)) ||
    (await confirm({ message: "Do you have a Twilio number to set up now?", default: false }));
  if (hasNumber || !draft.value(TELEGRAM)) await ask(TUNNEL, hasNumber);
  for (const question of TWILIO) {
    const isPersonal = PEOPLES_NUMBERS.includes(question.key);
    if (hasNumber || (isPersonal && draft.value(IMESSAGE)))
      await ask(question, !isPersonal && question.key !== "TWILIO_MESSAGING_SERVICE_SID");
  }
}

export function mayReplace({ key }: Question): Promise<boolean> {
  return confirm({ message: `Replace the ${key} that is there now?`, default: false });
}

export function wantsImport(path: string): Promise<boolean> {
  return confirm({
    message: `Learn your voice from ${path}? It is only read, and secrets are scrubbed.`,
    default: true,
  });
}

async function prompt(
  { key, about, secret }: Question,
  present: string | undefined,
  validate: (typed: string) => string | true,
): Promise<string> {
  const message = about.replace(/^./, (letter) => letter.toUpperCase());
  if (secret) return (await password({ message: `${message}${present ? " (one is set)" : ""}:`, validate })).trim();
  const guess = key === "timezone" ? Intl.DateTimeFormat().resolvedOptions().timeZone : undefined;
  return (await input({ message: `${message}:`, default: present ?? guess, validate })).trim();
}
