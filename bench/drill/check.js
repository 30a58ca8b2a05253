// Judges a drill by the friends' and the providers' records. What the service itself reports never counts as an answer.
import { asWritten, hasSecondBubble, readBubble } from "./echo.js";

/** A send that began just before a STOP was stored reaches Twilio just after it. One is let through, this soon. */
export const IN_FLIGHT_MS = 5000;

/** A helpline or a crisis alert in doubt is sent again, up to this many times. */
const RESENDS = 3;
const isVital = ({ body }) => /AI stand-in, not |^Understudy: .* may be in trouble/.test(body);

/**
 * `texts` are the friends', in order, `attempts` all sends that reached Twilio, and `sent` those that it accepted.
 * `accountedFor` are the sids of the texts that the service shows as answered, or as skipped for a reason.
 * Where nothing can tell whether a send went, `leftInDoubt` are the messages that the owner is shown as perhaps not sent.
 * Gives a list of sentences for each violated guarantee, and counts of what the run has put to the test.
 */
export function check({
  texts,
  attempts,
  sent,
  accountedFor,
  billed,
  budget,
  budgetRunsOut,
  isPolled,
  leftInDoubt = [],
}) {
  const problems = { lost: [], twice: [], outOfOrder: [], afterStop: [], budget: [] };
  const counts = { owed: 0, answered: 0, answeredWithoutWebhook: 0, stops: 0, msAfterStopInFlight: [] };
  const known = new Set(accountedFor);
  const doubts = leftInDoubt.map(readBubble);
  const excused = new Set(doubts.flatMap(({ numbers }) => numbers));
  counts.leftInDoubt = doubts.length;
  // A disclosure in doubt goes again at once, and before their next answer if that is in doubt too.
  const mayRepeat = ({ body }, place) =>
    isPolled && body.includes("Reply STOP") && (place === 1 || leftInDoubt.includes(body));
  const [textsOf, attemptsTo, sentTo] = [groupBy(texts, "from"), groupBy(attempts, "to"), groupBy(sent, "to")];

  for (const friend of new Set([...textsOf.keys(), ...sentTo.keys()])) {
    const theirs = textsOf.get(friend) ?? [];
    const bubbles = (sentTo.get(friend) ?? []).flatMap((message) =>
      asWritten(message.body).map((body) => ({ ...message, body, ...readBubble(body) })),
    );
    const note = (guarantee, sentences) => problems[guarantee].push(...sentences.map((line) => `${friend}: ${line}`));
    const answered = new Set(answersIn(bubbles));
    const owed = budgetRunsOut ? [] : owedAnAnswer(theirs).filter(({ number }) => !excused.has(number));
    const stops = acknowledgedStops(theirs, attemptsTo.get(friend) ?? []);

    note("lost", lost(owed, answered, bubbles));
    note("lost", vanished(theirs, known));
    note(
      "twice",
      twice(
        theirs,
        bubbles.filter((one, place) => !mayRepeat(one, place)),
      ),
    );
    note("outOfOrder", outOfOrder(theirs, bubbles, excused));
    note(
      "afterStop",
      stops.flatMap((stop) => afterStop(stop, answered)),
    );
    counts.owed += owed.length;
    counts.answered += answered.size;
    counts.answeredWithoutWebhook += theirs.filter((text) => !text.acknowledgedAt && answered.has(text.number)).length;
    counts.stops += stops.length;
    counts.msAfterStopInFlight.push(...stops.flatMap(({ inFlight, from }) => (inFlight ? inFlight.at - from : [])));
  }

  const money = `$${billed.toFixed(4)} was billed against a budget of $${budget}`;
  if (billed > budget + 1e-9) problems.budget.push(`${money}.`);
  const ranOut = sent.some(({ body }) => body.includes("reached its limit for today"));
  // Where texts are free the budget is a few cents, which calls that were cut off, and so stay charged, can use up.
  if (budgetRunsOut && (!ranOut || (!isPolled && billed < budget / 2)))
    problems.budget.push(`${money}, which did not test it.`);
  return { problems, counts };
}

function groupBy(list, field) {
  const groups = new Map(list.map((item) => [item[field], []]));
  for (const item of list) groups.get(item[field]).push(item);
  return groups;
}

/** Our own confirmation of a STOP. On SMS the carrier sends it instead. */
const confirmsStop = ({ to, body, isOnApp }) =>
  (isOnApp || to.startsWith("whatsapp:")) && body.startsWith("You've opted out");

const answersIn = (bubbles) => bubbles.filter(({ kind }) => kind !== "second").flatMap(({ numbers }) => numbers);

