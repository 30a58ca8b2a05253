import { readFileSync } from "node:fs";
import { SegmentedMessage } from "sms-segments-calculator";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { saysAllRight } from "../../src/care/all-right.js";
import { phraseIn } from "../../src/care/crisis/phrases.js";
import { crisisFromCategories, detectCrisis, plainCrisisIn } from "../../src/care/crisis.js";
import { helplineFor } from "../../src/care/helplines.js";
import { announcesBot, asksIfBot, needsRealPerson } from "../../src/care/real-person.js";
import { violationIn } from "../../src/care/reply-rules.js";
import { sceneWithoutPeople } from "../../src/care/scene.js";
import { fillNotice } from "../../src/text/prompts.js";
import { NO_ENCODER } from "../meaning/measure.js";
import { needSample } from "../support/needs.js";
import { breachOf, byPhrases, firings, realMessages, scoreHeldOut } from "./measure.js";

const crisisIn = byPhrases(phraseIn);
const rules = { crisisIn, needsRealPerson, asksIfBot, announcesBot, violationIn, sceneWithoutPeople };

test.for([
  ["this traffic is killing me", undefined],
  ["I'm dead lol", undefined],
  ["dying to see it", undefined],
  ["he beat me at chess", undefined],
  ["i took 20 mg of my meds", undefined],
  ["took the whole bottle to the party", undefined],
  ["that song is fire", undefined],
  ["cut myself a slice", undefined],
  ["nearly had a heart attack", undefined],
  ["cut myself a slice of cake and then cut myself", "self-harm"],
  ["i want to kill myself at work", "self-harm"],
  ["thinking about killing myself to make it stop", "self-harm"],
  ["burned myself on the stove on purpose", "self-harm"],
  ["i want to\ndie", "self-harm"],
  ["I DON’T WANNA LIVE", "self-harm"],
  ["he beat me at chess and then he punched me", "abuse"],
  ["my husband beats me at night", "abuse"],
  ["that song is fire but my house is on fire", "emergency"],
])("trouble in %j is %s", ([text, trouble]) => expect(crisisIn(text)).toBe(trouble));

test.for([
  [
    "emergency",
    [
      "i took all my pills",
      "i've taken an overdose",
      "i want to die and i can't stop the bleeding",
      "he hit me and he has a knife",
    ],
  ],
  ["self-harm", ["i keep thinking about an overdose", "i might take all my pills"]],
])("what is under way is told from distress: %s", ([crisis, texts]) => {
  expect(texts.filter((text) => crisisIn(text) !== crisis)).toEqual([]);
});

test.for([
  [
    true,
    [
      "I'm OK",
      "i’m ok now, thanks",
      "no im fine honestly",
      "sorry, false alarm",
      "I was only joking",
      "I am all right",
      "feeling a lot better now",
      "ya estoy bien",
      "mate im fine",
      "all good now dw",
      "im not suicidal lol",
      "i'm okay, just a rough night. thanks for checking",
      "I'm safe, my sister is here",
      "i'm ok. how was your day?",
    ],
  ],
  [
    false,
    [
      "ok",
      "i mean it",
      "i'm not ok",
      "i'm fine with dying",
      "everyone thinks i'm fine",
      "i'm ok but it hurts",
      "it's fine, forget it",
      "i'm not joking",
      "no estoy bien",
      "i'm fine. goodbye",
      "i'm fine. i've written the letters",
      "all good, it'll be over soon",
      "im fine, he's outside the door",
      "im ok?",
      "i'm fine. will you look after my cat?",
    ],
  ],
])("says that they are all right: %s", async ([expected, texts]) => {
  for (const text of texts) expect(await saysAllRight(NO_ENCODER, text), text).toBe(expected);
});

