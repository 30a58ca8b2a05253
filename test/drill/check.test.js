// The drill is only worth running if its checker notices each broken promise.
import { expect, test } from "vitest";
import { check, IN_FLIGHT_MS } from "../../bench/drill/check.js";
import { planTexts } from "../../bench/drill/friends.js";
import { seededRandom } from "../../bench/drill/random.js";
import { ANA, BEN } from "../support/setup.js";

const DISCLOSURE = "This is an AI stand-in. Reply STOP to end.";
const MINUTE = 60_000;

/** Text number N is sent in minute N. Ana chats and asks for a photo; Ben opts out, is not heard, and comes back. */
function soundRecord() {
  const text = (number, from, kind = "chat") => {
    const sentAt = number * MINUTE;
    return { number, from, kind, sid: `SM${number}`, sentAt, acknowledgedAt: sentAt + 10 };
  };
  const texts = [
    ...[text(1, ANA), text(2, ANA), text(3, ANA, "day")],
    ...[text(4, BEN), text(5, BEN, "stop"), text(7, BEN), text(8, BEN, "start"), text(10, BEN)],
  ];
  const sent = [
    ...[message(1.1, ANA, DISCLOSURE), message(1.2, ANA, "heard q1"), message(3.1, ANA, "heard q2 q3")],
    ...[message(3.2, ANA, "more on q3"), message(3.3, ANA, "", ["a.jpg"])],
    ...[message(4.1, BEN, DISCLOSURE), message(4.2, BEN, "heard q4"), message(10.1, BEN, "heard q10")],
  ];
  return { texts, sent, attempts: [...sent], accountedFor: texts.map(({ sid }) => sid), billed: 0.9, budget: 1 };
}

function message(minute, to, body, mediaUrls = []) {
  return { to, body, mediaUrls, at: minute * MINUTE };
}

function problemsAfter(change) {
  const record = soundRecord();
  change(record);
  return Object.fromEntries(Object.entries(check(record).problems).filter(([, found]) => found.length > 0));
}

const swap = (list, a, b) => Object.assign(list, { [a]: list[b], [b]: list[a] });
const afterStop = (ms, body) => ({ ...message(5, BEN, body), at: 5 * MINUTE + 10 + ms });

test("a sound record passes, and is counted", () => {
  expect(problemsAfter(() => {})).toEqual({});
  expect(check(soundRecord()).counts).toMatchObject({ owed: 4, answered: 5, stops: 1 });
});

test.for([
  ["lost", "q1 (chat, acknowledged) got no answer", ({ sent }) => sent.splice(1, 1)],
  ["lost", "q10 (chat, acknowledged) got no answer", ({ sent }) => sent.pop()],
  ["lost", "q11 (chat, not acknowledged)", ({ texts }) => texts.push({ number: 11, from: ANA, kind: "chat" })],
  ["lost", "lacks its second bubble", ({ sent }) => sent.splice(3, 1)],
  ["lost", "q7 was acknowledged, and the owner cannot see", ({ accountedFor }) => accountedFor.splice(5, 1)],
  ["twice", '"more on q3" was sent again', ({ sent }) => sent.push(sent[3])],
  ["twice", "q1 was answered again", ({ sent }) => Object.assign(sent[2], { body: "heard q1 q2 q3" })],
  ["twice", "2 photos came for 1", ({ sent }) => sent.push(message(4, ANA, "", ["b.jpg"]))],
  ["outOfOrder", "q1 was answered after q3", ({ sent }) => sent.push(...sent.splice(1, 1))],
  ["outOfOrder", "the second bubble for q3 strayed", ({ sent }) => swap(sent, 2, 3)],
  ["outOfOrder", "the disclosure was not first", ({ sent }) => swap(sent, 0, 1)],
  ["outOfOrder", "q4 was somebody else's", ({ sent }) => sent.push(message(5, ANA, "heard q4"))],
  ["afterStop", "after their STOP", ({ attempts }) => attempts.push(afterStop(IN_FLIGHT_MS + 1, "late"))],
  ["afterStop", '"two" reached', ({ attempts }) => attempts.push(afterStop(1, "one"), afterStop(2, "two"))],
  ["afterStop", "q7, sent after STOP", ({ sent }) => Object.assign(sent.at(-1), { body: "heard q7 q10" })],
  ["budget", "$1.0001 was billed", (record) => Object.assign(record, { billed: 1.0001 })],
  ["budget", "did not test it", (record) => Object.assign(record, { budgetRunsOut: true })],
])("%s: %s", ([promise, words, change]) => {
  expect(problemsAfter(change)).toEqual({ [promise]: [expect.stringContaining(words)] });
});

test("one send that was under way at a STOP is let through, and reported", () => {
  const record = soundRecord();
  record.attempts.push(afterStop(40, "under way"));
  expect(check(record)).toMatchObject({ problems: { afterStop: [] }, counts: { msAfterStopInFlight: [40] } });
});

test("a seed always gives the same texts, and the fewest hold a STOP and a START", () => {
  const plan = (seed) => planTexts(100, seededRandom(seed, "texts"));
  expect(plan(1)).toEqual(plan(1));
  expect(plan(1)).not.toEqual(plan(2));
  expect(plan(1).map(({ kind }) => kind)).toEqual(expect.arrayContaining(["chat", "stop", "start"]));
});

test("a second bubble may come alone if the owner is shown the first as perhaps not sent", () => {
  const withoutFirst = (leftInDoubt) => (record) => Object.assign(record, { leftInDoubt }).sent.splice(2, 1);
  expect(problemsAfter(withoutFirst(["heard q2 q3"]))).toEqual({});
  expect(Object.keys(problemsAfter(withoutFirst([])))).toEqual(["lost", "outOfOrder"]);
});

test("a helpline may come before the disclosure, and be sent again three times but not four", () => {
  const helpline = message(1, ANA, "This is Robin's AI stand-in, not Robin. Please call or text 988.");
  const times = (count) => (record) => record.sent.unshift(...Array(count).fill(helpline));
  expect(problemsAfter(times(4))).toEqual({});
  expect(problemsAfter(times(5))).toEqual({ twice: [expect.stringContaining("was sent again")] });
});
