import { expect, test } from "vitest";
import { readContacts } from "../../src/voice/archive/protect/vcard.js";
import { workplace } from "../voice/support.js";

const card = (...lines) => ["BEGIN:VCARD", ...lines, "END:VCARD", ""].join("\r\n");
const read = (context, content) => readContacts(workplace(context).write(content, "vcf"));
const ZOE = card("VERSION:3.0", "FN:Zoë Lund", "TEL;TYPE=CELL:+1 202 555 0143");

test.for([
  ["as exported", ZOE],
  ["with LF and a byte order mark", `\uFEFF${ZOE.replaceAll("\r\n", "\n")}`],
  ["with CR alone", ZOE.replaceAll("\r\n", "\r")],
  ["with blank lines and a title", `My contacts\n\n${ZOE.replaceAll("\r\n", "\r\n\r\n")}`],
  ["in lower case", ZOE.replace(/^[A-Z]+|VCARD/gm, (name) => name.toLowerCase())],
  ["indented", ZOE.replace(/^/gm, "  ")],
  ["folded", ZOE.replace("Zoë L", "Zo\r\n ë \r\n\tL")],
  [
    "folded inside a character",
    Buffer.from(Buffer.from(ZOE).toString("latin1").replace("\xC3", "\xC3\r\n "), "latin1"),
  ],
  ["quoted-printable", ZOE.replace("FN:Zoë L", "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=\r\n=AB=20L")],
  ["with spaces after a soft line break", ZOE.replace("FN:Zoë L", "FN;QUOTED-PRINTABLE:Zo=C3=  \r\n=AB=20L")],
  ["in a declared charset", ZOE.replace("FN:Zoë", "FN;CHARSET=ISO-8859-1;QUOTED-PRINTABLE:Zo=EB")],
  ["with a group, a URI and a quoted colon", ZOE.replace("TEL;TYPE=CELL:", 'item1.TEL;LABEL="a:b";VALUE=uri:tel:')],
  ["with a large photo", ZOE.replace("TEL", `PHOTO;ENCODING=b:${"QUJD\r\n ".repeat(200_000)}==\r\nTEL`)],
])("reads a card %s", ([, content], context) => {
  expect(read(context, content)).toEqual([{ names: ["Zoë Lund"], handles: ["+1 202 555 0143"] }]);
});

test("takes name parts, nicknames and emails, and no titles, firms or notes", (context) => {
  const lines = ["N:Lund\\;Berg;Zoe;Maj;Dr.;", "NICKNAME:Zo,Zozo", "ORG:Acme", "NOTE:FN:Nobody", "EMAIL:z@example.com"];
  const android = "X-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Bobo;1;;";
  expect(read(context, card(...lines) + card(android))).toEqual([
    { names: ["Zoe Lund;Berg", "Lund;Berg Zoe", "Maj", "Zo", "Zozo"], handles: ["z@example.com"] },
    { names: ["Bobo"], handles: [] },
  ]);
});

test("refuses what it would misread, and says what to do", (context) => {
  expect(() => read(context, "name,phone\nZoe,555")).toThrow(/takes a vCard/);
  expect(() => read(context, Buffer.from(ZOE, "utf16le"))).toThrow(/UTF-8/);
  expect(() => read(context, Buffer.from(ZOE, "latin1"))).toThrow(/save it as UTF-8/);
  expect(() => readContacts("no-such.vcf")).toThrow(/no-such\.vcf/);
});
