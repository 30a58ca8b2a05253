import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../support/command.js";
import { read } from "./reading.js";
import { OWNER, WRITERS } from "./writers.js";

const SYNTAX = [
  '"',
  "'",
  ",",
  ";",
  "\t",
  "\n",
  ": ",
  " - ",
  "\\",
  "\\x41",
  "<",
  ">",
  "&amp;",
  "]",
  "}",
  '"messages":[',
  "Ã©",
  "😀",
];
// Readers remove or act on these by design.
const SPECIAL = /[\r\u200E\u2068\u2069\uFEFF\uFFFC\uFFFD]/g;

const text = fc
  .tuple(
    fc.array(fc.oneof(fc.constantFrom(...SYNTAX), fc.string({ unit: "grapheme", maxLength: 4 })), { maxLength: 8 }),
    // Long texts put the edges of the file's pieces inside characters, escapes and quotes.
    fc.constantFrom(1, 1, 1, 2500),
  )
  .map(([pieces, times]) => pieces.join("").repeat(times).replace(SPECIAL, "").trim() || "ok");
const message = fc.record({ minutes: fc.integer({ min: 1, max: 2000 }), fromMe: fc.boolean(), text });
const friends = fc.uniqueArray(fc.constantFrom("Ana", "José O'Neil", "李雷", "Bo, Jr.", "🤓"), {
  minLength: 1,
  maxLength: 3,
});
const chats = friends.chain((names) =>
  fc.tuple(
    ...names.map((friend, index) =>
      fc.array(message, { maxLength: 8 }).map((random) => {
        const opening = [false, true].map((fromMe) => ({ minutes: 1, fromMe, text: "hi" }));
        // June and July, when hardly any zone changes its clocks.
        let at = Date.UTC(2023, 5, 15);
        const messages = [...opening, ...random].map(({ minutes, ...rest }) => {
          at += minutes * 60_000;
          return { at, ...rest };
        });
        return { friend, number: `+1202555010${index}`, messages };
      }),
    ),
  ),
);

test.for(Object.keys(WRITERS))("random chats written as %s are read back exactly", async (format, context) => {
  const scratch = scratchFolder(context);
  const roundTrip = async (written) => {
    const { messages } = await read(WRITERS[format](mkdtempSync(join(scratch, "run-")), written), { me: OWNER });
    const expected = written.slice(0, format.startsWith("whatsapp") ? 1 : undefined).flatMap((chat) => {
      const conversation = format === "imessage" ? chat.number : chat.friend;
      return chat.messages.map((one) => ({ ...one, conversation, group: false, sender: expect.any(String) }));
    });
    expect(messages).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(chats, roundTrip), { seed: 20_240_314, numRuns: 40 });
});
