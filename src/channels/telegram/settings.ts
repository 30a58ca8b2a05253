export interface TelegramSettings {
  token: string;
  apiUrl: string;
  /** Ids, `@names` in lower case, or `*`. */
  allowed: string[];
}

/** The part of a token before its colon, which is no secret. */
export function botIdOf({ token }: TelegramSettings): string {
  return token.slice(0, token.indexOf(":"));
}
