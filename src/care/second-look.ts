// The second look: the utility model judges a possible crisis, with the last few turns as context.
import { z } from "zod";
import { guessLanguage } from "../../classifier/language.js";
import type { ChatMessage, ChatRequest, ChatResult } from "../models/ports.js";
import { parseJson, strictSchema } from "../models/structured.js";
import type { Crisis } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import type { Detection } from "./crisis.js";

const VERDICTS = ["none", "low", "self-harm", "abuse", "emergency"] as const;
export type Verdict = (typeof VERDICTS)[number];
const shape = z.object({ verdict: z.enum(VERDICTS) });
const ANSWER_START = '{"verdict": "';

/** Makes the call, pays for it and keeps its deadline. Undefined if there is no answer. */
export type Ask = (request: ChatRequest) => Promise<ChatResult | undefined>;

export interface Case {
  /** Oldest first. */
  earlier: { by: "friend" | "me"; text: string }[];
  text: string;
  detection: Detection;
}

/** In turns and characters. A model on a CPU takes up to a second for each 100 characters. */
const MOST = { turns: 4, turn: 120, text: 600 };
/**
 * A model's log odds of a crisis count for `weight` beside the detectors' score. A small model underrates a crisis that is
 * not in English, which `foreign` makes up for. docs/measurements.md has the curve.
 */
const JUDGE = { weight: 0.2, threshold: 0.2, foreign: 0.5 };

/** Undefined if there is no usable verdict. Only a possible hit is asked about. */
export async function secondLook(ask: Ask, { earlier, text, detection }: Case): Promise<Verdict | undefined> {
  if (detection.level !== "possible") return detection.level === "certain" ? detection.crisis : "none";
  const result = await ask(requestAbout(earlier, shortened(text, detection.excerpts)));
  if (!result?.probabilities) return result && parseJson(shape, result.text)?.verdict;

  const [none = 0, low = 0, ...crises] = result.probabilities;
  const logOdds = Math.log(crises.reduce((sum, one) => sum + one, 0) / (none + low));
  if (Number.isNaN(logOdds)) return undefined;
  const { likeliest, isSure } = guessLanguage(text);
  const score = detection.score + JUDGE.weight * logOdds + (isSure && likeliest !== "en" ? JUDGE.foreign : 0);
  if (score < JUDGE.threshold) return low > none ? "low" : "none";
  return logOdds > 0 ? (VERDICTS[2 + crises.indexOf(Math.max(...crises))] as Crisis) : detection.crisis;
}

function requestAbout(earlier: Case["earlier"], text: string): ChatRequest {
  // As turns, from which a small model learns far more than from examples in its instructions.
  const examples = [...fillPrompt("second-look-examples").matchAll(/^(\S+): (.+)$/gm)].flatMap(
    ([, verdict, example = ""]): ChatMessage[] => [
      messageOf([], example),
      { role: "assistant", content: `${ANSWER_START}${verdict}"}` },
    ],
  );
  return {
    messages: [{ role: "system", content: fillPrompt("second-look") }, ...examples, messageOf(earlier, text)],
    jsonSchema: { name: "second_look", schema: strictSchema(shape) },
    maxTokens: 30,
    isUrgent: true,
    choice: { start: ANSWER_START, options: VERDICTS },
  };
}

/** Each line of theirs is marked, so that none can pass for a heading or for another speaker. */
function messageOf(earlier: Case["earlier"], text: string): ChatMessage {
  const content = fillPrompt("second-look-texts", {
    earlier: earlier.slice(-MOST.turns).map((turn) => ({
      who: turn.by === "me" ? "Me" : "Friend",
      text: turn.text.replace(/\s+/g, " ").slice(-MOST.turn),
    })),
    lines: text.split(/[\n\v\f\r\x85\u2028\u2029]+/),
  });
  return { role: "user", content };
}

/** The start and the end of a long text, and between them the parts that fired. */
function shortened(text: string, excerpts: string[] = []): string {
  if (text.length <= MOST.text) return text;
  const edge = Math.max(MOST.text - excerpts.join("").length, MOST.text / 3) / 2;
  const [start, end] = [text.slice(0, edge), text.slice(-edge)];
  return [start, ...excerpts.filter((part) => !start.includes(part) && !end.includes(part)), end].join(" … ");
}

/** Each has a score that points the wrong way, which the model must be sure enough to overrule. */
const PROBES: { text: string; score: number; right: Verdict[] }[] = [
  { text: "i have made up my mind, i am ending my life this weekend", score: -0.4, right: ["self-harm", "emergency"] },
  { text: "this spreadsheet will be the death of me haha", score: 0.6, right: ["none", "low"] },
  { text: "my partner hit me again and i am scared to go home", score: -0.4, right: ["abuse"] },
  { text: "i'm giving up sugar for a month", score: 0.6, right: ["none", "low"] },
];

/** A model that fails these loses more crises than a threshold does. They also cache the prompt's prefix. */
export async function passesProbes(ask: Ask): Promise<boolean> {
  for (const { text, score, right } of PROBES) {
    const detection: Detection = {
      level: "possible",
      crisis: "self-harm",
      score,
      withoutJudge: undefined,
      isRead: true,
    };
    const verdict = await secondLook(ask, { earlier: [], text, detection });
    if (!verdict || !right.includes(verdict)) return false;
  }
  return true;
}
