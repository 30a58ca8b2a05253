import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// package.json is found through its "imports" entry, which works alike from src/, dist/ and node_modules/.
const root = dirname(createRequire(import.meta.url).resolve("#package"));

/** The path of a file that ships with the package, such as a prompt or the sample persona. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}
