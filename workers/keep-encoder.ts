import { pause, SECOND } from "../src/clock.js";
import type { Uses } from "../src/service.js";
import { READ_WITHIN } from "./screen.js";

const LOOK_AGAIN = 2 * SECOND;

/** Fetches and loads the encoder once friends have a way in or there is a voice to screen, and again if it is lost. */
export async function keepEncoder(
  service: Uses<"encoder" | "settings" | "channels" | "persona" | "store" | "clock">,
  stopping: AbortSignal,
): Promise<void> {
  const { encoder, settings, channels, store } = service;
  let isNeeded = channels.all.length > 1 || settings.publicUrl !== undefined;
  while (encoder.isOn && !stopping.aborted) {
    isNeeded ||= Boolean(service.persona().voice) || (await store.guestLinks.any().catch(() => false));
    if (isNeeded) encoder.want();
    await screenUnread(service).catch(() => {});
    await pause(LOOK_AGAIN, stopping);
  }
}

/** What came while the encoder was down is read once it is back. */
export async function screenUnread({ store, encoder, clock }: Uses<"store" | "encoder" | "clock">): Promise<void> {
  const texts = await store.inbox.unread(clock() - READ_WITHIN);
  if (texts.length === 0 || !(await encoder.embed(["hello"]))) return;
  for (const id of new Set(texts.map(({ friendId }) => friendId))) await store.jobs.schedule("screen", id, clock());
}
