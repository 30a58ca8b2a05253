import { expect, test } from "vitest";
import { LANGUAGES } from "../../classifier/language.js";
import { HELPLINES, helplineFor } from "../../src/care/helplines.js";
import { countryOfZone } from "../../src/people/country.js";
import { fillNotice } from "../../src/text/prompts.js";
import { startConsole } from "../console/console.js";
import { ANA } from "../support/setup.js";

const ABUSE = "my husband hits me";

test.for(LANGUAGES)("every helpline in %s has a number, and says nothing twice", (language) => {
  const countries = [...Object.keys(HELPLINES), "KE", undefined];
  const cases = countries.flatMap((one) => [[one], [one, { isGuess: true }], [undefined, { home: one }]]);
  for (const [country, options] of cases) {
    const lines = helplineFor(country, language, options);
    for (const name of ["crisis/abuse", "crisis/emergency", "crisis/self-harm", "aside", "aside/again"]) {
      const text = fillNotice(name, language, { name: "Robin", ...lines, helpline: lines.abuse });
      const named = text.match(/findahelpline\.com|(?<!SNS )\b\d[\d -]+\d/g).map((one) => one.replace(/^4 /, ""));
      expect(new Set(named).size, text).toBe(named.length);
      expect(
        lines.contacts.some(({ number }) => text.includes(number)),
        text,
      ).toBe(true);
      expect(text).not.toMatch(/undefined| {2}|: \.|\(\)/);
    }
  }
});

test.for([
  ["Europe/London", "GB"],
  ["Asia/Kolkata", "IN"],
  ["America/Toronto", "CA"],
  ["Europe/Amsterdam", "NL"],
  ["UTC", undefined],
  ["UTC+2", undefined],
])("the time zone %s is in %s", ([zone, country]) => expect(countryOfZone(zone)).toBe(country));

test("a friend with no number gets the line of their time zone, or else the owner's, named as such", async (context) => {
  const world = await startConsole(context);
  async function helplineTo(timezone) {
    const guest = await world.invite("Sam");
    await world.owner.name(guest.id, "Sam", { timezone });
    await guest.send(ABUSE).then(() => world.pass(0));
    return (await guest.chat()).messages.at(-1).text;
  }
  expect(await helplineTo("London")).toMatch(/call 0808 2000 247 or find a helpline.*Samaritans on 116 123.*call 999/);
  expect(await helplineTo("")).toMatch(/findahelpline\.com or call 800 202 148 \(Portugal only\)\. .*112 or 911/);
  expect(await helplineTo("Tokyo")).toMatch(/Please find a helpline at findahelpline\.com\. .*112 or 911/);
});

test("the owner's choice of country is checked, outranks a number, and is kept by joining", async (context) => {
  const world = await startConsole(context);
  const { id } = await world.invite("Ana");
  await expect(world.owner.name(id, "Ana", { country: "Narnia" })).rejects.toThrow("such as Ireland or IE");
  for (const [country, code] of [
    ["uk", "GB"],
    ["", ""],
    ["de", "DE"],
    [" ireland", "IE"],
    [undefined, "IE"],
  ]) {
    await world.owner.name(id, "Ana", { country });
    expect((await world.owner.get(`friends/${id}`)).details.country).toBe(code);
  }
  await world.text("/help");
  await world.owner.done("PUT", `friends/${await world.owner.idOf(ANA)}/joined/${id}`);
  await world.text(ABUSE);
  expect(world.bodies(ANA).at(-1)).toContain("1800 341 900");
});
