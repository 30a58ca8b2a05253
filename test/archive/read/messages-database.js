// Makes databases laid out as Apple's Messages lays them out.
import Database from "better-sqlite3";

const TABLES = `
  CREATE TABLE handle (ROWID INTEGER PRIMARY KEY, id TEXT NOT NULL, person_centric_id TEXT);
  CREATE TABLE chat (ROWID INTEGER PRIMARY KEY, guid TEXT, style INTEGER, chat_identifier TEXT, display_name TEXT);
  CREATE TABLE chat_handle_join (chat_id INTEGER, handle_id INTEGER);
  CREATE TABLE chat_message_join (chat_id INTEGER, message_id INTEGER, message_date INTEGER DEFAULT 0);
  CREATE TABLE chat_recoverable_message_join (chat_id INTEGER, message_id INTEGER, delete_date INTEGER);
  CREATE TABLE message (
    ROWID INTEGER PRIMARY KEY, text TEXT, attributedBody BLOB, date INTEGER, is_from_me INTEGER DEFAULT 0,
    handle_id INTEGER DEFAULT 0, item_type INTEGER DEFAULT 0, associated_message_type INTEGER DEFAULT 0,
    balloon_bundle_id TEXT, date_retracted INTEGER DEFAULT 0, is_empty INTEGER DEFAULT 0,
    is_auto_reply INTEGER DEFAULT 0, cache_has_attachments INTEGER DEFAULT 0, cache_roomnames TEXT,
    guid TEXT, associated_message_guid TEXT, associated_message_emoji TEXT)`;

export function appleNanoseconds(at) {
  return BigInt(at - Date.UTC(2001, 0, 1)) * 1_000_000n;
}

export function attributedBody(text) {
  const bytes = Buffer.from(text);
  const width = bytes.length < 128 ? 0 : bytes.length < 32_768 ? 2 : 4;
  const length = Buffer.alloc(1 + width, width === 0 ? bytes.length : 0x80 + width / 2);
  if (width > 0) length.writeUIntLE(bytes.length, 1, width);
  const before =
    "\x04\x0bstreamtyped\x81\xe8\x03\x84\x01@\x84\x84\x84\x12NSAttributedString\x00\x84\x84\x08NSObject\x00\x85" +
    "\x92\x84\x84\x84\x08NSString\x01\x94\x84\x01+";
  const after = "\x86\x84\x02iI\x01\x01\x92\x84\x84\x84\x0cNSDictionary\x00\x94\x84\x01i\x00\x86\x86";
  return Buffer.concat([Buffer.from(before, "latin1"), length, bytes, Buffer.from(after, "latin1")]);
}

export function createMessagesDatabase(path) {
  const db = new Database(path).exec(TABLES);
  const statements = new Map();
  function insert(table, row) {
    const names = Object.keys(row);
    const sql = `INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`;
    if (!statements.has(sql)) statements.set(sql, db.prepare(sql));
    return statements.get(sql).run(Object.values(row)).lastInsertRowid;
  }
  return {
    db,
    insert,
    /** `handles` are rows of the handle table. */
    addChat(handles, columns = {}) {
      const style = handles.length > 1 ? 43 : 45;
      const id = insert("chat", { style, chat_identifier: handles[0].id, ...columns });
      const handleIds = handles.map((handle) => insert("handle", handle));
      for (const handle_id of handleIds) insert("chat_handle_join", { chat_id: id, handle_id });
      return { id, handleIds };
    },
    addMessage(chat, columns) {
      const id = insert("message", { date: 700_000_000_000_000_000n, handle_id: chat.handleIds[0], ...columns });
      insert("chat_message_join", { chat_id: chat.id, message_id: id });
      return id;
    },
  };
}
