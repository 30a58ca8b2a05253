import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { localTime } from "../../src/clock.js";
import { readWhen } from "../../src/skills/when/moment.js";
import { splitWhen } from "../../src/skills/when/split.js";
import { zoneNamed } from "../../src/skills/when/zones.js";

// Under each moment and zone: what follows "/remind", then when it is due on those clocks or what is asked instead,
// then the words to quote if they are not "x".
const TABLES = {
  // A Wednesday.
  "2026-06-10T15:00+01:00 Europe/Lisbon": `
    in 20 minutes to call mum | 06-10 15:20 | call mum
    me in 5 seconds to blink | 06-10 15:00:05 | blink
    me to call mum in an hour | 06-10 16:00 | call mum
    in 10 secs to x | 06-10 15:00:10
    in 90s x | 06-10 15:01:30
    20m tea | 06-10 15:20 | tea
    20 minutes call mum | 06-10 15:20 | call mum
    IN 20 MINS TO x | 06-10 15:20
    in twenty-five minutes to x | 06-10 15:25
    in 1h30 to x | 06-10 16:30
    in 1h30m to x | 06-10 16:30
    in 1h 30m: tea | 06-10 16:30 | tea
    in 1 hour 30 mins, x | 06-10 16:30
    in 1.5 hours to x | 06-10 16:30
    in 1,5 hours to x | 06-10 16:30
    in an hour and a half to x | 06-10 16:30
    in two and a half hours to x | 06-10 17:30
    in 2 hours and 30 minutes to x | 06-10 17:30
    in half an hour to x | 06-10 15:30
    in a quarter of an hour to x | 06-10 15:15
    in a couple of hours to x | 06-10 17:00
    in about 10 min - x | 06-10 15:10
    10 minutes from now to x | 06-10 15:10
    in 2 days to x | 06-12 15:00
    in 2 days at 5pm to x | 06-12 17:00
    in a week's time to x | 06-17 15:00
    in 3 months to x | 09-10 15:00
    in 5 to x | no time
    in a few minutes to x | no time
    later to x | no time
    in 0 seconds to x | still to come
    in 2 days and a bit to x | couldn't tell

    at 5 to call mum | 06-10 17:00 | call mum
    at five to x | 06-10 17:00
    at five thirty to x | 06-10 17:30
    at 9 to x | 06-10 21:00
    at 9am to x | 06-11 09:00
    at 9 p.m. to x | 06-10 21:00
    at 09:00 to x | 06-11 09:00
    at 5.30 to x | 06-10 17:30
    at 530pm to x | 06-10 17:30
    at 17h to x | 06-10 17:00
    at 17h30 to x | 06-10 17:30
    at 1730 to x | 06-10 17:30
    17:30:15 x | 06-10 17:30:15
    @5pm x | 06-10 17:00
    at half past 5 to x | 06-10 17:30
    at quarter to 6 to x | 06-10 17:45
    at ten to six to x | 06-10 17:50
    at 20 past 4 to x | 06-10 16:20
    at noon to x | 06-11 12:00
    at midnight to x | 06-11 00:00
    at 3pm to x | 06-11 15:00
    at 12:30 to x | 00:30 or 12:30
    at 2 to x | 02:00 or 14:00
    at 5 to 6 | couldn't tell
    at 25:00 to x | no time
    at 5:75 to x | no time

    tomorrow to x | 06-11 09:00
    tomorrow at 9 to x | 06-11 09:00
    tomorrow at 3 to x | 06-11 15:00
    tomorrow at 12 to x | 06-11 12:00
    tmrw 8am x | 06-11 08:00
    tomorrow morning at 6 to x | 06-11 06:00
    at 8 in the evening tomorrow to x | 06-11 20:00
    at 6 tomorrow to wake up | 06:00 or 18:00
    the day after tomorrow to x | 06-12 09:00
    tonight to x | 06-10 21:00
    tonight at 8 to x | 06-10 20:00
    tonight at 12 to x | 06-11 00:00
    tonight at 1am to x | 06-11 01:00
    this evening to x | 06-10 19:00
    this afternoon to x | What time today
    today to x | What time today
    today at 9am to x | still to come
    tomorrow after work to x | couldn't tell
    tomorrow lunchtime to x | couldn't tell
    tomorrow or friday to x | couldn't tell

    wednesday at 5pm to x | 06-10 17:00
    wednesday at 9am to x | 06-17 09:00
    wednesday to x | 06-17 09:00
    on Monday at 18:30 that it is Jo's birthday | 06-15 18:30 | it is Jo's birthday
    friday at midnight to x | 06-13 00:00
    friday night at 1 to x | 06-13 01:00
    next monday to x | 06-15 09:00
    next wednesday to x | 06-17 09:00
    next friday to x | Fri 12 Jun or Fri 19 Jun
    friday next week to x | 06-19 09:00
    friday week to x | couldn't tell
    next week to x | 06-17 09:00
    this weekend to x | 06-13 09:00
    on the 15th to pay rent | 06-15 09:00 | pay rent
    on the 1st to x | 07-01 09:00
    on the 31st to x | 07-31 09:00
    on 3 July at 5pm to x | 07-03 17:00
    Fri 3 Jul to x | 07-03 09:00
    Sat 3 Jul to x | isn't that day
    on July 3rd, 2026 to x | 07-03 09:00
    on 1 March to x | 2027-03-01 09:00
    on june 10 to x | What time today
    on 25/12 to x | 12-25 09:00
    on 12/25 to x | 12-25 09:00
    on 25.12.2026 to x | 12-25 09:00
    on 7/7 to x | 07-07 09:00
    2026-07-03 14:00 x | 07-03 14:00
    on 3/7 to x | Fri 3 Jul or Sun 7 Mar
    on 31 June to x | can't find that date
    on 13/13 to x | can't find that date
    on 1 May 2020 to x | still to come

    at 3pm EST to x | 06-10 20:00
    at 9am PST to x | 06-10 17:00
    at 5pm UTC to x | 06-10 18:00
    at 7pm GMT+2 to x | 06-10 18:00
    tomorrow at 6pm Tokyo time to x | 06-11 10:00
    at 3pm New York time to x | 06-10 20:00
    at 5pm my time to x | 06-10 17:00
    at 3pm IST to x | couldn't tell
    at 3pm Narnia time to x | couldn't tell

    every day at 8am to take pills | can't repeat
    every monday to x | can't repeat
    on fridays to x | can't repeat
    at 8am to take pills every day | can't repeat
    to stretch every 2 hours | can't repeat
    at 8pm to do the daily crossword | 06-10 20:00 | do the daily crossword

    to call mum tomorrow at 5pm | 06-11 17:00 | call mum
    to call mum friday at 5pm please | 06-12 17:00 | call mum
    to call mum at 5pm about dinner | 06-10 17:00 | call mum about dinner
    tomorrow to call mum at 5pm | 06-11 17:00 | call mum
    "call mum" in 1h | 06-10 16:00 | call mum
    to put on sun cream at 4pm | 06-10 16:00 | put on sun cream
    to call May at 5pm | 06-10 17:00 | call May
    to log in at 5pm | 06-10 17:00 | log in
    to buy 2 tickets for the sun deck in 10 minutes | 06-10 15:10 | buy 2 tickets for the sun deck
    to book friday's table in 10 minutes | 06-10 15:10 | book friday's table
    to take the 2 day old bread out in 20 minutes | 06-10 15:20 | take the 2 day old bread out
    to watch Saturday Night Live at 11pm | 06-10 23:00 | watch Saturday Night Live
    to buy a second ticket at 5pm | 06-10 17:00 | buy a second ticket
    to look at 3 flats tomorrow | 06-11 09:00 | look at 3 flats
    me that the 5pm train is cancelled at 4pm | 06-10 16:00 | the 5pm train is cancelled
    in 10 minutes to book for friday | 06-10 15:10 | book for friday
    in 20 minutes to now go | 06-10 15:20 | now go
    at 8pm to pack for tomorrow | 06-10 20:00 | pack for tomorrow
    tomorrow at 9 that the train is at 11 | 06-11 09:00 | the train is at 11
    tomorrow that the train leaves at 7am | couldn't tell
    at 5pm to call mum tomorrow | couldn't tell
    to book a table for friday at 5pm | couldn't tell
    to get some sun at 4pm | couldn't tell
    to call mum tomorrow after work | couldn't tell
    to call mum tomorrow about dinner at 5pm | couldn't tell
    to call mum in 10 minutes about friday | 06-10 15:10 | call mum about friday
    to call mum at 10 to 6 | couldn't tell
    to x in 1:30 | couldn't tell
    tomorrow, after work, x | couldn't tell
    on the 5th of next month to x | couldn't tell
    wensday at 5pm to x | couldn't tell
    at 5pm wensday to x | couldn't tell
    to x on christmas eve at 5pm | couldn't tell
    to x in august at 5pm | couldn't tell
    to say good night | no time
    17h30 x | no time
    5 minute yoga at 6pm | couldn't tell
    in 2 hours 20 push-ups | couldn't tell
    at 4pm sun cream | couldn't tell
    at 7pm bath time | couldn't tell
    tomorrow at 9 CT scan | couldn't tell
    to call mum | no time`,

  // Thursday here, and still Wednesday in UTC.
  "2026-06-11T08:30+09:00 Asia/Tokyo": `
    thursday at 5pm to x | 06-11 17:00
    tomorrow at 9 to x | 06-12 09:00
    at 9 to x | 06-11 09:00
    at 12 to x | 06-11 12:00
    today at 5 to x | 06-11 17:00
    june 11 at 9pm to x | 06-11 21:00`,

  // Wednesday here, and already Thursday in UTC.
  "2026-06-10T19:30-07:00 America/Los_Angeles": `
    wednesday at 8pm to x | 06-10 20:00
    tomorrow at 9 to x | 06-11 09:00
    on the 10th at 11pm to x | 06-10 23:00`,

  "2026-12-31T00:30+00:00 Europe/London": `
    tomorrow at 9 to x | Thu 31 Dec or Fri 1 Jan
    tonight at 1 to x | 12-31 01:00
    tonight at 11 to x | 12-31 23:00
    at 9 to x | 12-31 09:00
    at midnight to x | 2027-01-01 00:00
    friday to x | 2027-01-01 09:00
    at 3pm EST to x | 12-31 20:00`,

  // The clocks go forward at 02:00 on Sunday the 8th.
  "2026-03-06T15:00-05:00 America/New_York": `
    in 48 hours to x | 03-08 16:00
    in 2 days to x | 03-08 15:00
    sunday at 9am to x | 03-08 09:00
    sunday at 2:30am to x | 03-08 03:30
    on 29 March at 1:30am to x | 03-29 01:30
    at 5pm PST to log in | 03-06 20:00 | log in`,

  // They go back at 02:00 tonight.
  "2026-10-24T21:00+01:00 Europe/Lisbon": `
    in 12 hours to x | 10-25 08:00
    in 1 day to x | 10-25 21:00
    tomorrow at 9am to x | 10-25 09:00
    at 9am EST to x | 10-25 13:00`,
};

