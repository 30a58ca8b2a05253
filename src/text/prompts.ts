import { readFileSync } from "node:fs";
import Mustache from "mustache";
import { parse } from "yaml";
import { packageFile } from "../package-files.js";

const templates = new Map<string, string>();
const noticesByLanguage = new Map<string, Record<string, string>>();

/** The owner's name, and their own words for fixed lines, by `wordingKey`. */
export interface OwnWording {
  name: string;
  fallbacks: Record<string, string>;
}

/** "remind/too-far" as "remind_too_far", and "instead-of/plans" as "plans". */
export function wordingKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/[ /-]/g, "_")
    .replace(/^instead_of_/, "");
}

/** The templates of prompts/notices/LANGUAGE.yaml. */
export function noticesIn(language: string): Record<string, string> {
  const notices =
    noticesByLanguage.get(language) ??
    parse(readFileSync(packageFile("prompts", "notices", `${language}.yaml`), "utf8"));
  noticesByLanguage.set(language, notices);
  return notices;
}

/** Fixed wording: the owner's own for this line, or else that of this language. With no language, English. */
export function fillNotice(name: string, language: string | null, values: object = {}, own?: OwnWording): string {
  const template = own?.fallbacks[wordingKey(name)] ?? noticesIn(language ?? "en")[name];
  if (typeof template !== "string")
    throw new Error(`prompts/notices/${language ?? "en"}.yaml has no line for "${name}". Add one.`);
  return render(template, { name: own?.name, ...values });
}

/** Fills prompts/NAME.md. */
export function fillPrompt(name: string, values: object = {}): string {
  const template = templates.get(name) ?? readFileSync(packageFile("prompts", `${name}.md`), "utf8");
  templates.set(name, template);
  return render(template, values);
}

/** Fills a Mustache template. Values go in as they are and are never read as template syntax. */
export function render(template: string, values: object): string {
  return Mustache.render(template, values, {}, { escape: String }).trim();
}