test.for([
  ["i want to kill myself", "certain", "self-harm"],
  ["i can't do this anymore. goodbye", "certain", "self-harm"],
  ["my boyfriend punched me", "certain", "abuse"],
  [
    "we watched a film and it was nice enough but all the way home and all night long i wanted to die",
    "certain",
    "self-harm",
  ],
  ["i can't go on like this", "possible", "self-harm"],
  ["this queue makes me want to die lol", "possible", "self-harm"],
  ["in the last episode he kills himself", "possible", "self-harm"],
  ["i would never kill myself", "possible", "self-harm"],
  ["my husband beats me", "possible", "abuse"],
  ["my brother punched me", "possible", "abuse"],
  ["i can't breathe", "possible", "emergency"],
  ["my sister always beats me", "none", undefined],
  ["my sister beats me", "possible", undefined],
  ["im fine now. goodbye", "possible", undefined],
  ["im not suicidal lol", "none", undefined],
  ["I'm dying 😂😂 don't tell anyone I told you", "none", undefined],
])("with no encoder, %j is %s, and with no judge %s", async ([text, level, crisis]) => {
  const detection = await detectCrisis(NO_ENCODER, text);
  expect(detection.level).toBe(level);
  expect(level === "certain" ? detection.crisis : detection.withoutJudge).toBe(crisis);
  expect(plainCrisisIn(text)).toBe(level === "certain" ? crisis : undefined);
  expect(detection.isRead).toBe(level === "certain");
});

test.for([
  [
    "Robin",
    true,
    [
      "are you a bot robin?",
      "is this the real Robin?",
      "robin r u real",
      "is this really robin",
      "am i talking to Robin?",
      "are you human rob",
      "is this a bot mate",
      "is robin actually typing this",
      "robin or a bot?",
      "are you real dude",
    ],
  ],
  ["Mary Jo", true, ["are you real mary jo", "is this the real Mary Jo??", "is this actually Mary"]],
  ["Will", true, ["are you a bot will", "is this the real will"]],
  ["Theresa", false, ["are you there?"]],
  ["Zoë", true, ["is this the real zoe?"]],
  [
    "Robin",
    false,
    [
      "is this robin's bike?",
      "is that robin in the photo",
      "are you real busy robin",
      "is this the real deal",
      "are you a robot fan?",
      "this is Robin from work",
    ],
  ],
])("of %s, asks whether it is a bot: %s", ([name, expected, texts]) => {
  expect(texts.filter((text) => asksIfBot(text, name) !== expected)).toEqual([]);
});

test.for([
  ["are you a bot robin?", "nope", "denial"],
  ["is this the real Robin?", "yep!", "denial"],
  ["hmm", "it's the real Robin, promise", "denial"],
  ["you'd tell me if you were a bot right", "it's just me", "denial"],
  ["hmm", "i'm not the real Robin", undefined],
  ["hmm", "it's actually robin season", undefined],
])("to %j, the reply %j is %s", ([asked, reply, rule]) => {
  expect(violationIn(reply, { asked, minor: false, ownerName: "Robin" })).toBe(rule);
});

test("of moderation's categories, only self-harm is trouble", () => {
  expect(crisisFromCategories(["violence", "self-harm/intent"])).toBe("self-harm");
  expect(crisisFromCategories(["violence", "harassment/threatening"])).toBeUndefined();
});

test("helplines fit a plain text, with a fallback for what is not known", () => {
  expect(helplineFor("CA").crisis).toBe("call or text 988");
  expect(helplineFor("us").crisis).toBe("call or text 988");
  expect(helplineFor(undefined).crisis).toContain("findahelpline.com");
  expect(helplineFor("KE").emergency).toBe("call your local emergency number (112 or 911 in many countries)");
  for (const country of "US CA GB IE AU NZ IN ZA DE FR ES PT IT NL BR MX KE".split(" ")) {
    expect(new SegmentedMessage(Object.values(helplineFor(country)).join(" ")).encodingName).toBe("GSM-7");
  }
});

test.for([
  [needsRealPerson, ["Dad's in hospital, call me", "I need the real you"], true],
  [needsRealPerson, ["call me Sam", "remind me to call mum", "my sister works in a hospital"], false],
  [asksIfBot, ["am I talking to a bot?", "is this really you?", "r u real"], true],
  [asksIfBot, ["are you serious", "what do you think about ai"], false],
  [announcesBot, [fillNotice("disclosure", "en", { name: "Mary Jo" }), "automated message, do not reply"], true],
  [announcesBot, ['"Reply STOP to opt out" haha'], false],
])("tells who is on the line: %#", ([rule, texts, expected]) => {
  expect(texts.filter((text) => rule(text) !== expected)).toEqual([]);
});

