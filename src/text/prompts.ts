import { readFileSync } from "node:fs";
import Mustache from "mustache";
import { parse } from "yaml";
import { packageFile } from "../package-files.js";

const templates = new Map<string, string>();
const noticesByLanguage = new Map<string, Record<string, string>>();

/** Fixed wording: the entry NAME in prompts/notices/LANGUAGE.yaml. With no language, English. */
export function fillNotice(name: string, language: string | null, values: object = {}): string {
  const file = `${language ?? "en"}.yaml`;
  const notices = noticesByLanguage.get(file) ?? parse(readFileSync(packageFile("prompts", "notices", file), "utf8"));
  noticesByLanguage.set(file, notices);
  if (typeof notices[name] !== "string") throw new Error(`prompts/notices/${file} has no line for "${name}". Add one.`);
  return render(notices[name], values);
}

/** Fills prompts/NAME.md. */
export function fillPrompt(name: string, values: object = {}): string {
  const template = templates.get(name) ?? readFileSync(packageFile("prompts", `${name}.md`), "utf8");
  templates.set(name, template);
  return render(template, values);
}

/** Fills a Mustache template. Values go in as they are and are never read as template syntax. */
function render(template: string, values: object): string {
  return Mustache.render(template, values, {}, { escape: String }).trim();
}
