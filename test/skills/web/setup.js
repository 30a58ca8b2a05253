import { startSearch } from "../../../src/skills/web/session.js";
import { startWeb } from "../../fakes/web/web.js";
import { runCommand } from "../../support/command.js";
import { setUp } from "../../support/setup.js";
import { startWorld } from "../../support/world.js";

/** A service whose every outside address is a fake, and a session on it. */
export async function startSearchWorld(context, { env, ...options } = {}) {
  const web = await startWeb(context);
  const world = await startWorld(context, { twilio: false, ...options, env: { ...web.env, ...env } });
  const newSession = (owner = { friendId: null, turnId: null }) => startSearch(world.service, owner);
  return { ...web, ...world, session: newSession(), newSession };
}

/** The same for the built program. */
export async function startCommandWorld(context) {
  const web = await startWeb(context);
  const setup = await setUp(context, { twilio: false, env: web.env });
  const run = (args, env) => runCommand(args, { cwd: setup.folder, env: { ...setup.env, ...env } });
  return { ...web, ...setup, run };
}

export const call = (name, values) => [{ name, arguments: values }];

/** Has the model give these replies in turn, and then the last one for ever. */
export function script(openai, ...replies) {
  openai.on.tools = () => (replies.length > 1 ? replies.shift() : replies[0]);
}

/** Answers each structured call by its schema's name. A handler gets the material that was sent. */
export function answerJson(openai, handlers) {
  openai.on.json = (body) => handlers[body.response_format.json_schema.name](JSON.parse(body.messages.at(-1).content));
}

/** The last thing that a tool, or the question, told the model. */
export function lastTold(body) {
  return JSON.parse(body.messages.at(-1).content);
}
