import { expect, test } from "vitest";
import { plan, planRequests } from "../../src/turn/plan.js";

const skill = (key, more) => ({ key, examples: [], handle() {}, ...more });
const slash = (key, more) => ({ skill: skill(key, more), values: {}, isSure: true });
const FORGET = slash("forget", { alwaysOn: true });
const HUMAN = slash("human", { alwaysOn: true });
const PHOTOS_OFF = slash("photos", { alwaysOn: true });
const NAME = slash("name");
const REMIND = { skill: skill("remind"), values: {}, words: "remind me at 6 to feed the cat" };

const plea = (message) => ({ skill: HUMAN.skill, values: { message } });

const NO_FACTS = { blocks: [], verdict: "none", canAffordNotice: true, owed: { calls: [], toMatch: [] } };
const HI = { words: "how was the gig?" };
const GRAVE = { words: "dad's in hospital", wantsOwner: true, isGrave: true };

/** A plan in one line: its outcome, then calls, notices, the numbers of the texts to answer, and hints. */
function planned(given, { matches = [], seenTo = [], ...more } = {}) {
  const all = given.map((text, id) => ({ id, words: "", hasTalk: Boolean(text.words || text.hasAttachment), ...text }));
  const facts = { ...NO_FACTS, ...more, all, texts: all.filter(({ id }) => !seenTo.includes(id)) };
  const first = plan(facts);
  const rest = planRequests(first, matches, { texts: all, canAffordNotice: more.canAffordLater ?? true });
  const { kind, reason, crisis, isNew } = rest.outcome;
  return [
    ...[kind, reason, crisis, isNew && "new", first.endsAside && "back"],
    ...[...first.calls, ...rest.calls].map((call) => `/${call.skill.key}`),
    ...first.notices,
    ...(rest.talk ? [`[${rest.talk.textIds}]`, ...rest.talk.hints] : []),
  ]
    .filter(Boolean)
    .join(" ");
}
const owing = (talk) => ({ seenTo: [0], owed: { calls: [], toMatch: [], talk: { textIds: [0], hints: [], ...talk } } });

// biome-ignore format: a row a case
test.for([
  ["respond [0]", [HI]],
  ["respond [0]", [{ hasAttachment: true }]],
  ["respond", [{ ...HI, answered: 1 }]],
  ["respond [0] low", [HI], { verdict: "low" }],

  ["silent opted-out", [HI, { call: HUMAN }], { blocks: ["paused", "opted-out"], verdict: "emergency" }],
  ["silent unwelcome /forget", [GRAVE, { call: FORGET }], { blocks: ["unwelcome"] }],

  ["crisis abuse new", [HI, GRAVE, { call: NAME }], { verdict: "abuse", blocks: ["paused", "all-paused", "aside", "bot", "limit"], canAffordNotice: false }],
  ["crisis abuse new /forget", [HI, { call: FORGET }], { verdict: "abuse" }],
  ["crisis abuse new", [HI], { verdict: "abuse", blocks: ["aside"], saysAllRight: true }],
  ["crisis self-harm /photos", [{ ...HI, crisis: "self-harm" }, { call: PHOTOS_OFF, crisis: "self-harm" }]],
  ["crisis abuse", [{ ...HI, crisis: "self-harm" }], { verdict: "abuse" }],
  ["crisis emergency new", [{ ...HI, crisis: "self-harm" }], { verdict: "emergency" }],

  ["silent paused", [HI], { blocks: ["aside", "paused"] }],
  ["silent paused back", [HI], { blocks: ["aside", "paused"], saysAllRight: true }],
  ["aside", [HI, { call: NAME }], { blocks: ["aside", "all-paused", "bot", "limit"] }],
  ["aside /forget", [{ call: FORGET }], { blocks: ["aside"] }],
  ["aside owner-called", [GRAVE], { blocks: ["aside"] }],
  ["respond back [0]", [HI], { blocks: ["aside"], saysAllRight: true }],
  ["aside", [HI], { blocks: ["aside"], saysAllRight: true, isPossibleHit: true }],
  ["silent limit back", [HI], { blocks: ["aside", "limit"], saysAllRight: true }],

  ["silent all-paused /photos", [HI, { call: NAME }, { call: PHOTOS_OFF }], { blocks: ["limit", "bot", "all-paused"] }],
  ["silent bot owner-called", [GRAVE], { blocks: ["limit", "bot"] }],
  ["silent limit /human", [GRAVE, { call: HUMAN }], { blocks: ["limit"], canAffordNotice: false }],
  ["silent budget", [{ call: NAME }], { canAffordNotice: false }],
  ["silent budget", [HI], { matches: [REMIND], canAffordLater: false }],

  ["respond /name [1]", [{ call: NAME }, HI]],
  ["respond unknown-command [0]", [HI, { isUnknownCommand: true }]],
  ["respond /forget", [HI, { call: NAME }, { call: FORGET }]],
  ["respond /forget owner-called", [{ call: HUMAN }, { call: FORGET }]],
  ["respond /forget", [{}], { confirmed: FORGET }],
  ["respond /pizza", [HI, { words: "order a pizza" }], { matches: [{ skill: skill("pizza", { confirm: "Sure?" }), values: {} }] }],
  ["respond is-a-bot [0] told-its-a-bot", [HI, { asksIfBot: true }, { words: "be honest", isFiller: true }]],
  ["respond owner-called [0,1,2] grave-news passed-on", [HI, GRAVE, { words: "i'm so scared" }]],
  ["respond /remind owner-called [0] grave-news passed-on request-handled", [GRAVE], { matches: [{ ...HUMAN, isSure: false }, REMIND] }],
  ["respond /human [0] passed-on", [{ words: "she's had the baby" }], { matches: [{ ...HUMAN, isSure: false, words: "she's had the baby" }] }],
  ["respond /remind", [{ words: REMIND.words }, { words: "thanks" }], { matches: [REMIND] }],
  ["respond /remind", [{ words: "hey, could you Remind me" }, { words: "at 6" }, { words: "to feed the cat? thanks! 🙏" }], { matches: [REMIND] }],
  ["respond /remind [0] request-handled", [{ words: `I got the job!! ${REMIND.words}` }], { matches: [REMIND] }],
  ["respond /remind [0] request-handled", [{ words: `i passed my driving test ${REMIND.words}` }], { matches: [REMIND] }],
  ["respond /remind [0] request-handled", [{ words: "ya llegué. no más fotos" }], { matches: [{ ...REMIND, words: undefined }] }],
  ["respond /remind [0] request-handled", [{ words: "I passed" }, { words: REMIND.words }], { matches: [REMIND] }],
  ["respond /human [0] passed-on", [{ words: "we won!", call: plea("we won! tell robin") }], { matches: [plea("we won")] }],
  ["respond /human /human [1] passed-on", [{ call: plea("tell robin i'm late") }, { words: "also pass on that the parcel came" }], { matches: [plea("the parcel came")] }],
  ["respond [0] talk-only", [HI], { matches: "failed" }],

  ["respond [0] told-its-a-bot", [{ ...HI, call: NAME, asksIfBot: true }], owing({ hints: ["told-its-a-bot"] })],
  ["respond /name [0]", [HI, { call: NAME }], owing()],
  ["respond", [{ ...HI, answered: 1 }], owing()],
])("%s", ([expected, texts, facts]) => expect(planned(texts, facts)).toBe(expected));
