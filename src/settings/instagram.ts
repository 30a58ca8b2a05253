import { z } from "zod";
import { type SettingsReader, text, webUrl, wholeNumber } from "./fields.js";

export interface InstagramSettings {
  token: string;
  accountId: string;
  /** With its version. */
  apiUrl: string;
}

const API_URL = "https://graph.facebook.com";
const VERSION = "v27.0";

export function readInstagram(reader: SettingsReader): { instagram?: InstagramSettings; storyEveryDays?: number } {
  const names = ["INSTAGRAM_TOKEN", "INSTAGRAM_ACCOUNT_ID"];
  const [missing, other] = names.filter((name) => !reader.has(name));
  if (missing && !other) reader.problems.push(`${missing} is needed as well for Instagram.`);
  const token = reader.read("INSTAGRAM_TOKEN", text);
  const accountId = reader.read(
    "INSTAGRAM_ACCOUNT_ID",
    z.string().regex(/^\d+$/, "must be the account's id in digits, and not its name"),
  );
  const url = reader.read("INSTAGRAM_API_URL", webUrl(API_URL)) ?? API_URL;
  const apiUrl = /\/v\d+\.\d+$/.test(url) ? url : `${url}/${VERSION}`;
  return {
    instagram: token && accountId ? { token, accountId, apiUrl } : undefined,
    storyEveryDays: reader.read("STORY_EVERY_DAYS", wholeNumber(1, 365)),
  };
}
