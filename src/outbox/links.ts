import { DAY } from "../clock.js";
import { localOrigin } from "../settings/fields.js";
import type { Settings } from "../settings/settings.js";

export const PICTURE_LINK_LIFETIME = 7 * DAY;

export type Listening = Pick<Settings, "publicUrl" | "host" | "port">;

/** An address on the public listener. With no PUBLIC_URL it works on this machine only. */
export function publicLink({ publicUrl, host, port }: Listening, path: string): string {
  return (publicUrl ?? localOrigin(host, port)) + path;
}

export function pictureLink(settings: Listening, token: string): string {
  return publicLink(settings, `/media/${token}.jpg`);
}
