import { readFileSync } from "node:fs";
import Mustache from "mustache";
import { packageFile } from "../package-files.js";

const templates = new Map<string, string>();

/** The service speaking for itself: prompts/notices/NAME.md, or its translation in a folder there. */
export function fillNotice(name: string, language: string | null, values: object = {}): string {
  return fillPrompt(language && language !== "en" ? `notices/${language}/${name}` : `notices/${name}`, values);
}

/** Fills prompts/NAME.md, a Mustache template. Values go in as they are and are never read as template syntax. */
export function fillPrompt(name: string, values: object = {}): string {
  const template = templates.get(name) ?? readFileSync(packageFile("prompts", `${name}.md`), "utf8");
  templates.set(name, template);
  return Mustache.render(template, values, {}, { escape: String }).trim();
}
