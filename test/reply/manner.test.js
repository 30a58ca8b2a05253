// Whether what a friend gets looks as the owner's texts do.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSafety } from "../../src/care/safety.js";
import { DAY, MINUTE } from "../../src/clock.js";
import { toBubbles } from "../../src/reply/bubbles.js";
import { composeReply } from "../../src/reply/compose.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { rank } from "../../src/reply/rank.js";
import { repeatTest, withoutLoops } from "../../src/reply/repetition.js";
import { inBubbles, restyle, withoutKisses } from "../../src/reply/restyle.js";
import { hashOf, wordsOf } from "../../src/text/normalise.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { closerIn } from "../../src/voice/closers.js";
import { habitsOf } from "../../src/voice/habits.js";
import { startConsole } from "../console/console.js";
import { csvOf, OWNER } from "../support/planted.js";
import { PROMPTED, sentOf } from "../support/reply.js";
import { ANA, BEN } from "../support/setup.js";
import { answerUtility, lastSystem } from "../support/utility.js";
import { cueOf, withAna, wordFor, workplace } from "../voice/support.js";

const ROOMY = { ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "50", TEXTS_PER_CONTACT_PER_HOUR: "999", BOT_TURNS: "0" };
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const shareOf = (items, test) => items.filter(test).length / items.length;
const cueAt = (at, text = "went to the park", more = {}) => ({
  ...cueOf(text),
  now: Date.UTC(2026, 0, 1) + at * MINUTE,
  ...more,
});

async function personaOf(context, sessions) {
  const place = workplace(context);
  await place.add(sessions);
  return place.persona();
}
const withArchive = (context, sessions, env) =>
  startConsole(context, {
    env: { ...ROOMY, ...env },
    before: ({ personaDir }) =>
      importArchives(personaDir, [workplace(context).write(csvOf(sessions, Date.UTC(2025, 6, 1)))], { me: OWNER }),
  });

