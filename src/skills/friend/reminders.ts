import { z } from "zod";
import { cutAtWord } from "../../persona/bubbles.js";
import { sharingWords } from "../../persona/words.js";
import type { Reminder } from "../../store/tables.js";
import { command } from "../skill.js";
import { showWhen, zoneOf } from "../when.js";

export const reminders = command({
  key: "reminders",
  about: "They want to see their reminders, or cancel one.",
  examples: ["what reminders do I have?", "cancel the one about the bins"],
  variables: z.object({
    cancel: z.string().optional().meta({ description: 'only when cancelling: its number, words from it, or "all"' }),
  }),
  slash: {
    usage: "/reminders",
    pattern: /^\/(?:remind(?:ers?)?(?: list)?|(?:remind(?:ers?)? )?cancel(?: (?<cancel>.*))?)$/i,
  },
  async handle({ cancel }, { app, tx, friend }) {
    const all = await tx.reminders.of(friend.id);
    if (all.length === 0) return "You have no reminders.";
    const chosen = cancel ? choose(all, cancel) : [];
    await tx.reminders.remove(chosen);
    if (chosen.length > 0)
      return chosen.length === 1 ? `Cancelled: "${chosen[0]?.text}"` : `Cancelled all ${chosen.length}.`;

    const line = ({ text, dueAt }: Reminder, index: number): string =>
      `${index + 1}. "${cutAtWord(text, 60)}" ${showWhen(dueAt, app.clock(), zoneOf(app, friend))}`;
    return [...(cancel ? ["Which one?"] : []), ...all.map(line), "/reminders cancel 1 (or all) cancels."].join("\n");
  },
});

/** Nothing, unless it is plain which is meant. */
function choose(all: Reminder[], which: string): Reminder[] {
  if (which.toLowerCase() === "all") return all;
  const found = /^\d+$/.test(which)
    ? all.filter((_, index) => index + 1 === Number(which))
    : sharingWords(which, all, ({ text }) => text);
  return found.length === 1 ? found : [];
}
