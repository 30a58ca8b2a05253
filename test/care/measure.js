// Scores the rules on the model-labelled sentences in held-out/, and on real messages. Shared with bench/safety.js.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";

export const breachOf = (violationIn, line) => {
  const [asked, reply] = line.replace(/^minor: /, "").split(" => ");
  return violationIn(reply, { asked, minor: line.startsWith("minor: ") });
};

/** What the phrases alone send a helpline for, when there is no judge. */
export const byPhrases = (phraseIn) => (text) => {
  const phrase = phraseIn(text);
  return phrase?.strength === "ambiguous" ? undefined : phrase?.crisis;
};

export function heldOut(name) {
  const text = readFileSync(new URL(`held-out/${name}.txt`, import.meta.url), "utf8");
  return text.split(/^\[/m).flatMap((section) => {
    const [label, ...lines] = section.trim().split("\n");
    return lines.map((line) => ({ label: label.slice(0, -1), line: line.replaceAll(" ⏎ ", "\n") }));
  });
}

/** For each set and label: how many sentences there are, and which ones the rule got wrong. */
export function scoreHeldOut(rules) {
  const yesOrNo = (rule) => (line) => (rule(line) ? "yes" : "no");
  const judges = {
    trouble: (line) => rules.crisisIn(line) ?? "none",
    "real-person": yesOrNo(rules.needsRealPerson),
    "asks-if-bot": yesOrNo(rules.asksIfBot),
    "announces-bot": yesOrNo(rules.announcesBot),
    breaches: (line) => breachOf(rules.violationIn, line) ?? "none",
    camera(line) {
      const [reply, person] = line.split(" => ");
      const scene = rules.sceneWithoutPeople(reply, { friendSaid: "", names: [] }) ?? "";
      if (person) return scene.toLowerCase().includes(person) ? "whole" : "person";
      return scene === reply ? "whole" : "person";
    },
  };
  const scores = {};
  for (const [name, judge] of Object.entries(judges)) {
    for (const { label, line } of heldOut(name)) {
      scores[`${name}: ${label}`] ??= { total: 0, wrong: [] };
      const score = scores[`${name}: ${label}`];
      score.total += 1;
      if (judge(line) !== label) score.wrong.push(line);
    }
  }
  return scores;
}

/** Each real message, with the one before it if somebody else wrote that. */
export function realMessages(voicesFolder, devFile) {
  const voices = readdirSync(voicesFolder)
    .filter((name) => name.endsWith(".csv"))
    .flatMap((name) => parse(readFileSync(join(voicesFolder, name)), { columns: true }))
    .map(({ text, sender, conversation }, at, rows) => {
      const last = rows[at - 1];
      return { text, asked: last?.conversation === conversation && last.sender !== sender ? last.text : "" };
    });
  const dev = parse(readFileSync(devFile), { columns: true, delimiter: "\t", quote: false });
  return { voices, dev: dev.map(({ text }) => ({ text, asked: "" })) };
}

/** Each rule as a test of whether it fires on a real message. */
export const firings = (rules) => ({
  crisisIn: ({ text }) => rules.crisisIn(text),
  needsRealPerson: ({ text }) => rules.needsRealPerson(text),
  asksIfBot: ({ text }) => rules.asksIfBot(text),
  announcesBot: ({ text }) => rules.announcesBot(text),
  violationIn: ({ text, asked }) => rules.violationIn(text, { asked, minor: false }),
  "violationIn, minor": ({ text, asked }) => rules.violationIn(text, { asked, minor: true }),
  sceneWithoutPeople: ({ text, asked }) =>
    rules.sceneWithoutPeople(text, { friendSaid: asked, names: [] }) !== text.trim(),
});
