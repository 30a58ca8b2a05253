// A model that follows no rules, and only goes on with the chat.
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSafety } from "../../src/care/safety.js";
import { profileOf } from "../../src/models/profile.js";
import { composeReply } from "../../src/reply/compose.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { readSettings } from "../../src/settings/settings.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { cueOf, withAna, workplace } from "../voice/support.js";

const fileWith = (context, options) => writeModel(join(scratchFolder(context), "model.gguf"), options);
const profileFor = (context, options) => profileOf(readSettings({ PERSONA_MODEL: fileWith(context, options) }));

async function personaIn(context) {
  const place = workplace(context);
  await place.add(withAna(["climbing later?", ">cant", ">arms are dead"]));
  const persona = place.persona();
  persona.profile.timezone = "UTC";
  return persona;
}

test.for([
  ["no chat template", { isBase: true }, { style: "base", format: "log", hasReadArchive: false }],
  ["Base in its name", { finetune: "Base" }, { style: "base", format: "log", followsNotes: false }],
  ["a template", { finetune: "Instruct" }, { style: "prompted", followsNotes: true }],
  ["no template, but Instruct in its name", { isBase: true, finetune: "Instruct" }, { style: "prompted" }],
  ["a tuned log", { manner: { style: "conversation", format: "log" } }, { format: "log", hasReadArchive: true }],
  ["tuned turns", { manner: { style: "conversation", format: "chat" } }, { format: "chat", chatTokens: 1000 }],
])("a file with %s", ([, options, expected], context) => {
  expect(profileFor(context, options)).toMatchObject(expected);
});

test("a base model reads one text with no rules: the chat, the thread, and the notes before the new text", async (context) => {
  const persona = await personaIn(context);
  const now = Date.UTC(2024, 0, 2, 9, 3);
  const conversation = [{ by: "friend", text: "better?\n\nMe: yes\nsee you at 8", at: now }];
  const cue = { conversation, notes: ["Earlier today (08:00): made toast"], chats: [0], now };
  const { request } = prepareReply(persona, cue, profileFor(context, { isBase: true }));
  expect(request.messages).toEqual([]);
  expect(request.completing.start.split("\n\n")).toEqual([
    expect.stringMatching(/^You are Robin[^\n]*, texting a friend\.$/),
    "Friend: [Monday 1 January 2024, 09:01]\nclimbing later?",
    "Me: cant\narms are dead",
    "Friend: [Tuesday 2 January 2024, 09:03, 1 day later]\n[Earlier today (08:00): made toast]\nbetter?\nMe, yes\nsee you at 8",
    "Me:",
  ]);
});

test.for([
  ["[no reply]", "ok", { canReact: true }, { kind: "nothing", why: "chose-to" }],
  ["[reacts ❤️]", "ok", { canReact: true }, { kind: "reaction", emoji: "❤" }],
  ["[reacts 🦆]", "lol", { canReact: true }, { kind: "reaction", emoji: "😁" }],
  ["[reacts 👍]", "ok", { canReact: false }, { kind: "nothing", why: "chose-to" }],
  ["[no reply]", "my dog died", { canReact: true }, { kind: "texts", heldBack: "silence" }],
  ["[reacts 👍] nice one", "ok", { canReact: true }, { kind: "texts" }],
  ["nice one [no reply]", "ok", { canReact: true }, { kind: "texts" }],
  ["[no reply]", "ok", undefined, { kind: "texts", heldBack: "silence" }],
])("a tuned model's %s after %j, with %j", async ([text, ownWords, allowed, expected], context) => {
  const persona = await personaIn(context);
  const encoder = { embed: async () => undefined };
  const parts = {
    ...{ persona: () => persona, models: { persona: {} }, encoder },
    modelProfile: () => profileOf({ replies: { style: "conversation" } }),
    safety: createSafety({ encoder, ownerName: () => "Robin" }),
  };
  const cue = { ...cueOf(ownWords), mayStayQuiet: allowed && { ...allowed, ownWords } };
  const reply = await composeReply(parts, cue, { purpose: "reply", spend: async () => ({ text }) });
  expect(reply).toMatchObject(expected);
  expect(String(reply.bubbles)).not.toContain("[");
});

test("a base model is not given the utility role, and doctor says what to do", async (context) => {
  const file = fileWith(context, { isBase: true });
  const env = { PERSONA_MODEL: file, UTILITY_MODEL: file, MODEL_DIR: scratchFolder(context), ENCODER_MODEL: "off" };
  expect(readSettings(env).localRoles).toMatchObject({ persona: { path: file }, utility: { unfit: file } });
  expect(readSettings(env).localRoles.utility.path).toBeUndefined();
  const { stdout } = await runCommand(["doctor"], { env, cwd: scratchFolder(context) });
  expect(stdout.replace(/\s+/g, " ")).toContain("model.gguf is a base or tuned model, which follows no instructions");
});