function outcome(typed, now, zone) {
  const { when, what } = splitWhen(typed);
  if (!when) return "no time";
  const { at, doubt } = readWhen(when, now, zone);
  if (doubt) return doubt;
  const due = localTime(at, zone).toFormat("yyyy-MM-dd HH:mm:ss");
  return `${due.replace(/^2026-|:00$/g, "")} | ${what}`;
}

describe.for(["UTC", "America/Los_Angeles", "Europe/Lisbon", "Pacific/Auckland"])("on a machine in %s", (machine) => {
  beforeAll(() => vi.stubEnv("TZ", machine));
  afterAll(() => vi.unstubAllEnvs());

  test.for(Object.entries(TABLES))("a reminder set at %s is right, or asked about", ([moment, table]) => {
    expect(new Intl.DateTimeFormat().resolvedOptions().timeZone).toBe(machine);
    const [now, zone] = moment.split(" ");
    for (const row of table.trim().split(/\s*\n\s*/)) {
      const [typed, wanted, words = "x"] = row.split(" | ");
      const got = outcome(typed, Date.parse(now), zone);
      if (/^\d+-/.test(wanted)) expect.soft(got, typed).toBe(`${wanted} | ${words}`);
      else expect.soft(got, typed).toContain(wanted);
    }
  });
});