/** With or without a webhook, since the service reads Twilio's list. A STOP cancels all that came before it. */
function owedAnAnswer(texts) {
  const last = texts.findLastIndex(({ kind }) => kind === "stop" || kind === "start");
  const isOptedIn = last < 0 || (texts[last].kind === "start" && texts[last].acknowledgedAt);
  return isOptedIn ? texts.slice(last + 1) : [];
}

function lost(owed, answered, bubbles) {
  const endings = (wanted) => bubbles.filter(({ kind }) => kind === wanted).map(({ numbers }) => numbers.at(-1));
  const [replies, seconds] = [endings("reply"), endings("second")];
  return owed.flatMap(({ number, kind, acknowledgedAt }) => {
    if (!answered.has(number))
      return `q${number} (${kind}, ${acknowledgedAt ? "" : "not "}acknowledged) got no answer.`;
    const isCut = hasSecondBubble(number) && replies.includes(number) && !seconds.includes(number);
    return isCut ? `the answer to q${number} lacks its second bubble.` : [];
  });
}

/** Holds even for a text that is owed no answer, because of a STOP or the budget. */
function vanished(texts, known) {
  const missing = texts.filter(({ acknowledgedAt, sid }) => acknowledgedAt && !known.has(sid));
  return missing.map(({ number }) => `q${number} was acknowledged, and the owner cannot see what became of it.`);
}

function twice(texts, bubbles) {
  const repeats = (list) => list.filter((item, index) => list.indexOf(item) < index);
  const copiesBefore = (bubble, at) => bubbles.slice(0, at).filter(({ body }) => body === bubble.body).length;
  const mustGoOnce = (bubble, at) => !confirmsStop(bubble) && !(isVital(bubble) && copiesBefore(bubble, at) < RESENDS);
  const photos = bubbles.filter(({ mediaUrls }) => mediaUrls.length > 0).length;
  const asked = texts.filter(({ kind }) => kind === "day").length;
  return [
    ...repeats(answersIn(bubbles)).map((number) => `q${number} was answered again.`),
    ...repeats(bubbles.filter(mustGoOnce).map(({ body, mediaUrls }) => body + mediaUrls)).map(
      (body) => `"${body}" was sent again.`,
    ),
    ...(bubbles.filter(confirmsStop).length > texts.filter(({ kind }) => kind === "stop").length
      ? ["a STOP was confirmed again."]
      : []),
    ...(photos > asked ? [`${photos} photos came for ${asked} questions.`] : []),
  ];
}

/** A text whose webhook failed is fetched later, so only acknowledged ones must stay in order. */
function outOfOrder(texts, bubbles, inDoubt) {
  const byNumber = new Map(texts.map((text) => [text.number, text]));
  const found = [];
  // A helpline does not wait for a disclosure in doubt.
  const first = bubbles.find((bubble) => !confirmsStop(bubble) && !isVital(bubble));
  if (texts.length > 0 && first && !first.body.includes("Reply STOP")) found.push("the disclosure was not first.");
  let [newest, ending] = [-1, undefined];
  for (const { kind, numbers } of bubbles) {
    // A first bubble in doubt is taken to have gone, and the rest follows it.
    if (kind === "second" && numbers[0] !== ending && !inDoubt.has(numbers[0]))
      found.push(`the second bubble for q${numbers[0]} strayed.`);
    if (kind !== "reply") continue;
    ending = numbers.at(-1);
    for (const number of numbers) {
      if (!byNumber.has(number)) found.push(`q${number} was somebody else's.`);
      if (!byNumber.get(number)?.acknowledgedAt) continue;
      if (number < newest) found.push(`q${number} was answered after q${newest}.`);
      newest = Math.max(newest, number);
    }
  }
  return found;
}

/** Attempts count, not only what was accepted: on SMS, Twilio's own block would hide the fault. */
function acknowledgedStops(texts, attempts) {
  const stops = texts.filter(({ kind, acknowledgedAt }) => kind === "stop" && acknowledgedAt);
  return stops.map(({ number, acknowledgedAt: from }) => {
    const until = texts.find((text) => text.kind === "start" && text.number > number)?.sentAt ?? Infinity;
    const sends = attempts.filter((attempt) => attempt.at > from && attempt.at < until && !confirmsStop(attempt));
    const inFlight = sends[0]?.at <= from + IN_FLIGHT_MS ? sends.shift() : undefined;
    const unheard = texts.filter((text) => text.number > number && text.acknowledgedAt <= until);
    return { from, inFlight, sends, unheard };
  });
}

function afterStop({ from, sends, unheard }, answered) {
  return [
    ...sends.map(({ body, at }) => `"${body}" reached the channel ${at - from} ms after their STOP.`),
    ...unheard
      .filter(({ number }) => answered.has(number))
      .map(({ number }) => `q${number}, sent after STOP, was answered.`),
  ];
}
