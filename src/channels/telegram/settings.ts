// Apart from the client, so that the library's type declarations do not need grammY's.
export interface TelegramSettings {
  token: string;
  apiUrl: string;
  /** Ids, `@names` in lower case, or `*`. */
  allowed: string[];
}
