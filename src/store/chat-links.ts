import { Table } from "./table.js";
import type { ChatLink } from "./tables.js";

export class ChatLinks extends Table<"chatLinks"> {
  list(): Promise<ChatLink[]> {
    return this.all().orderBy("id").execute();
  }

  of(friendIds: number[]): Promise<ChatLink[]> {
    return this.among("friendId", friendIds);
  }

  /** What is stored of these chats, whomever it is about. */
  async to(chatKeys: string[]): Promise<ChatLink[]> {
    return chatKeys.length === 0 ? [] : this.all().where("chatKey", "in", chatKeys).orderBy("id").execute();
  }
}
