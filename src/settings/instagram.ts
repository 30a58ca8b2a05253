import type { SettingsReader } from "./reader.js";

export interface InstagramSettings {
  token: string;
  accountId: string;
  /** With its version. */
  apiUrl: string;
}

const VERSION = "v27.0";

export function readInstagram(reader: SettingsReader): { instagram?: InstagramSettings; storyEveryDays?: number } {
  const names = ["INSTAGRAM_TOKEN", "INSTAGRAM_ACCOUNT_ID"] as const;
  const [missing, other] = names.filter((name) => !reader.has(name));
  if (missing && !other) reader.problems.push(`${missing} is needed as well for Instagram.`);
  const [token, accountId] = names.map((name) => reader.get(name));
  const url = reader.get("INSTAGRAM_API_URL");
  const apiUrl = /\/v\d+\.\d+$/.test(url) ? url : `${url}/${VERSION}`;
  return {
    instagram: token && accountId ? { token, accountId, apiUrl } : undefined,
    storyEveryDays: reader.get("STORY_EVERY_DAYS"),
  };
}
