import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../support/command.js";
import { needSample } from "../support/needs.js";

const PEOPLE = ["a", "b", "c"];

test.for(PEOPLE)("real person %s: the ceiling is 30 points above the floor from either other", async (me, context) => {
  const file = (person) => needSample(context, "voices", `voice-${person}.csv`);
  const cwd = scratchFolder(context);
  expect((await runCommand(["import", file(me), "--me", "owner"], { cwd })).code).toBe(0);
  for (const other of PEOPLE.filter((person) => person !== me)) {
    const { stdout } = await runCommand(["likeness", "--json", "--against", file(other), "--against-me", "owner"], {
      cwd,
    });
    const { ceiling, floor } = JSON.parse(stdout);
    expect(ceiling - floor, `against ${other}`).toBeGreaterThanOrEqual(30);
  }
});
