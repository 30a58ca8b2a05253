import type { Policy } from "../../channels/channel.js";
import { DAY } from "../../clock.js";
import { localOrigin } from "../../settings/fields.js";
import type { Settings } from "../../settings/settings.js";

export const PICTURE_LINK_LIFETIME = 7 * DAY;

export type Listening = Pick<Settings, "publicUrl" | "host" | "port">;

/** An address on the public listener. With no PUBLIC_URL it works on this machine only. */
export function publicLink({ publicUrl, host, port }: Listening, path: string): string {
  return (publicUrl ?? localOrigin(host, port)) + path;
}

/** Whether such a link would open for somebody at that address. */
export function canOpenLinks({ publicUrl }: Listening, policy: Policy): boolean {
  return Boolean(publicUrl || policy.opensLocalLinks);
}

export function pictureLink(settings: Listening, token: string): string {
  return publicLink(settings, `/media/${token}.jpg`);
}
