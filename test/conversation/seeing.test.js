import { expect, test } from "vitest";
import { phonePhoto } from "../support/pictures.js";
import { startWorld } from "../support/recorded.js";
import { lastSaid } from "../support/setup.js";

const photo = { bytes: await phonePhoto({ width: 60, height: 40 }) };
const OVERLOADED = { status: 503, error: { code: "server_is_overloaded" } };

test.for([
  ["a damaged photo", photo.bytes.subarray(0, 200), "a photo that will not open"],
  ["an oversized file", Buffer.alloc(21 * 2 ** 20), "a file that is too large to open"],
  ["a PDF that claims to be a JPEG", Buffer.from("%PDF-1.7\n1 0 obj"), "a file that you cannot open"],
  ["a contact card", Buffer.from("BEGIN:VCARD\r\nVERSION:3.0\r\nFN:A\r\nEND:VCARD"), "a contact card"],
])("%s becomes a note, and the caption is answered", async ([, bytes, note], context) => {
  const world = await startWorld(context);
  await world.text("look", { media: [{ bytes, type: "image/jpeg" }] });
  expect(world.calls("chat").map(lastSaid)).toEqual([`[They sent ${note}]\nlook`]);
  expect(world.calls("vision")).toEqual([]);
});

test("a tuned persona reads a photo as the friend's own text, and its 'sounds' is put right", async (context) => {
  const world = await startWorld(context, { env: { PERSONA_STYLE: "tuned" } });
  world.openai.on.vision = () => "just made a huge lasagne";
  world.openai.on.chat = () => "Sounds amazing";
  await world.text("", { media: [photo] });
  await world.text("it has three cheeses");
  expect(world.calls("chat").map(lastSaid)).toEqual(["just made a huge lasagne", "it has three cheeses"]);
  expect(world.bodies()).toEqual(["Looks amazing", "Sounds amazing"]);
});

test("the classifier reads what was typed, not what is in a photo", async (context) => {
  const world = await startWorld(context);
  world.openai.on.vision = () => "A sign. What did you do today?";
  world.openai.on.chat = () => "ha";
  await world.text("", { media: [photo] });
  expect([world.bodies(), world.calls("image")]).toEqual([["ha"], []]);
});

test("a photo is described once, however often the reply is retried", async (context) => {
  const world = await startWorld(context);
  const answers = [OVERLOADED, OVERLOADED];
  world.openai.on.chat = () => answers.shift();
  await world.text("look", { media: [photo] });
  await world.pass(10_000);
  expect([world.calls("vision").length, world.calls("chat").length]).toEqual([1, 3]);
});

test("the caption is answered within half a minute when only the vision model is down", async (context) => {
  const world = await startWorld(context);
  world.openai.on.vision = () => OVERLOADED;
  await world.text("look", { media: [photo] });
  await world.pass(30_000);
  expect(world.calls("chat").map(lastSaid)).toEqual(["[They sent a photo that you cannot see]\nlook"]);
});

test("the photo is still seen when every model comes back after ten minutes", async (context) => {
  const world = await startWorld(context);
  Object.assign(world.openai.on, { vision: () => OVERLOADED, chat: () => OVERLOADED });
  await world.text("look", { media: [photo] });
  await world.pass(600_000);
  Object.assign(world.openai.on, { vision: () => "A cat.", chat: lastSaid });
  await world.pass(60_000);
  expect(lastSaid(world.calls("chat").at(-1))).toBe("[They sent a photo: A cat.]\nlook");
  expect(world.twilio.mediaRequests).toHaveLength(1);
});
