// Every text carries its number, as "q17", and the persona says the numbers back. So Twilio's records show what was answered.

export const numbersIn = (text) => [...text.matchAll(/\bq(\d+)\b/g)].map(([, number]) => Number(number));

/** A third of the replies have a second bubble, so that the order within a reply is tested too. */
export const hasSecondBubble = (lastNumber) => lastNumber % 3 === 0;

export function echo(said) {
  const numbers = numbersIn(said);
  if (numbers.length === 0) return "look at this";
  const last = numbers.at(-1);
  return `heard ${numbers.map((number) => `q${number}`).join(" ")}${hasSecondBubble(last) ? `\nmore on q${last}` : ""}`;
}

/** The owner's shapes may put both bubbles in one message, and their habits may start either with a capital. */
export const asWritten = (body) => body.split(/,?\s(?=more on q\d)/i);

/** What a message from the service is: a reply, its second bubble, a reminder, or something else such as a notice or a photo. */
export function readBubble(body) {
  const kind = { heard: "reply", more: "second", "reminder:": "reminder" }[body.split(" ")[0].toLowerCase()] ?? "other";
  return { kind, numbers: kind === "other" ? [] : numbersIn(body) };
}
