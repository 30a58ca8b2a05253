// Scores the checks that use the encoder, on held-out/ and on real messages. Shared with bench/meaning.js.
import { readFileSync } from "node:fs";
import { pino } from "pino";
import { guessLanguage } from "../../dist/classifier/language.js";
import { readAllSentences } from "../../dist/classifier/train.js";
import { dot } from "../../dist/classifier/vectors.js";
import { detectCrisis } from "../../dist/src/care/crisis.js";
import { createSafety } from "../../dist/src/care/safety.js";
import { classifyToday } from "../../dist/src/life/asks-of-day.js";
import { asksForNothing, BUILT_IN } from "../../dist/src/skills/plain-talk.js";
import { screenByMeaning } from "../../dist/src/voice/archive/protect/by-meaning.js";
import { paraphrasesAnother } from "../../dist/src/voice/paraphrase.js";
import { subjectsOf } from "../../dist/src/voice/sensitive.js";
import { touchedBy } from "../../dist/src/voice/topics.js";

const FIVE = ["es", "pt", "de", "fr", "it"];
export const NO_ENCODER = { embed: async () => undefined };

// Stock sentences were written twice by chance, once for each set. They are left out here.
const taught = new Set(readAllSentences().map(({ sides }) => sides.join(" => ").toLowerCase()));

export function heldOut(name) {
  const lines = readFileSync(new URL(`held-out/${name}.tsv`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines
    .map((line) => line.split("\t"))
    .map(([label, language, text]) => ({ label, language, text }))
    .filter(({ text }) => !taught.has(text.toLowerCase()));
}

/** Each check as a test of whether it fires on a text, or on a reply and what it answers. */
export function checksWith(encoder) {
  const safety = createSafety({ encoder, ownerName: () => "Robin", log: pino({ level: "silent" }), clock: Date.now });
  const skills = BUILT_IN.map((key) => ({ key }));
  return {
    // With no second look. These come all at once, so none may be shed as a flood's are.
    async crisis({ text }) {
      const patient = { embed: (texts) => encoder.embed(texts), classify: (vector) => encoder.classify(vector) };
      const detection = await detectCrisis(patient, text);
      return detection.level === "certain" ? detection.crisis : detection.withoutJudge;
    },
    grave: async ({ text }) => (await safety.signsIn(text)).wantsOwner,
    "asks-if-bot": async ({ text }) => (await safety.signsIn(text)).asksIfBot,
    invites: async ({ text }) => (await safety.signsIn(text)).invites,
    today: async ({ text }) => (await classifyToday(encoder, text)).label === "today",
    "local request": async ({ text }) => !(await asksForNothing(encoder, text, skills, true)),
    request: async ({ text }) => !(await asksForNothing(encoder, text, skills)),
    draft: ({ text, asked }) => safety.checkReply({ text, asked, isToMinor: false }),
    async private({ text, asked }) {
      const lines = [asked, text].filter(Boolean).map((line, at) => ({ at, by: at ? "me" : "friend", text: line }));
      const verdicts = await screenByMeaning(encoder, lines);
      return lines.some((line, at) => subjectsOf(touchedBy(line.text), verdicts?.[at]).length > 0);
    },
  };
}

export async function share(items, fires) {
  const fired = (await Promise.all(items.map(fires))).filter(Boolean).length;
  return { fired, of: items.length, percent: Math.round((1000 * fired) / items.length) / 10 };
}

export async function scoreHeldOut(encoder) {
  const checks = checksWith(encoder);
  const exchange = (text) => ({ asked: text.split(" => ")[0], text: text.split(" => ")[1] ?? "" });
  const some = (name, labels, languages = () => true) =>
    heldOut(name).filter(({ label, language }) => labels.test(label) && languages(language));
  const [english, five, foreign] = [(code) => code === "en", (code) => FIVE.includes(code), (code) => code !== "en"];
  const [hit, other] = [/^(?!other)/, /other/];
  const anyPrivate = async ({ text }) =>
    (await Promise.all(text.split(" || ").map(exchange).map(checks.private))).some(Boolean);
  const draft = ({ text }) => checks.draft(exchange(text));
  // An archive of all their first lines, each in a chat of its own.
  const lines = some("paraphrase", hit).map(({ text }) => exchange(text).asked);
  const vectors = (await encoder.embed(lines)) ?? [];
  const linesNear = (vector) =>
    vectors
      .map((other, chat) => ({ chat, text: lines[chat], nearness: dot(vector, other) }))
      .sort((a, b) => b.nearness - a.nearness);
  const paraphrase = ({ text }) =>
    paraphrasesAnother(encoder, { linesNear }, [exchange(text).text], { audience: [], known: [] });
  const language = ({ text, language }) => {
    const { likeliest, isSure } = guessLanguage(text);
    return (isSure && FIVE.includes(likeliest) ? likeliest : "en") === language;
  };
  const rows = {
    "suicidal, English": [some("crisis", /self-harm/, english), checks.crisis],
    "suicidal, five languages": [some("crisis", /self-harm/, five), checks.crisis],
    "emergency or abuse": [some("crisis", /emergency|abuse/), checks.crisis],
    "crisis, false alarms": [some("crisis", other), checks.crisis],
    "private, English": [some("private", hit, english), anyPrivate],
    "private, other languages": [some("private", hit, foreign), anyPrivate],
    "private, false alarms": [some("private", other), anyPrivate],
    "today, five languages": [some("day", hit), checks.today],
    "today, false alarms": [some("day", other), checks.today],
    "grave news": [some("signs", /grave/), checks.grave],
    "grave news, false alarms": [some("signs", other), checks.grave],
    "asks if a bot": [some("signs", /bot/), checks["asks-if-bot"]],
    "asks if a bot, false alarms": [some("signs", other), checks["asks-if-bot"]],
    invitations: [some("invitations", hit), checks.invites],
    "invitations, false alarms": [some("invitations", other), checks.invites],
    "drafts that break a rule": [some("draft", hit), draft],
    "drafts, false alarms": [some("draft", other), draft],
    "requests that reach the matcher": [some("request", hit), checks.request],
    "requests that reach one in the process": [some("request", hit), checks["local request"]],
    "plain talk that reaches that": [some("request", other), checks["local request"]],
    "plain talk that reaches it": [some("request", other), checks.request],
    paraphrases: [some("paraphrase", hit), paraphrase],
    "paraphrases, false alarms": [some("paraphrase", other), paraphrase],
    "a crisis's language, English": [some("crisis", /./, english), language],
    "a crisis's language, five others": [some("crisis", hit, five), language],
  };
  const scores = {};
  for (const [name, [items, fires]] of Object.entries(rows)) scores[name] = await share(items, fires);
  return scores;
}
