import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textOfAttributedBody } from "../../../src/voice/archive/read/typedstream.js";
import { needSample } from "../../support/needs.js";
import { local, read, refusal } from "./reading.js";

function samplesOf(context, name) {
  const folder = needSample(context, "samples", name);
  const samples = Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")))
    .filter(([file]) => file !== "_about")
    .map(([file, expected]) => ({ file, path: join(folder, file), expected }));
  expect(samples.length).toBeGreaterThan(0);
  return samples;
}

const shaped = ({ date, sender, text }) => ({ at: local(date), sender: sender === "(me)" ? "me" : sender, text });
const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);

test("attributedBody blobs", (context) => {
  for (const { file, path, expected } of samplesOf(context, "typedstream")) {
    expect(textOfAttributedBody(readFileSync(path)), file).toBe(expected.damaged ? undefined : expected.text);
  }
});

test("a real Messages schema", async (context) => {
  const [{ path, expected }] = samplesOf(context, "imessage-db");
  const { messages } = await read(path);
  expect(messages.map(({ at, text, fromMe }) => [at - (at % 1000), text, fromMe])).toEqual(
    expected.messages.map(({ date, text, isFromMe }) => [Date.parse(date), text, isFromMe === 1]),
  );
});

test.for([
  ["telegram", { me: "Author 1" }],
  ["meta", {}],
  ["imazing-csv", {}],
  ["sms-backup-xml", {}],
])("%s", async ([name, options], context) => {
  for (const { file, path, expected } of samplesOf(context, name)) {
    const withText = expected.note?.includes("nothing here was typed") ? [] : expected.all.filter(({ text }) => text);
    const typed = withText.slice(-(expected.afterDeduplication ?? withText.length));
    const { messages, skipped } = await read(path, options);
    expect(messages, file).toMatchObject(typed.map(shaped));
    expect(messages.length + sum(skipped), file).toBe(expected.entries ?? expected.messages);
  }
});

test("whatsapp", async (context) => {
  for (const { file, path, expected } of samplesOf(context, "whatsapp")) {
    const options = { me: expected.first.sender };
    if (expected.note.includes("cannot be told")) {
      expect(await refusal(read(path, options)), file).toContain("--date-order");
      options.dateOrder = expected.dateOrder.toLowerCase();
    }
    const { messages, texts, skipped } = await read(path, options);
    expect(messages.length + sum(skipped), file).toBe(expected.entries);
    if (expected.typedByAPerson) expect(texts.sort(), file).toEqual(expected.typedByAPerson.sort());
    else if (expected.all) expect(messages, file).toMatchObject(expected.all.map(shaped));
    else {
      // These files each have two attachments and two locations among their entries with text.
      expect(messages.length, file).toBe(expected.withText - 4);
      expect([...new Set(messages.map(({ sender }) => sender))].sort()).toEqual(Object.keys(expected.senders).sort());
      for (const end of [expected.first, expected.last])
        expect(messages).toContainEqual(expect.objectContaining(shaped(end)));
    }
  }
});
