import { localDay, localTime } from "../clock.js";
import type { ChatMessage } from "../models/ports.js";
import { profileOf } from "../models/profile.js";
import { toBubbles } from "../reply/bubbles.js";
import { chooseExamples } from "../reply/examples.js";
import { prepareReply } from "../reply/prompt.js";
import { hashOf, wordingOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";
import type { ChatLine } from "../voice/file.js";
import type { PastExchange } from "../voice/hold-out.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange } from "../voice/profile.js";
import type { View } from "../voice/view.js";

/** A tuned model meets examples and notes when it is live, and must also do without them. */
const WITH_EXAMPLES = 0.5;
/** Of the rows that have earlier turns to make a note from. */
const WITH_NOTES = 0.5;
const MOST_EARLIER_EXCHANGES = 3;
export const HISTORY_TOKENS = 200;
const TUNED = profileOf({ replies: { style: "tuned", historyTokens: HISTORY_TOKENS } });
const NOTE_LENGTH = { least: 15, most: 100 };

/** The live prompt as it would have been for a real exchange, and then the real reply. `view` is of its own chat. */
export function trainingRow(persona: Persona, view: View, exchange: PastExchange): ChatMessage[] | undefined {
  const { at } = exchange;
  const conversation = turnsOf(exchange.conversation);
  const reply = toBubbles(exchange.reply.join("\n"), persona.profile.name);
  if (reply.length === 0) return undefined;
  const chance = (choice: string): number => hashOf(`${choice} ${at} ${conversation.length}`) / 2 ** 32;
  const givesAway = givesAwayTest(reply);

  const shown = 1 + 2 * Math.floor(chance("history") * (MOST_EARLIER_EXCHANGES + 1));
  const possibleNotes = chance("notes") < WITH_NOTES ? notesFrom({ at, conversation }, shown, persona, givesAway) : [];
  const notes = possibleNotes.slice(chance("two notes") < 0.3 ? -2 : -1);

  const accepts = ({ friend, me }: Exchange): boolean => !givesAway(friend) && !givesAway(me.join("\n"));
  const context = { conversation: conversation.slice(-shown), notes, chats: [], now: at };
  const examples =
    chance("examples") < WITH_EXAMPLES
      ? chooseExamples(persona, context, { room: TUNED.room, view, accepts, apartFrom: at })
      : [];
  const { request } = prepareReply(persona, context, TUNED, { examples });
  return [...request.messages, { role: "assistant", content: reply.join("\n") }];
}

/** Each side's bubbles in a row as one, starting with the friend's. */
function turnsOf(lines: ChatLine[]): ChatLine[] {
  const turns: ChatLine[] = [];
  for (const line of lines) {
    const last = turns.at(-1);
    if (last?.by === line.by) last.text += `\n${line.text}`;
    else if (last || line.by === "friend") turns.push({ ...line });
  }
  return turns;
}

/** A model that finds its answer in the prompt learns to copy. A text gives a reply away by sharing or quoting a bubble. */
function givesAwayTest(reply: string[]): (text: string) => boolean {
  const wordings = [reply.join(" "), ...reply].map(wordingOf);
  const quotable = wordings.filter((wording) => wording.split(" ").length >= 3);
  return (text) => {
    const whole = wordingOf(text);
    const theirs = [whole, ...text.split("\n").map(wordingOf)];
    return theirs.some((one) => wordings.includes(one)) || quotable.some((one) => whole.includes(one));
  };
}

/** True notes, oldest first, from statements in the turns that are too early to be shown. */
function notesFrom(
  exchange: { at: number; conversation: ChatLine[] },
  shown: number,
  persona: Persona,
  givesAway: (text: string) => boolean,
): string[] {
  const { timezone } = persona.profile;
  const isStatement = (bubble: string): boolean =>
    bubble.length >= NOTE_LENGTH.least &&
    bubble.length <= NOTE_LENGTH.most &&
    !bubble.includes("?") &&
    !givesAway(bubble);

  return exchange.conversation
    .slice(0, -shown)
    .slice(-4)
    .flatMap(({ by, text, at }) => {
      const said = text
        .split("\n")
        .find(isStatement)
        ?.replace(/[.!\s]+$/, "");
      if (!said) return [];
      if (by === "friend") return [fillPrompt("notes/training-memory", { said })];
      if (localDay(at, timezone) !== localDay(exchange.at, timezone)) return [];
      return [fillPrompt("notes/training-earlier", { said, time: localTime(at, timezone).toFormat("HH:mm") })];
    });
}
