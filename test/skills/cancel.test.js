// Whether "cancel" opts a friend out depends on what our last notice was, and not on how it was worded.
import { expect, test } from "vitest";
import { defineSkill } from "../../src/index.js";
import { ANA } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const saying = (key, answer) =>
  defineSkill({
    key,
    about: "For a test.",
    examples: [],
    slash: { usage: `/${key}`, pattern: new RegExp(`^/${key}$`) },
    handle: () => answer,
  });
const skills = [saying("joke", "Why not? It cancels out."), saying("pick", { question: "Name a colour." })];

test.for([
  [["/joke"], 1],
  [["/pick"], 0],
  [["/name"], 0],
  [["/remind yesterday at 5pm to x"], 0],
  [["/remind in 2 hours to ask why?"], 1],
  [["/remind in 2 hours to eat", "/reminders"], 0],
  [["hola, ¿qué tal te ha ido el día de hoy?", "/remind in 2 hours to eat", "/reminders"], 0],
])('"cancel" after %j leaves optedOut at %i', async ([texts, optedOut], context) => {
  const world = await startWorld(context, { added: { skills } });
  for (const text of [...texts, "cancel"]) await world.text(text, { from: `whatsapp:${ANA}` });
  expect((await world.store.friends.byHandle(ANA)).optedOut).toBe(optedOut);
});
