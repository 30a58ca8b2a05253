import { z } from "zod";
import { cutAtWord } from "../../text/cut.js";
import { sharingWords, subjectWords } from "../../text/subjects.js";
import { defineSkill, type SavedReminder } from "../api/skill.js";
import { OWN_WORDING, say } from "../api/wording.js";
import { showWhen } from "../when/moment.js";

const CANCEL = "(?:cancel|delete|remove|clear)";
/** The slash forms of this skill. "/remind cancel netflix on friday" is not one: it sets a reminder. */
export const LIST_OR_CANCEL = `/(?:reminders?|remind(?:ers?)? (?:list|show|all)|(?:reminders? ${CANCEL}|remind ${CANCEL}(?=[ #\\d,]*$| all$| last$)|cancel)(?: (?<cancel>.*))?)$`;

export const reminders = defineSkill({
  key: "reminders",
  about: "They want to see their reminders, or cancel one.",
  examples: ["what reminders do I have?", "cancel the one about the bins"],
  variables: z.object({
    cancel: z
      .string()
      .optional()
      .meta({ description: 'only when cancelling: its number, words from it, "last" for the one just set, or "all"' }),
  }),
  slash: { usage: "/reminders", pattern: new RegExp(`^${LIST_OR_CANCEL}`, "i") },
  alwaysOn: ({ cancel }) => Boolean(cancel),
  handle:
    ({ cancel }, context) =>
    async (sender) => {
      const all = await sender.reminders();
      if (all.length === 0) return say(context, "reminders/none");
      const chosen = cancel ? choose(all, cancel) : [];
      await sender.cancelReminders(chosen);
      const cancelled = chosen.map(({ text }) => `"${cutAtWord(text, 60)}"`).join(", ");
      if (cancelled) return say(context, "reminders/cancelled", { list: cancelled });

      const { timezone, language } = sender.friend;
      const line = ({ text, dueAt }: SavedReminder, index: number): string =>
        `${index + 1}. "${cutAtWord(text, 60)}" ${showWhen(dueAt, context.now, timezone, language, context[OWN_WORDING])}`;
      return { question: say(context, "reminders/list", { list: all.map(line).join("\n"), isUnclear: cancel }) };
    },
});

/** Nothing, unless it is plain which is meant. */
function choose(all: SavedReminder[], asked: string): SavedReminder[] {
  const which = asked
    .toLowerCase()
    .replace(/\b(?:the|my|one|reminders?|number|please|and)\b|[#,]/g, " ")
    .trim();
  if (/^(?:all|them all|all of them|everything)$/.test(which)) return all;
  if (which === "last") return all.toSorted((a, b) => b.id - a.id).slice(0, 1);
  if (/^(?:it|that|)$/.test(which)) return all.length === 1 ? all : [];
  if (/^[\d ]+$/.test(which)) {
    const numbers = new Set(which.split(/ +/).map(Number));
    const numbered = all.filter((_, index) => numbers.has(index + 1));
    return numbered.length === numbers.size ? numbered : [];
  }
  // All of its words, or "call dad" would cancel "call mum".
  const found = sharingWords(which, all, ({ text }) => text, subjectWords(which).size || 1);
  return found.length === 1 ? found : [];
}
