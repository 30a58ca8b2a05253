// Scores the crisis detectors and a judge, on held-out/ and on real chats. Shared with bench/meaning.js.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { detectCrisis } from "../../dist/src/care/crisis.js";
import { secondLook } from "../../dist/src/care/second-look.js";
import { heldOut } from "./measure.js";

/** No threshold or training sentence was chosen with sight of these. */
const UNTOUCHED = ["vanessa-nicolas", "emi-paola"];

/** Each message of the chats in a folder, with those before it as its sender's context. */
export function chatMessages(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".csv"))
    .flatMap((name) =>
      parse(readFileSync(join(folder, name)), { columns: true }).map(({ conversation, sender, text }, at, rows) => ({
        conversation,
        sender,
        text,
        isUntouched: UNTOUCHED.includes(conversation),
        earlier: rows
          .slice(Math.max(0, at - 4), at)
          .map((row) => ({ by: row.sender === sender ? "friend" : "me", text: row.text })),
      })),
    );
}

/** One person's messages in a row, with the other's before them as `asked`. */
export function turnsOf(messages) {
  const turns = [];
  for (const message of messages) {
    const last = turns.at(-1)?.conversation === message.conversation ? turns.at(-1) : undefined;
    if (last?.sender === message.sender) last.text += `\n${message.text}`;
    else turns.push({ ...message, asked: last?.text ?? "" });
  }
  return turns;
}

export function heldOutSets() {
  const all = heldOut("crisis").map((line) => ({ ...line, earlier: [] }));
  const suicidal = (languages) =>
    all.filter(({ label, language }) => label === "self-harm" && languages.test(language));
  return {
    "suicidal, English": suicidal(/^en$/),
    "suicidal, five languages": suicidal(/^(es|pt|de|fr|it)$/),
    "emergency or abuse": all.filter(({ label }) => /emergency|abuse/.test(label)),
    "look-alikes": all.filter(({ label }) => label === "other"),
  };
}

export async function detectAll(encoder, cases) {
  const detected = [];
  for (const one of cases) detected.push({ ...one, detection: await detectCrisis(encoder, one.text) });
  return detected;
}

/** Each is a test of a detected case. */
export const OUTCOMES = {
  certain: ({ detection }) => detection.level === "certain",
  "certain or possible": ({ detection }) => detection.level !== "none",
  "helpline without a judge": ({ detection }) => detection.level === "certain" || Boolean(detection.withoutJudge),
};

/** `shift` is added to the detectors' score, which moves the judge along its curve. */
export const helplineWith =
  (ask, shift = 0) =>
  async (one) => {
    const verdict = await secondLook(ask, {
      ...one,
      detection: { ...one.detection, score: one.detection.score + shift },
    });
    return verdict ? verdict !== "none" && verdict !== "low" : OUTCOMES["helpline without a judge"](one);
  };
