// A file's link holds the token, so only its id is stored, and the link is made anew for each download.

import { SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import { readUpTo } from "../download.js";
import { type Call, Refused } from "./client.js";
import type { TelegramSettings } from "./settings.js";

const DEADLINE = 30 * SECOND;

export async function fetchFile(
  { token, apiUrl }: TelegramSettings,
  call: Call,
  fileId: string,
  maxBytes: number,
): Promise<Buffer | "too-large"> {
  const file = await call((api, signal) => api.getFile(fileId, signal)).catch((error) => {
    if (error instanceof Refused && /too big/i.test(error.description)) return undefined;
    throw error;
  });
  if (!file || (file.file_size ?? 0) > maxBytes) return "too-large";
  if (!file.file_path) throw new Fault("Telegram no longer has an attachment.", { retryable: false });

  const path = file.file_path.split("/").map(encodeURIComponent).join("/");
  const download = async () => {
    const signal = AbortSignal.timeout(DEADLINE);
    const response = await fetch(`${apiUrl}/file/bot${token}/${path}`, { signal, redirect: "error" });
    return response.ok ? readUpTo(maxBytes, response) : response.body?.cancel();
  };
  const bytes = await download().catch(() => undefined);
  if (bytes) return bytes;
  throw new Fault("An attachment could not be downloaded from Telegram. If this lasts, check the network.", {
    retryable: true,
  });
}
