import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseDotenv } from "dotenv";
import type { Document } from "yaml";
import { describeError, namingFullDisk, UserError } from "../../errors.js";
import { ENV_FILE, type Environment, readEnvFile, withValues } from "../../settings/env-file.js";
import { readSettings, type Settings } from "../../settings/settings.js";
import { mergeSettings } from "../../settings/shell-key.js";
import { pickSettings } from "../resources.js";
import { checkProfile, keyIn, readDocument } from "./profile-document.js";
import { PERSONA, QUESTIONS, type Question } from "./questions.js";

const MODEL_SETTING = /^(OPENAI|HF|MODEL|XDG|PERSONA|UTILITY|VISION|SPEECH|IMAGE)_/;
/** What an import calls a persona whose archives gave no name. */
const NO_NAME = "Me";

/** The changes that `init` or a page will make to persona.yaml and `.env`. Nothing is written until `save`, which checks them all first. */
export class SetupDraft {
  readonly profilePath: string;
  private readonly envText = readEnvFile();
  private readonly saved = parseDotenv(this.envText);
  private readonly profile: Document;
  /** New values, by key of persona.yaml and by setting. */
  private readonly newProfile: Record<string, string> = {};
  private readonly newSettings: Record<string, string> = {};

  constructor(private readonly environment: Environment) {
    // A mistake that no question can put right is reported now, before the owner has typed any answers.
    const unasked = Object.entries(this.merged()).filter(([name]) => !QUESTIONS.some(({ key }) => key === name));
    this.profilePath = join(readSettings(Object.fromEntries(unasked)).personaDir, "persona.yaml");
    this.profile = readDocument(this.profilePath);
    const rest = this.profile.clone();
    for (const { key } of PERSONA) rest.set(keyIn(rest, key), key === "name" ? NO_NAME : "");
    checkProfile(String(rest), this.profilePath);
  }

  /** The value in the files now. */
  present(question: Question): string | undefined {
    if (!PERSONA.includes(question)) return this.saved[question.key]?.trim() || undefined;
    const value = String(this.profile.get(keyIn(this.profile, question.key)) ?? "").trim();
    return value === "" || (question.key === "name" && value === NO_NAME) ? undefined : value;
  }

  /** The value that there will be. */
  value(question: Question): string | undefined {
    return this.newProfile[question.key] ?? this.newSettings[question.key] ?? this.present(question);
  }

  set(question: Question, value: string): void {
    const changes = PERSONA.includes(question) ? this.newProfile : this.newSettings;
    if (value !== this.present(question)) changes[question.key] = value;
  }

  /** A blank is written only to clear an existing value. */
  setAll(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values))
      if (value !== (this.saved[name] ?? "")) this.newSettings[name] = value;
  }

  replacedBy(values: Record<string, string>): string[] {
    return Object.keys(values).filter((name) => this.saved[name] && this.saved[name] !== values[name]);
  }

  /** The settings of the models as they would be with these. Others are left out, since they may be half typed. */
  settingsWith(values: Environment = {}, only = MODEL_SETTING): Settings {
    return readSettings(pickSettings(this.merged(values), only));
  }

  /** What is wrong with one answer, in words that never quote a secret. */
  problemWith(question: Question, value: string): string | undefined {
    const { key } = question;
    try {
      if (PERSONA.includes(question)) checkProfile(JSON.stringify({ name: NO_NAME, [key]: value }), "");
      else {
        withValues("", { [key]: value });
        readSettings({ ...this.merged(), [key]: value });
      }
    } catch (error) {
      return describeError(error)
        .split("\n")
        .map((line) => line.trim())
        .find((line) => line.startsWith(`${key} `));
    }
    return undefined;
  }

  /** Settings that were changed in `.env` to no effect, since the environment wins. */
  overridden(): string[] {
    return Object.entries(this.newSettings)
      .filter(([name, value]) => this.environment[name] !== undefined && this.environment[name] !== value)
      .map(([name]) => name);
  }

  /** Gives the settings as they now are, and the files that it wrote. */
  save(): { settings: Settings; written: string[] } {
    const settings = readSettings(this.merged());
    const files = new Map<string, string>();
    if (Object.keys(this.newProfile).length > 0) {
      for (const [key, value] of Object.entries(this.newProfile)) this.profile.set(keyIn(this.profile, key), value);
      checkProfile(String(this.profile), this.profilePath);
      files.set(this.profilePath, String(this.profile));
    }
    if (Object.keys(this.newSettings).length > 0 || !existsSync(ENV_FILE)) {
      files.set(ENV_FILE, withValues(this.envText || "# docs/settings.md lists every setting.\n", this.newSettings));
    }
    for (const [path, text] of files)
      try {
        replaceFile(path, text);
      } catch (error) {
        throw new UserError(`${path} cannot be written: ${describeError(error)}.`);
      }
    return { settings, written: [...files.keys()] };
  }

  /** Every value as it would be. */
  merged(values: Environment = {}): Environment {
    const changed = { ...this.newSettings, ...values };
    return mergeSettings({ ...this.saved, ...changed }, { ...this.environment, ...changed });
  }
}

/** An atomic write that follows a symlink, and leaves the file readable by the owner alone. */
export function replaceFile(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${process.pid}.draft`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
  } catch (error) {
    throw namingFullDisk(error, target);
  }
  renameSync(draft, target);
}