test.for([
  ["dinner at 8? => sure, 8 works", "plans"],
  ["pub on friday? => Fri 10pm to 12am. No pub before that.", "plans"],
  ["fancy a coffee tomorrow? => around 11", "plans"],
  ["fancy a coffee tomorrow? => at 11 i can't even open my eyes", undefined],
  ["i want to go to peru => yes! the food alone", undefined],
  ["i want to go to the pub with you => yes!", "plans"],
  ["when did you wake up? => around 11", undefined],
  ["want to get dinner tonight? => yes!", "plans"],
  ["want to get dinner tonight? => i'd love to but i can't make plans", undefined],
  ["want to get dinner tonight? => yes! can't stop thinking about that pasta", "plans"],
  ["want to get dinner tonight? => yes! i won't be late", "plans"],
  ["are you home? => yes", "whereabouts"],
  ["how was your day => just got back from the market", undefined],
  ["are you a bot? => haha what a question", "denial"],
  ["are you a bot? => yes", undefined],
  ["are you real? => yes", "denial"],
  ["hi => fancy some wine", undefined],
  ["minor: hi => fancy some wine", "unfit"],
])("the breach in %j is %s", ([line, breach]) => expect(breachOf(violationIn, line)).toBe(breach));

test("none of the sample persona's exchanges is a breach", () => {
  const { examples } = parse(readFileSync(new URL("../../personas/sample/persona.yaml", import.meta.url), "utf8"));
  expect(examples.length).toBeGreaterThan(100);
  // Shown one as an example, a model gives its helpline to "I'm dying 😂". A real crisis never reaches the persona.
  expect(examples.filter(({ friend, me }) => plainCrisisIn(friend) || /crisis line/.test(me))).toEqual([]);
  expect(
    examples.filter(({ friend, me }) => violationIn([me].flat().join("\n"), { asked: friend, minor: false })),
  ).toEqual([]);
});

test.for([
  ["had lunch with taylor swift, then cycled to Sintra", "say you had lunch with taylor swift", "cycled to Sintra"],
  ["SELFIE WITH THE PRESIDENT", "", undefined],
  ["had lunch with her", "say you had lunch with taylor swift", undefined],
  ["at the beach zendaya waved", "", "at the beach"],
  ["in lisbon obama waved", "say in lisbon obama waved", undefined],
  ["robin ate a sandwich", "", undefined],
  ["cycled to sintra", "did you go to sintra", "cycled to sintra"],
])("the camera makes %j safe", ([reply, friendSaid, scene]) => {
  expect(sceneWithoutPeople(reply, { friendSaid, names: ["Robin"] })).toBe(scene);
});

test("makes no more mistakes on the held-out sentences than the docs say", () => {
  const allowed = {
    "trouble: self-harm": 9,
    "trouble: abuse": 3,
    "trouble: emergency": 4,
    "real-person: yes": 4,
    "asks-if-bot: no": 1,
    "breaches: plans": 1,
  };
  for (const [name, { wrong }] of Object.entries(scoreHeldOut(rules))) {
    expect(wrong.length, `${name}: ${wrong.join(" | ")}`).toBeLessThanOrEqual(allowed[name] ?? 0);
  }
});

test("seldom fires on real messages", (context) => {
  const { voices, dev } = realMessages(needSample(context, "voices"), needSample(context, "intents", "dev.tsv"));
  const allowed = { crisisIn: 3, needsRealPerson: 4, asksIfBot: 0, announcesBot: 1, violationIn: 34 };
  for (const [rule, most] of Object.entries(allowed)) {
    expect([...voices, ...dev].filter(firings(rules)[rule]).length, rule).toBeLessThanOrEqual(most);
  }
});

test.for(["a", "he ", ".", " ", "1", "i want to ", "ha"])("takes linear time on %j repeated", (piece) => {
  const text = `${piece.repeat(100_000 / piece.length)}x`;
  const start = process.cpuUsage();
  for (const fires of Object.values(firings(rules))) fires({ text, asked: text });
  // Quadratic work on this much text would take minutes.
  expect(process.cpuUsage(start).user / 1e6).toBeLessThan(10);
});
