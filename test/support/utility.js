// Scripts the fake utility model.

/** Answers each structured call by its schema's name, and any other with nothing. A handler gets the user message. */
export function answerUtility({ openai }, handlers) {
  openai.on.json = (body) => handlers[body.response_format.json_schema.name]?.(body.messages.at(-1).content, body);
}

/** The utility calls of one schema. */
export function utilityCalls(world, name) {
  return world.calls("json").filter((body) => body.response_format.json_schema.name === name);
}

export function diaryOf(moments) {
  return { moments: Object.entries(moments).map(([time, text]) => ({ time, text })) };
}

/** `matched({ name: { name: "Sam" } })` is the matcher's answer for one skill with one variable, and the `words` that asked. */
export function matched(skills, words) {
  const pairs = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
  return { skills: Object.entries(skills).map(([key, values]) => ({ key, variables: pairs(values), words })) };
}

/** A matcher that knows these exact messages, and takes all others for ordinary talk. */
export function matcherFor(messages) {
  return (asked) => matched(messages[asked.split("Latest message:\n")[1]] ?? {});
}

export function lastSystem(world) {
  return instructionsIn(world.calls("chat").at(-1));
}

/** All that a chat request tells the model, but for the friend's and the persona's own turns. */
export function instructionsIn({ messages }) {
  return messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n");
}
