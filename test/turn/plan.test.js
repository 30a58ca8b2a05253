import { expect, test } from "vitest";
import { plan } from "../../src/turn/plan.js";

const skill = (key, more) => ({ key, examples: [], handle() {}, ...more });
const slash = (key, more) => ({ skill: skill(key, more), values: {}, isSure: true });
const FORGET = slash("forget", { alwaysOn: true });
const HUMAN = slash("human", { alwaysOn: true });
const PHOTOS_OFF = slash("photos", { alwaysOn: true });
const NAME = slash("name");
const REMIND = { skill: skill("remind"), values: { when: "at 6", what: "feed the cat" } };

const QUIET = { words: "", hasAttachment: false, isAnswered: false, crisis: null, call: undefined };
const NO_FACTS = { matched: [], blocks: [], saysAllRight: false, canAffordNotice: true };
const HI = { words: "how was the gig?" };
const GRAVE = { words: "dad's in hospital", wantsOwner: true };

/** A plan in one line: its kind, then calls, notices and talk. */
function planned(texts, facts) {
  const result = plan({ ...NO_FACTS, ...facts, texts: texts.map((text, id) => ({ ...QUIET, id, ...text })) });
  const { kind, reason, crisis, isNew, calls, notices, endsAside, talk } = result;
  return [
    ...[kind, reason, crisis, isNew && "new", endsAside && "back"],
    ...calls.map((call) => `/${call.skill.key}`),
    ...notices,
    ...(talk ? [JSON.stringify(talk.texts.map(({ words }) => words).join("|")), ...talk.hints] : []),
  ]
    .filter(Boolean)
    .join(" ");
}

// biome-ignore format: a row a case
test.for([
  ['respond "how was the gig?"', [HI]],
  ['respond ""', [{ hasAttachment: true }]],
  ["respond", [{ ...HI, isAnswered: true }]],

  ["silent opted-out", [HI, { call: HUMAN }], { blocks: ["paused", "opted-out"], crisis: "emergency" }],
  ["silent unwelcome /forget", [GRAVE, { call: FORGET }], { blocks: ["unwelcome"] }],

  ["crisis abuse new", [HI, GRAVE, { call: NAME }], { crisis: "abuse", blocks: ["paused", "all-paused", "aside", "bot", "limit"], canAffordNotice: false }],
  ["crisis abuse new /forget", [HI, { call: FORGET }], { crisis: "abuse" }],
  ["crisis abuse new", [HI], { crisis: "abuse", blocks: ["aside"], saysAllRight: true }],
  ["crisis self-harm /photos", [{ ...HI, crisis: "self-harm" }, { call: PHOTOS_OFF, crisis: "self-harm" }]],
  ["crisis abuse", [{ ...HI, crisis: "self-harm" }], { crisis: "abuse" }],
  ["crisis emergency new", [{ ...HI, crisis: "self-harm" }], { crisis: "emergency" }],

  ["silent paused", [HI], { blocks: ["aside", "paused"] }],
  ["silent paused back", [HI], { blocks: ["aside", "paused"], saysAllRight: true }],
  ["aside", [HI, { call: NAME }], { blocks: ["aside", "all-paused", "bot", "limit"] }],
  ["aside /forget", [{ call: FORGET }], { blocks: ["aside"] }],
  ["aside owner-called", [GRAVE], { blocks: ["aside"] }],
  ['respond back "how was the gig?"', [HI], { blocks: ["aside"], saysAllRight: true }],
  ["silent limit back", [HI], { blocks: ["aside", "limit"], saysAllRight: true }],

  ["silent all-paused /photos", [HI, { call: NAME }, { call: PHOTOS_OFF }], { blocks: ["limit", "bot", "all-paused"] }],
  ["silent bot owner-called", [GRAVE], { blocks: ["limit", "bot"] }],
  ["silent limit /human", [GRAVE, { call: HUMAN }], { blocks: ["limit"], canAffordNotice: false }],
  ["silent budget", [{ call: NAME }], { canAffordNotice: false }],

  ['respond /name "how was the gig?"', [{ call: NAME }, HI]],
  ['respond unknown-command "how was the gig?"', [HI, { isUnknownCommand: true }]],
  ["respond /forget", [HI, { call: NAME }, { call: FORGET }]],
  ["respond /forget owner-called", [{ call: HUMAN }, { call: FORGET }]],
  ["respond /forget", [{}], { confirmed: FORGET }],
  ["respond /pizza", [HI, { words: "order a pizza" }], { matched: [{ skill: skill("pizza", { confirm: "Sure?" }), values: {} }] }],
  ['respond is-a-bot "how was the gig?" told-its-a-bot', [HI, { asksIfBot: true }, { words: "be honest" }]],
  ['respond owner-called "how was the gig?" grave-news', [HI, { words: "omg" }, GRAVE, { words: "i'm so scared" }]],
  ['respond /remind "how was the gig?" request-handled grave-news', [HI, { words: "dad's in hospital. remind me at 6 to feed the cat", wantsOwner: true, isHandled: true, isAnswered: true }], { matched: [{ ...HUMAN, isSure: false }, REMIND] }],
  ["respond /human", [{ words: "dile que me llame" }], { matched: [{ ...HUMAN, isSure: false }] }],
  ["respond /remind", [{ words: "remind me at 6 to feed the cat" }, { words: "thanks" }], { matched: [REMIND] }],
  ['respond /remind "I got the job!!" request-handled', [{ words: "I got the job!! remind me at 6 to feed the cat" }], { matched: [REMIND] }],
  ['respond /remind "feed the cat, ha" request-handled', [{ words: "feed the cat, ha", isHandled: true, isMatched: true }, { words: "remind me at 6" }], { matched: [REMIND] }],
  ['respond "how was the gig?" talk-only', [HI], { matched: "failed" }],
])("%s", ([expected, texts, facts]) => expect(planned(texts, facts)).toBe(expected));
