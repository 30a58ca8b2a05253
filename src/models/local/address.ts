// Where a model that is a folder of files comes from, and where it is kept.
import { join } from "node:path";

export interface Repository {
  /** As `owner/name`. */
  repository: string;
  revision: string;
}

/** `hf:owner/name`. `#revision` may follow. */
export function parseRepository(address: string): Repository | undefined {
  const [, repository, revision = "main"] = /^hf:(\w[\w.-]*\/\w[\w.-]*)(?:#(\w[\w.-]*))?$/i.exec(address) ?? [];
  return repository ? { repository, revision } : undefined;
}

/** It follows from the address alone, so that a model that has been fetched is found with no network. */
export function cachedFolder(modelDir: string, { repository, revision }: Repository): string {
  return join(modelDir, repository, revision);
}
