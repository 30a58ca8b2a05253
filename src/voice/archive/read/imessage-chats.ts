import type Database from "better-sqlite3";
import type { Chat, Collector, Person } from "./collector.js";
import { internationalForms, tidyHandle } from "./handles.js";

const GROUP_STYLE = 43;

interface HandleRow {
  row: number;
  id: string | null;
  person_centric_id?: string | null;
}

interface ChatRow {
  row: number;
  guid?: string | null;
  style?: number | null;
  chat_identifier?: string | null;
  display_name?: string | null;
}

/** Tables and columns come and go between releases. A table that is missing has no columns. */
export function columnsOf(db: Database.Database, table: string): Set<string> {
  return new Set(db.prepare<[string], string>("SELECT name FROM pragma_table_info(?)").pluck().all(table));
}

function rowsOf<Row>(db: Database.Database, table: string): Row[] {
  return columnsOf(db, table).size > 0 ? db.prepare<[], Row>(`SELECT ROWID AS row, * FROM ${table}`).all() : [];
}

/** The people and chats of a Messages database, by their row ids. */
export function readDirectory(db: Database.Database, collector: Collector) {
  const handles = rowsOf<HandleRow>(db, "handle");
  const mainHandle = mainHandles(handles);
  const people = new Map(handles.map(({ row, id }) => [row, collector.person(mainHandle(id ?? "Unknown"))]));

  const members = new Map<number, Set<Person>>();
  for (const link of rowsOf<{ chat_id: number; handle_id: number }>(db, "chat_handle_join")) {
    const person = people.get(link.handle_id);
    if (person) members.set(link.chat_id, (members.get(link.chat_id) ?? new Set()).add(person));
  }

  const chats = new Map<number, Chat>();
  for (const { row, guid, style, chat_identifier, display_name } of rowsOf<ChatRow>(db, "chat")) {
    const names = [...(members.get(row) ?? [])].map((person) => person.name).sort();
    const chat = collector.chat(`chat ${row}`);
    chat.group = style ? style === GROUP_STYLE : Boolean(guid?.includes(";+;")) || names.length > 1;
    chat.name = chat.group
      ? display_name || names.join(", ") || (chat_identifier ?? undefined)
      : (names[0] ?? mainHandle(chat_identifier ?? ""));
    chats.set(row, chat);
  }
  return { people, chats };
}

/** Gives each of a person's handles the same one, their first phone number if they have any, on any device. */
function mainHandles(rows: HandleRow[]): (handle: string) => string {
  const international = internationalForms(rows.map(({ id }) => tidyHandle(id ?? "")));
  const tidy = (handle: string) => international(tidyHandle(handle));
  const personOf = new Map<string, string>();
  const mainOf = new Map<string, string>();
  const rank = (handle: string) => `${handle.includes("@") ? 1 : 0}${handle}`;
  for (const { id, person_centric_id: person } of rows) {
    if (!id || !person) continue;
    const handle = tidy(id);
    personOf.set(handle, person);
    if (rank(handle) <= rank(mainOf.get(person) ?? handle)) mainOf.set(person, handle);
  }
  return (handle) => mainOf.get(personOf.get(tidy(handle)) ?? "") ?? tidy(handle);
}