test("a time from the matcher counts only if all of it is understood", () => {
  const read = (when) => readWhen(when, Date.parse("2026-06-10T14:00Z"), "UTC");
  expect(read("Friday, at 5 PM.").at).toBe(Date.parse("2026-06-12T17:00Z"));
  for (const when of ["an hour before friday at 5pm", "friday after lunch", "soon", "", `in ${"9".repeat(400)} years`])
    expect(read(when).doubt, when).toMatch(/couldn't tell/);
});

test.for([
  ["London", "Europe/London"],
  ["america/new_york", "America/New_York"],
  ["São Paulo", "America/Sao_Paulo"],
  ["Mumbai", "Asia/Kolkata"],
  ["india", "Asia/Kolkata"],
  ["Kyiv", "Europe/Kyiv"],
  ["San Francisco time", "America/Los_Angeles"],
  ["Portland, Maine", "America/New_York"],
  ["Austin TX", "America/Chicago"],
  ["Germany", "Europe/Berlin"],
  ["EST", "America/New_York"],
  ["CET", "Europe/Paris"],
  ["GMT+1", "UTC+1"],
  ["utc-03:30", "UTC-3:30"],
  ["UTC-3:30", "UTC-3:30"],
  ["Birmingham", undefined],
  ["Australia", undefined],
  ["IST", undefined],
  ["Narnia", undefined],
  ["", undefined],
])("the zone called %j is %s", ([name, zone]) => {
  expect(zoneNamed(name)).toBe(zone);
});