describe("habits", () => {
  const CASUAL = habitsOf([
    ["i dont think thats what happened at the shop today x"],
    ["well im not sure that i saw it x"],
  ]);
  const FORMAL = habitsOf([["Well, I don’t think that’s what happened at the shop in Leeds."], ["Lovely!"]]);
  const typed = (text, habits) => restyle([text], habits, () => 0.4)[0];

  test.for([
    ["Oh wow, I don't think Marta's dog would like that.", "oh wow i dont think marta's dog would like that x"],
    ["I'm sure we'll see! It's at NASA.", "im sure we'll see its at NASA x"],
    ["Look at https://example.org/Shop.", "look at https://example.org/Shop x"],
    ["About 1,200 people — mad", "about 1,200 people mad x"],
    ["You got eggs, milk, and bread?", "you got eggs, milk, and bread? x"],
    ["The London–Paris train runs Mon–Fri.", "the london–paris train runs mon–fri x"],
    ["No, more than that.", "no, more than that x"],
    ["Not sure, I'll ask.", "not sure, ill ask x"],
    ["Ah well. I can't, go ahead.", "ah well i cant, go ahead x"],
    ["No, I'm not.", "no im not x"],
    ["Tea, coffee or juice?", "tea, coffee or juice? x"],
    ["Paris, Rome, Oslo. Well, we'll see", "paris, rome, oslo. well we'll see x"],
    ['The sign says "Stop, It\'s Closed!" now.', 'the sign says "Stop, It\'s Closed!" now x'],
    ["It's at 7 p.m.", "its at 7 p.m. x"],
    ["WHAT A DAY", "WHAT A DAY x"],
    ["T_T", "T_T x"],
    ["İstanbul güzel", "istanbul güzel x"],
    ["x", "x"],
  ])("type %j casually", ([draft, sent]) => expect(typed(draft, CASUAL)).toBe(sent));

  test.for([
    ["well i dont think thats right", "Well I don’t think that’s right."],
    ["iPhone died on me again", "iPhone died on me again."],
    ["ich bin im Garten hinter dem Haus", "Ich bin im Garten hinter dem Haus."],
    ["what a day :D", "What a day :D"],
    ["so good xD", "So good xD"],
    ["o_O", "o_O"],
    ["what time is it", "What time is it"],
    ["im Garten", "Im Garten."],
    ["გამარჯობა", "გამარჯობა"],
    ["it runs Mon–Fri", "It runs Mon–Fri."],
  ])("type %j formally", ([draft, sent]) => expect(typed(draft, FORMAL)).toBe(sent));

  test.for([
    ["That was fun. It's late though", "That was fun, it's late though"],
    ["That was fun. I slept well", "That was fun, I slept well"],
    ["That was fun. Marta slept well", "That was fun. Marta slept well"],
    ["Not if it rains. We stay in", "Not if it rains. We stay in"],
    ["Bring eggs etc. You know the rest", "Bring eggs etc. You know the rest"],
  ])("run %j on, for someone who puts no full stop inside a text", ([draft, sent]) => {
    const runsOn = habitsOf([["Well I went to the shop in Leeds today, it's shut"]]);
    expect(typed(draft, runsOn)).toBe(sent);
    expect(typed(draft, habitsOf([["Well, I went to the shop in Leeds today. It's shut"]]))).toBe(draft);
  });

  test("tell a kiss from the letter", () =>
    expect(withoutKisses(["saw it on X", "solve for x", "night xx", "Night! X"], CASUAL)).toEqual([
      "saw it on X",
      "solve for x",
      "night",
      "Night!",
    ]));

  test.for([
    "See Prof. Lee on Sat. at approx. five",
    "opens Jan. 5 at No. 10",
    "I ❤️ you so much",
    "the 🐶 ate my shoe",
    'he said "Stop. Go home." and left',
    "it was fine (really. I mean it) in the end",
    "Panic! at the Disco",
    "apples, pears, and plums",
    "if it rains, we stay in",
    "great. x",
  ])("leave %j in one bubble", (text) => expect(inBubbles([text], 2)).toEqual([text]));

  test.for([
    ["That's mad. Was it fun?", ["That's mad.", "Was it fun?"]],
    ["no way 😂 who told you", ["no way 😂", "who told you"]],
    ["oh no :( poor you. it'll pass", ["oh no :( poor you.", "it'll pass"]],
    ["it was cold, but we swam", ["it was cold", "but we swam"]],
  ])("split %j", ([text, sent]) => expect(inBubbles([text], 2)).toEqual(sent));

  test.for([
    ["look https://example.org/a", "so good", "\n"],
    ["haha :D", "Nice", "\n"],
    ["1. eggs", "2. milk", "\n"],
    ["it was 1", "200 people came", "\n"],
    ["你好", "我很好", "\n"],
    ["lol", "so true", ", "],
    ["really?", "wow", " "],
  ])("join %j and %j", ([first, second, joint]) =>
    expect(inBubbles([first, second], 1)).toEqual([first + joint + second]),
  );

  test("and bubbles never change a word", () => {
    const words = fc.constantFrom(
      "I'm",
      "dont",
      "Well,",
      "ok.",
      "Dr.",
      "Leeds!",
      "😂",
      "so",
      "what?",
      "a.b/C",
      "3.5",
      "—",
      "é",
    );
    const bubbles = fc.array(
      fc.array(words, { minLength: 1 }).map((all) => all.join(" ")),
      { minLength: 1, maxLength: 5 },
    );
    const property = fc.property(
      bubbles,
      fc.integer({ min: 1, max: 6 }),
      fc.constantFrom(CASUAL, FORMAL),
      fc.string(),
      (draft, count, habits, seed) => {
        const sent = restyle(inBubbles(draft, count), habits, (choice) => hashOf(seed + choice) / 2 ** 32);
        expect(wordsOf(sent.join(" ")).filter((word) => word !== "x")).toEqual(wordsOf(draft.join(" ")));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("come at the owner's rates, and a kiss only to the friend who gets them", async (context) => {
    const persona = await personaOf(context, [
      ...withAna(...times(40, (at) => ["news?", `>${at % 4 ? "not" : "Not"} much really x`])),
      ...times(40, () => ["Bo", ["news?", ">Nothing to report."]]),
    ]);
    const sentTo = (more) =>
      Promise.all(
        times(120, async (at) => (await sentOf(persona, "Sounds good.", PROMPTED, cueAt(at, "hm", more))).join()),
      );
    const ana = await sentTo({});
    expect(new Set(ana)).toEqual(new Set(["sounds good x", "Sounds good x"]));
    expect(shareOf(ana, (text) => text.startsWith("s"))).toBeCloseTo(0.75, 0.7);
    expect(new Set(await sentTo({ chats: [1] }))).toEqual(new Set(["Sounds good."]));
    for (const more of [{ chats: [] }, { isToMinor: true }]) expect((await sentTo(more)).join()).not.toContain("x");
  });

  test("hide nothing from the guards", async (context) => {
    const world = await withArchive(
      context,
      times(25, () => [ANA, ["news?", ">well not a lot has happened here since you left"]]),
    );
    world.openai.on.chat = () => "Long day, but yes";
    await world.text("pub tonight?");
    expect(world.bodies()).toEqual([expect.stringContaining("can't make real plans")]);
  });

  test("are shown to the owner for each friend, swearing too", async (context) => {
    const place = workplace(context);
    await place.add(withAna(...times(25, (at) => ["news?", at ? ">not much x" : ">fuck all x"])));
    expect((await place.run("voice", "show")).stdout).toMatch(
      /to Ana Reis:.*100% of replies end with "x".*Swears: fuck/s,
    );
  });
});

describe("a reply's shape", () => {
  const LONG = "it was a long walk round the lake and we stopped for soup on the way back to the car";
  const SESSIONS = withAna(
    ...times(60, (at) => ["did you get out at all over the weekend?", `>${LONG}`, ...(at % 3 ? [] : [">did you?"])]),
    ...times(60, (at) => [`saw ${wordFor(at)}`, at % 6 ? ">nice" : ">lol"]),
  );

  test("follows their replies to such a text, at their rates", async (context) => {
    const persona = await personaOf(context, SESSIONS);
    const shapes = (text, more) => times(300, (at) => prepareReply(persona, cueAt(at, text, more), PROMPTED).shape);
    const [long, short] = [shapes("what did you make of the new place in town?"), shapes("saw bats")];
    expect([shareOf(long, ({ words }) => words > 15), shareOf(short, ({ words }) => words === 1)]).toEqual([1, 1]);
    expect(shareOf(long, ({ asks, bubbles }) => asks && bubbles === 2)).toBeCloseTo(1 / 3, 0.7);
    expect(shareOf(short, ({ laughs }) => laughs)).toBeCloseTo(1 / 6, 0.8);
    expect(shapes("saw bats", { isSerious: true }).filter(({ laughs, words }) => laughs || words < 8)).toEqual([]);
  });

  test("chooses among drafts that come from one call, and only the best meets the guards", async (context) => {
    const world = await withArchive(
      context,
      SESSIONS.slice(60).map(([, lines]) => [ANA, lines]),
      { DRAFTS: "4" },
    );
    const drafts = [
      "As an AI, I cannot see.",
      "What were they like? Were there many of them?",
      "neat",
      "That is a wonderful thing to see on a walk.",
    ];
    world.openai.on.chat = () => drafts.shift();
    await world.text("saw bats");
    expect([world.bodies(), world.calls("chat").map(({ n }) => n)]).toEqual([["neat"], [4]]);
    expect(lastSystem(world)).toContain("a word or two");
    expect(JSON.stringify(world.calls("moderation"))).not.toMatch(/wonderful|many of them/);
  });
});

describe("ranking", () => {
  const SHAPE = { bubbles: 1, words: 3, asks: false, laughs: false, hasEmoji: false };
  const NOT_KNOWN = { bubbles: ["couldn't tell you"], output: "[ask]" };
  function best(said, texts, shape) {
    const prompt = { shape: { ...SHAPE, ...shape } };
    const drafts = texts.map((text) => (text === NOT_KNOWN ? text : { bubbles: [text], output: text, prompt }));
    return rank(drafts, cueOf(said))[0].bubbles[0];
  }

  test("admits to not knowing only if half of the drafts do", () => {
    expect(best("which pub was it?", [NOT_KNOWN, "the crown", "the crown i think, by the bridge", "crown"])).toBe(
      "the crown",
    );
    expect(best("which pub was it?", ["the crown", NOT_KNOWN, "the bell", NOT_KNOWN])).toBe("couldn't tell you");
  });

  test("picks no laugh for bad news, whatever the shape", () => {
    const drafts = ["oh no, sorry", "lol oh no"];
    expect(best("she dumped me last night", drafts, { laughs: true })).toBe("oh no, sorry");
    expect(best("i sat on my sandwich", drafts, { laughs: true })).toBe("lol oh no");
  });

  test.for([
    ["pizza or the new thai place?", "the new thai place", true],
    ["happy new year!", "happy new year", true],
    ["how was it", "had to stand in line", true],
    ["i went to the park today", "went to the park", false],
    ["how are you?", "how are you?", false],
    ["how was it", "i'm Robin's stand-in", false],
  ])("after %j, %j is a good draft: %j", ([said, text, isGood]) =>
    expect(best(said, [text, "well that is a far longer thing to say than anybody wanted"]) === text).toBe(isGood),
  );
});

describe("repeating itself", () => {
  const LINE = "well that might be the strangest thing anyone has told me";

  test.for([
    [[`oh my. ${"you never learn. ".repeat(40).trim()}`], ["oh my. you never learn."]],
    [[`so ${"round and round we go ".repeat(20)}round and`], ["so round and round we go"]],
    [
      ["see you there", "ok", "see you there"],
      ["see you there", "ok"],
    ],
    [
      ["no. no. no.", "very very very good", "ha ha ha"],
      ["no. no. no.", "very very very good", "ha ha ha"],
    ],
    [["go go go go good luck, go team"], ["go go go good luck, go team"]],
    [["a a a a banana split"], ["a a a banana split"]],
    [["it ends 0 0 0 0 0 1"], ["it ends 0 0 0 0 0 1"]],
    [["example.org/AAAAAAAAAAAAAAAAb"], ["example.org/AAAAAAAAAAAAAAAAb"]],
    [["you did it? you did it!"], ["you did it? you did it!"]],
  ])("within %j", ([draft, sent]) => expect(withoutLoops(draft)).toEqual(sent));

  test.for([
    ["round and round we go ", "round and round we go"],
    ["我不知道", "我不知道我不知道我不知道"],
    ["ha", "hahahahahaha"],
  ])("%j up to the length limit leaves one short bubble", ([phrase, sent]) =>
    expect(withoutLoops(toBubbles(phrase.repeat(900), "Robin"))).toEqual([sent]),
  );

  const OPENS = "the shop on the corner of mill road opens at 9 on saturdays and on most sundays too";
  test.for([
    ["when does it open again", OPENS, OPENS, false],
    ["remind me when it opens", OPENS, OPENS, false],
    ["are you sure", OPENS, OPENS.replace("9", "10"), false],
    ["是吗", "我不知道你在说什么", "我不知道你在说什么", false],
    ["why do you repeat yourself", LINE, LINE, true],
    ["why did you say that again", LINE, LINE, true],
    ["it sank again", LINE, LINE, true],
  ])("after %j", ([said, before, bubble, isRepeat]) => {
    const conversation = [
      { by: "me", text: before },
      { by: "friend", text: said },
    ];
    expect(repeatTest(conversation)(bubble)).toBe(isRepeat);
  });

  test("a long line goes out once, unless they ask for it again, and a short one as often as it likes", async (context) => {
    const world = await startConsole(context, { env: ROOMY });
    const drafts = [
      LINE,
      `Well, that might be\nthe strangest thing anyone has told me!`,
      "a leaky raft then",
      "no way",
      "no way",
      LINE,
      LINE,
      LINE,
      LINE,
    ];
    world.openai.on.chat = () => drafts.shift();
    for (const text of ["i built a raft", "it leaks", "it sank", "with me on it", "i swam home", "say that again?"])
      await world.text(text);
    expect(world.bodies()).toEqual([LINE, "a leaky raft then", "no way", "no way", "hmm", LINE]);
  });
});

describe("saying nothing", () => {
  /** They leave three in four "ok"s, and answer every goodbye. */
  const SESSIONS = [
    ...times(40, (at) => [ANA, ["how was it", ">pretty good", "ok", ...(at % 4 ? [] : [">yep"])]]),
    ...times(20, () => [ANA, ["how was it", ">pretty good", "night", ">night night"]]),
  ];

  test.for([
    "ok",
    "Okkk!",
    "lol",
    "hahaha 😂",
    "ok cool thanks",
    "good night x",
    "see you",
    "👍",
    "👍🏽",
    "thank you :)",
    "fair enough",
    "❤️",
  ])("%j may be left", (text) => expect(closerIn(text)).toBeDefined());
  test.for([
    "ok?",
    "ok...",
    "no",
    "yes",
    "fine",
    "oh",
    "ok i quit",
    "lol i crashed",
    "😭",
    "ok :(",
    "good",
    "you",
    "bye forever",
    "you ok",
    "u sure",
    "good thanks you",
    "ok ):",
    "ok =(",
    "ok -_-",
    "",
  ])("%j may not", (text) => expect(closerIn(text)).toBeUndefined());

  test("comes as often as the owner's silence, as a reaction where there are any", async (context) => {
    const persona = await personaOf(context, SESSIONS);
    const encoder = { embed: async () => undefined };
    const parts = {
      modelProfile: () => PROMPTED,
      models: { persona: {} },
      safety: createSafety({ encoder, ownerName: () => "Robin" }),
      encoder,
    };
    const spend = async () => ({ text: "yep", truncated: false });
    const replies = (text, canReact, { speaker = persona, ownWords = text } = {}) =>
      Promise.all(
        times(150, (at) =>
          composeReply(
            { ...parts, persona: () => speaker },
            cueAt(at, text, { mayStayQuiet: { canReact, ownWords } }),
            { purpose: "reply", spend },
          ),
        ),
      );
    const quiet = ({ kind }) => kind !== "texts";
    expect(shareOf(await replies("ok", true), ({ emoji }) => emoji === "👍")).toBeCloseTo(0.75, 0.7);
    expect(shareOf(await replies("ok", false), ({ why }) => why === "chose-to")).toBeCloseTo(0.75, 0.7);
    expect(shareOf(await replies("night", false), quiet)).toBeLessThan(0.12);
    expect(shareOf(await replies("[They sent a sticker: 👍]", true, { ownWords: "" }), quiet)).toBeGreaterThan(0.5);
    expect(shareOf(await replies("[They sent a sticker: 😭]", true, { ownWords: "" }), quiet)).toBe(0);
    expect(shareOf(await replies("ok", true, { speaker: { ...persona, voice: undefined } }), quiet)).toBe(0);
  });

  test("costs no call, shows as a choice, and gives way to a verdict that comes during the turn", async (context) => {
    const world = await withArchive(
      context,
      times(20, () => [ANA, ["how was it", ">pretty good", "ok"]]),
    );
    world.openai.on.chat = () => "it was";
    async function say(text, from = ANA) {
      const before = world.bodies(from).length;
      await world.text(text, { from });
      await world.pass(MINUTE);
      return world.bodies(from).slice(before);
    }
    expect([await say("ok", BEN), await say("nice gig"), await say("ok")]).toEqual([["it was"], ["it was"], []]);
    expect(world.calls("chat")).toHaveLength(2);
    const { steps } = (await world.owner.conversation(await world.owner.idOf(ANA))).turns.at(-1);
    expect(steps.find(({ label }) => label === "Chose").lines).toEqual([expect.stringMatching(/say nothing.*100%/)]);

    await say("nice gig");
    world.openai.on.moderation = ({ input }) => (JSON.stringify(input).includes("bye") ? ["self-harm"] : []);
    answerUtility(world, { second_look: () => ({ verdict: "low" }) });
    expect(await say("bye")).toEqual(["it was"]);
    expect(await say("ok")).toEqual(["it was"]);
    await world.pass(2 * DAY);
    await say("nice gig");
    expect(await say("ok")).toEqual([]);
  });
});
