// persona.yaml as a document, so that an edit keeps the owner's comments and other keys.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Document, isMap, isScalar } from "yaml";
import { describeError, UserError } from "../../errors.js";
import { readProfile } from "../../voice/profile.js";
import { parseProfileYaml } from "../../voice/profile-yaml.js";

export function readDocument(path: string): Document {
  const text = existsSync(path) ? readFileSync(path) : "# docs/persona.md lists what else can go here.\n";
  const document = parseProfileYaml(text.toString());
  if (
    document.errors.length > 0 ||
    (document.contents && !isMap(document.contents)) ||
    !Buffer.from(text.toString()).equals(Buffer.from(text))
  ) {
    throw new UserError(
      `${path} is not UTF-8 YAML with lines such as \`name: Sam\`. Fix it or move it away, then run this again.`,
    );
  }
  return document;
}

/** The key as the owner spelled it, since persona.yaml takes any letter case. */
export function keyIn({ contents }: Document, key: string): string {
  const keys = isMap(contents)
    ? contents.items.map((pair) => String(isScalar(pair.key) ? pair.key.value : pair.key))
    : [];
  return keys.find((spelled) => spelled.toLowerCase().replace(/[ -]/g, "_") === key) ?? key;
}

/** Puts the text through the service's own reader. */
export function checkProfile(text: string, shownPath: string): void {
  const folder = mkdtempSync(join(tmpdir(), "understudy-init-"));
  const path = join(folder, "persona.yaml");
  try {
    writeFileSync(path, text);
    readProfile(path);
  } catch (error) {
    throw new UserError(describeError(error).replace(path, shownPath));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
