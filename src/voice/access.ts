// Who may see what of the archive. Every way out of it is a reader here, and no other file decides this.
import { nameRemover } from "./archive/protect/names.js";
import type { ManifestData } from "./archive/store/manifest.js";
import type { Message } from "./messages.js";

export type Reader =
  /** At their terminal, or in their console. */
  | { exit: "owner" }
  /** A prompt, a note or a quiz for the one friend whose chats these are. */
  | {
      exit: "friend";
      chats: readonly number[];
      /** They are no guest, and every model that will read their thread is private. */
      isConfidential?: boolean;
    }
  /** What the owner will look over: drafted facts, and the replies that `likeness` is scored on. */
  | { exit: "review" }
  /** A model that will serve every friend. */
  | { exit: "dataset"; chats?: readonly number[] };

export interface Access {
  hasChat(chat: number): boolean;
  /** The message as they may have it, if they may. */
  shown(message: Message, before?: Message): Message | undefined;
  /** Whether they may also have a sensitive one, for a text of theirs that is about it. */
  mayRaise: boolean;
}

const ordinary = (message: Message): Message | undefined => (message.sensitive ? undefined : message);

/** A dataset opens a view for each row, and a remover is slow until it has met most words. */
const removers = new WeakMap<ManifestData, ReturnType<typeof nameRemover>>();

export function accessOf(reader: Reader, manifest: ManifestData): Access {
  switch (reader.exit) {
    case "owner":
      return { hasChat: () => true, shown: (message) => message, mayRaise: true };
    case "friend":
      return { hasChat: (chat) => reader.chats.includes(chat), shown: ordinary, mayRaise: !!reader.isConfidential };
    case "review":
      return { hasChat: () => true, shown: ordinary, mayRaise: false };
    case "dataset": {
      const withoutNames = removers.get(manifest) ?? nameRemover(manifest);
      removers.set(manifest, withoutNames);
      const shown = (message: Message, before?: Message): Message | undefined => {
        const text = ordinary(message) && withoutNames(message.text, before?.by === message.by ? "" : before?.text);
        return text ? { ...message, text } : undefined;
      };
      return { hasChat: (chat) => reader.chats?.includes(chat) ?? true, shown, mayRaise: false };
    }
  }
}

/** Those of some messages in a row that may be shown. One that comes after any that is withheld does not `follow`. */
export function shownOf(messages: Message[], show: Access["shown"]): Message[] {
  const shown = messages.map((message, at) => show(message, messages[at - 1]));
  return shown.flatMap((one, at) => (one && at > 0 && !shown[at - 1] ? { ...one, follows: false } : (one ?? [])));
}
