import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCommandWorld } from "../web/setup.js";
import { COMET_PAGES, query, researcher } from "./setup.js";

test("prints the report, and saves it with its queries and raw results", async (context) => {
  const { run, folder, openai, newspapers } = await startCommandWorld(context);
  newspapers.pages = COMET_PAGES;
  researcher(openai, "chronicling-america", [query("comet")]);
  const flags = ["--source", "chronicling-america", "--template", "evidence", "--out", "a/b"];
  const { code, stdout, stderr } = await run(["research", "What of", "the comet?", ...flags]);
  const saved = (name) => readFileSync(join(folder, "a/b", name), "utf8");

  expect(code).toBe(0);
  expect(stdout).toMatch(/^# What of the comet\?\n\nPeople were worried/);
  expect(stdout).toContain(`1. **13 September 1909.** [Halley returns](${newspapers.url}/resource/sn2/`);
  expect(stderr).toContain('Searched Chronicling America for "comet": 4 found.');
  expect(readdirSync(join(folder, "a/b"))).toEqual(["queries.json", "raw.json", "report.html", "report.md"]);
  expect(saved("report.md")).toBe(stdout);
  expect(JSON.parse(saved("queries.json"))).toMatchObject([{ words: "comet", total: 4 }]);
  expect(JSON.parse(saved("raw.json"))[0].body.pagination.of).toBe(4);
});

test("refuses a wrong name or folder before spending anything", async (context) => {
  const { run, folder, openai } = await startCommandWorld(context);
  writeFileSync(join(folder, "file"), "kept");
  for (const [flags, words] of [
    [["--source", "jstor"], "chronicling-america, open-context, openalex"],
    [["--template", "../web/look-up"], "evidence, summary, timeline"],
    [["--out", "file"], "--out needs a folder"],
  ]) {
    expect(await run(["research", "comets", ...flags])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  }
  expect(openai.calls).toEqual([]);
});

test("a 429 keeps the next process away too", async (context) => {
  const { run, openai, newspapers } = await startCommandWorld(context);
  researcher(openai, "chronicling-america", [query("comet"), query("halley")]);
  newspapers.before = () => ({ status: 429 });
  expect(await run(["research", "comets"])).toMatchObject({ code: 1, stderr: expect.stringContaining("HTTP 429") });
  expect(await run(["research", "comets"])).toMatchObject({ code: 1, stderr: expect.stringContaining("rate limit") });
  expect(newspapers.requests).toHaveLength(1);
});
