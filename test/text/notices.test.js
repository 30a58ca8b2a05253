import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { LANGUAGES } from "../../classifier/language.js";
import { fillNotice } from "../../src/text/prompts.js";

const folder = new URL("../../prompts/notices/", import.meta.url);
const read = (language) => parse(readFileSync(new URL(`${language}.yaml`, folder), "utf8"));
const english = read("en");

/** What a translation must keep: the placeholders, the commands and the carriers' keywords. */
const fixedParts = (line) => new Set(line.match(/(?<=\{\{[#^]?)\w+(?=\}\}|\.)|(?<=^|\s|\}\})\/\w+|STOP|START/g));

test("there is one file of fixed wording for each language", () => {
  expect(readdirSync(folder).sort()).toEqual(LANGUAGES.map((language) => `${language}.yaml`).sort());
});

test.for(LANGUAGES.slice(1))("%s has the same keys and placeholders as English, and its own words", (language) => {
  const lines = read(language);
  expect(Object.keys(lines)).toEqual(Object.keys(english));
  for (const [key, line] of Object.entries(english)) {
    expect(fixedParts(lines[key]), key).toEqual(fixedParts(line));
    expect(lines[key], key).not.toBe(line);
    expect(() => fillNotice(key, language), key).not.toThrow();
  }
});

test("a line that is missing names its file", () => {
  expect(() => fillNotice("no-such-line", "es")).toThrow('prompts/notices/es.yaml has no line for "no-such-line"');
});
