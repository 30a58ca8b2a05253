// Lines that an app wrote, which must not be learned as anybody's words.
import { join } from "node:path";
import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { scratchFolder } from "../../support/command.js";
import { appleNanoseconds, createMessagesDatabase } from "./messages-database.js";
import { read, readContent } from "./reading.js";
import { metaJson } from "./writers.js";

test.for([{}, { me: "You" }, { me: "Zoë" }])("WhatsApp's 2026 export, with %j", async (options, context) => {
  const entries = [
    "Kit: show me",
    "You: <album message>",
    "You: <video omitted> see example.org\nall of it",
    "You: <document omitted> tax return 2025.pdf",
    "You: <unknown message>",
    "You: [Forwarded] Dear all\nthe lift is out",
    "You: [Forwarded] <image omitted> not mine",
    "- [Call]",
    "- Kit changed the timer: 7 days",
    "You: <sigh> fine",
    "You: I [Forwarded] it",
  ];
  const content = entries.map((entry, index) => `[9/23/26, 7:${10 + index}:00 PM] ${entry}\n`).join("");
  const { messages, texts, skipped } = await readContent(
    context,
    `Messages and calls are encrypted.\n${content}`,
    options,
  );
  expect(texts).toEqual(["show me", "see example.org\nall of it", "<sigh> fine", "I [Forwarded] it"]);
  expect(messages.map(({ conversation, fromMe, group }) => `${conversation} ${fromMe} ${group}`)).toEqual([
    "Kit false false",
    ...Array(3).fill("Kit true false"),
  ]);
  expect(skipped).toEqual({ [SKIPPED.media]: 3, [SKIPPED.forwarded]: 2, [SKIPPED.call]: 1, [SKIPPED.notice]: 1 });
});

test.for(["", "\u200F"])("Android's markers in Arabic, after %j", async (mark, context) => {
  const bodies = [
    "<تم استبعاد الوسائط>",
    "<لم يتم إدراج الوسائط>",
    "IMG-20260923-WA0001.jpg (الملف مرفق)\nشوف",
    "عقد.pdf (الملف مرفق)",
    "تم حذف هذه الرسالة",
    "مكالمة صوتية فائتة",
    "الموقع: https://maps.google.com/?q=30.1,31.2",
    `تمام ${mark}<تم تعديل هذه الرسالة>`,
  ];
  const content = [...bodies.map((body) => mark + body), "حذفت الصورة"]
    .map((body) => `٢٣\u200F/٩\u200F/٢٠٢٦، ٧:١٠ م - سارة: ${body}\n`)
    .join("");
  expect((await readContent(context, content, { me: "سارة" })).texts).toEqual(["شوف", "تمام", "حذفت الصورة"]);
});

test("Instagram's own lines in any language are dropped, and people's that are like them kept", async (context) => {
  const share = { share: { link: "https://example.org/reel/2" } };
  const generated = [
    ["Enviaste un archivo adjunto.", share],
    ["Lähetit uuden liitteen.", share],
    ["添付ファイルを送信しました。", share],
    ["Zoë hat einen Anhang gesendet."],
    ["Curtiu uma mensagem"],
    ["Hat mit ❤️ auf deine Nachricht reagiert "],
    ["Audio call ended"],
    ["Vous avez lancé une discussion vidéo"],
    ["kit_o wasn't notified about this message because they're in quiet mode."],
    ["Reagoval(a) 😮 na vaši zprávu "],
  ];
  const typed = [
    ["guess what", { sender_name: "Kit", reactions: [{ actor: "Zoë", reaction: "😮" }] }],
    ["Bonne nuit 😘 à demain "],
    ["This is so you.", share],
    ["mdr regarde ça", share],
    ["Regarde https://example.org/reel/2 ce soir.", share],
    ["video chat ended"],
    ["sorry I was in quiet mode."],
  ];
  const messages = [...generated, ...typed].map(([content, more], index) => ({
    sender_name: "Zoë",
    timestamp_ms: 1_780_000_000_000 - index * 1000,
    content,
    ...more,
  }));
  const { texts } = await readContent(
    context,
    metaJson({ participants: [{ name: "Kit" }, { name: "Zoë" }], messages, title: "Kit" }),
  );
  expect(texts.toReversed()).toEqual(typed.map(([text]) => text.trim()));
});

test("Messages: a sender's category splits no chat, and an edit or effect by SMS is no text", async (context) => {
  const path = join(scratchFolder(context), "chat.db");
  const { db, addChat, addMessage } = createMessagesDatabase(path);
  const chats = ["", "(filtered)", "(smsft_rm)"].map((category) => addChat([{ id: `+12025550142${category}` }]));
  const texts = [
    "see you at the peir",
    "bring chips (Sent with Echo)",
    "Edited to “see you at the pier”",
    "(Sent with Lasers)",
    "ok",
  ];
  for (const [index, text] of texts.entries())
    addMessage(chats[index % 3], { text, is_from_me: 1, date: appleNanoseconds(1_780_000_000_000 + index * 1000) });
  db.close();
  expect((await read(path)).messages.map(({ conversation, text }) => `${conversation} ${text}`)).toEqual(
    ["see you at the pier", "bring chips", "ok"].map((text) => `+12025550142 ${text}`),
  );
});
