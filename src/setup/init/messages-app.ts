import { closeSync, openSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** This Mac's own messages. macOS answers EPERM, even for a look at the folder, until the terminal has Full Disk Access. */
export function findMessages(): { path: string; isReadable: boolean } | undefined {
  const path = join(homedir(), "Library", "Messages", "chat.db");
  try {
    closeSync(openSync(path, "r"));
    return { path, isReadable: true };
  } catch (error) {
    const isLocked = ["EPERM", "EACCES"].includes(String((error as NodeJS.ErrnoException).code));
    return isLocked ? { path, isReadable: false } : undefined;
  }
}
