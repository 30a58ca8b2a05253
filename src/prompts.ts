import { readFileSync } from "node:fs";
import Mustache from "mustache";
import { packageFile } from "./package-files.js";

const templates = new Map<string, string>();

/** Fills prompts/NAME.md, a Mustache template. Values go in as they are and are never read as template syntax. */
export function fillPrompt(name: string, values: object = {}): string {
  const template = templates.get(name) ?? readFileSync(packageFile("prompts", `${name}.md`), "utf8");
  templates.set(name, template);
  return Mustache.render(template, values, {}, { escape: String }).trim();
}
