import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../errors.js";
import { importArchives } from "../../voice/archive/import.js";
import type { ReadOptions } from "../../voice/archive/read/archive.js";
import { openVoice } from "../../voice/voice.js";
import { FEWEST_REPLIES, latestExchanges, ownersTurn } from "./material.js";
import type { Reply } from "./reply.js";

/**
 * Someone else's latest replies. Their archive is imported into a voice that is then thrown away, so it is scrubbed
 * and grouped just as the owner's was.
 */
export async function readStranger(
  path: string,
  options: ReadOptions,
  notify: (notice: string) => void,
): Promise<Reply[]> {
  const scratch = mkdtempSync(join(tmpdir(), "understudy-against-"));
  try {
    const folder = join(scratch, "persona");
    const { files } = await importArchives(folder, [path], options);
    for (const notice of files.flatMap(({ notices }) => notices)) notify(aboutThem(notice));
    const voice = openVoice(folder);
    const replies = latestExchanges(voice).map(ownersTurn);
    voice.close();
    if (replies.length < FEWEST_REPLIES) {
      throw new UserError(
        `${path} has ${replies.length} usable replies, too few for a floor, which needs ${FEWEST_REPLIES}. ` +
          "Give a longer archive, or leave out --against to use your friends.",
      );
    }
    return replies;
  } catch (error) {
    throw error instanceof UserError ? new UserError(aboutThem(error.message)) : error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The readers word their advice for `import`, where the writer is "you" and the flag is --me. */
function aboutThem(message: string): string {
  return message
    .replace(/(?<= )--me\b/g, "--against-me")
    .replace("who you are", "whose it is")
    .replace("to be you", "to be the person to compare with")
    .replace("your id", "their id");
}
