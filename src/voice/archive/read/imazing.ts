import { SKIPPED } from "./archive.js";
import type { ArchiveInfo, Collector } from "./collector.js";
import { withoutCategory } from "./handles.js";
import { comparable } from "./names.js";
import { printable, problem } from "./problems.js";
import type { Source } from "./source.js";
import { findHeader, type Header, readRows, timestampIn } from "./table.js";

export function imazingHeader(head: string): Header | undefined {
  return findHeader(head, (columns) => columns.includes("chatsession") && columns.includes("messagedate"));
}

/** Reads the CSV that iMazing exports from an iPhone. Its columns vary by release, so they are found by name. */
export async function readIMazing(source: Source, header: Header, collector: Collector): Promise<ArchiveInfo> {
  const missing = ["Type", "Text"].find((name) => !header.columns.includes(name.toLowerCase()));
  if (missing) throw problem(source.name, `has no ${missing} column. Export it again from iMazing with every column.`);
  const positions = new Map(header.columns.map((name, index) => [name, index]));

  await readRows(source, header, (cells, row) => {
    const cell = (name: string) => cells[positions.get(name) ?? cells.length] ?? "";
    const type = cell("type").trim().toLowerCase();
    if (type === "notification") return collector.skip(SKIPPED.notice);
    if (type !== "incoming" && type !== "outgoing") {
      const found = `"${printable(cell("type"))}" for a type in row ${row}`;
      throw problem(source.name, `has ${found}. Make it Incoming or Outgoing, or remove the row.`);
    }
    if (cell("deleteddate").trim()) return collector.skip(SKIPPED.deleted);
    if (cell("attachment").trim() && !cell("text").trim()) return collector.skip(SKIPPED.media);
    const at = timestampIn(source, row, cell("messagedate"), collector.calendar);
    const chat = collector.chat(withoutCategory(cell("chatsession")));
    const name = withoutCategory(cell("sendername")) || withoutCategory(cell("senderid")) || chat.key;
    collector.addSms(chat, at, type === "outgoing" ? collector.me : collector.named(name), cell("text"));
  });

  for (const chat of collector.chats.values()) {
    chat.name = chat.key;
    // iMazing joins a group's names with " & ", but "Mum & Dad" may also be one contact.
    if (chat.key.includes(" & "))
      chat.group = ![...chat.members].some((person) => comparable(person.name) === comparable(chat.key));
  }
  return { format: "iMazing CSV", marksOwner: true };
}
