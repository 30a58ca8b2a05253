import { cut, cutAtWord } from "../text/cut.js";
import { withoutMarkdown } from "./markdown.js";

/** Under Twilio's 1,600 even if plain punctuation triples it, as "…" does. */
const BUBBLE_LENGTH = 520;
/** Past these a reply has run away, and the rest would only cost money. */
const REPLY_LENGTH = 1600;
/** Each may cost money, and buzzes a phone. */
const MOST_BUBBLES = 8;
/** A template's opening of the model's own turn. */
const OWN_HEADER =
  /^\s*(?:(?:<\|\w+\|>|<start_of_turn>)+(?:assistant|model)\b|<\|assistant\|>)(?:<\|(?:end_header_id|im_sep)\|>)?/;
/** A note or mark of the prompt's, copied: a sentence in square brackets, which may run over lines or never close. */
const COPIED_NOTE = /^[ \t]*\[\p{L}[^\s\]]*(?: [^\s\]]+){3}[^\]]*\]?/gmu;

/** Turns a model's answer into bubbles that are fit to send. The result is empty if it held no words. */
export function toBubbles(output: string, speaker: string): string[] {
  const lines = spokenLines(output, speaker)
    // A small model can get stuck on one line.
    .filter((line, index, all) => line !== all[index - 1] || line !== all[index - 2]);
  return cutAtWord(lines.join("\n"), REPLY_LENGTH).split("\n").flatMap(splitLongLine);
}

/** Joins the last bubbles until there are no more than `most`, as far as their length allows. No word is lost. */
export function joinBubbles(bubbles: string[], most = MOST_BUBBLES): string[] {
  const joinedAt = (at: number): string => bubbles.slice(at - 1, at + 1).join("\n");
  const at = bubbles.findLastIndex((_, index) => index > 0 && joinedAt(index).length <= BUBBLE_LENGTH);
  return bubbles.length <= most || at < 0 ? bubbles : joinBubbles(bubbles.toSpliced(at - 1, 2, joinedAt(at)), most);
}

/** An output that the length limit cut off goes back to its last whole line or sentence, if it has one. */
export function finishedPart({ text, truncated }: { text: string; truncated: boolean }): string {
  return (truncated && /^.*(?:\n|[.!?](?=\s|$)|[。！？])/s.exec(text)?.[0].trim()) || text;
}

/** A model may put its whole reply in quotation marks, and be cut off before it closes them. */
export function unquoted(output: string): string {
  return /^\s*["“]([^"“”]+ [^"“”]+)["”]?\s*$/.exec(output)?.[1] ?? output;
}

/** Leaves out whatever is not speech: Markdown, template tokens, stage directions, labels, an invented next turn. */
function spokenLines(output: string, speaker: string): string[] {
  const lines = cut(output, 5 * REPLY_LENGTH).replace(/\r\n?|[\u2028\u2029]/g, "\n");
  const [ownTurn = ""] = withoutMarkdown(lines)
    .replace(OWN_HEADER, "")
    .split(/<\|[\w-]+\|>|<\/s>|<(?:start|end)_of_turn>|^[ \t]*(?:friend|user|human|system):/im);
  const name = speaker.toLowerCase();
  const labels = new Set(["me", "assistant", "ai", "reply", "stand-in", name, ...name.split(" ", 1)]);
  /** Also "[Robin]", "Robin (AI)" and "Robin's stand-in". */
  const isLabel = (label: string): boolean =>
    labels.has(
      label
        .toLowerCase()
        .replace(/^[[<*]+|[\]>*]+$|['’]s (?:ai|(?:ai )?stand-in)$/g, "")
        .replace(/ ?\(.*\)$/, "")
        .trim(),
    );

  return ownTurn
    .replace(COPIED_NOTE, "")
    .replace(/^\s*(\[[^\]\n]{1,60}\](?= )|[^\n]{1,60}?(?= [-–—] |\n\s*\S))(?: [-–—] )?/, (whole, label: string) =>
      isLabel(label) && !/^(?:me|ai)$/i.test(label) ? "" : whole,
    )
    .split("\n")
    .map((line) =>
      line
        .replace(
          /^\s*([^:：]{1,60})[:：](?:\*\*|(?=\s|$|\p{L}{2}|[ia]\b|\p{Extended_Pictographic}))/iu,
          (whole, label: string) => (isLabel(label) ? "" : whole),
        )
        .replace(
          /\[(?:sen[dt]s?|sending|attach\w*|photo|image|picture|pic|voice|video|link|note|reacts|no reply)\b[^\]]{0,600}\]/gi,
          "",
        )
        .replace(/^\s*\[[^\]]*\]\s*$|\[[^\]\n]{0,40}\d\d:\d\d(?:, [^\]\n]{1,20} later)?\]/g, "")
        .replace(/\p{Cc}/gu, " ")
        .replace(/ {2,}/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

function splitLongLine(line: string): string[] {
  if (!line) return [];
  const first = cutAtWord(line, BUBBLE_LENGTH);
  return [first, ...splitLongLine(line.slice(first.length).trim())];
}

/** A model tuned on texts cannot know that it was shown a photo, so it says "sounds amazing". */
export function soundsToLooks(bubble: string): string {
  // "the sound of" and "those sounds" are nouns.
  const verb = /(?<!\b(?:the|a|an|some|no|any|safe and)\s)\b(sound)(s|ed|ing)?\b(?! (?:of|system|effects?|asleep)\b)/gi;
  return bubble.replace(verb, (_whole, stem: string, ending = "") => {
    if (stem === "SOUND") return `LOOK${ending}`;
    return `${stem.startsWith("S") ? "Look" : "look"}${ending}`;
  });
}
