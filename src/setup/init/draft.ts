import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parse as parseDotenv } from "dotenv";
import { type Document, isMap, isScalar, parseDocument } from "yaml";
import { describeError, UserError } from "../../errors.js";
import { readProfile } from "../../persona/profile.js";
import { readSettings, type Settings } from "../../settings/settings.js";
import { ENV_FILE, type Environment, readEnvFile, withValues } from "../env-file.js";
import { PERSONA, type Question } from "./questions.js";

/** What an import calls a persona whose archives gave no name. */
const NO_NAME = "Me";

/** The changes that `init` will make to persona.yaml and `.env`. Nothing is written until `save`, which checks them all first. */
export class SetupDraft {
  readonly profilePath: string;
  private readonly envText = readEnvFile();
  private readonly saved = parseDotenv(this.envText);
  private readonly profile: Document;
  private readonly changes = new Map<Question, string>();

  constructor(private readonly environment: Environment) {
    // Only the folders are read, so that a bad setting can be put right here.
    const { DATA_DIR, PERSONA_DIR } = { ...this.saved, ...environment };
    this.profilePath = join(readSettings({ DATA_DIR, PERSONA_DIR }).personaDir, "persona.yaml");
    this.profile = readDocument(this.profilePath);
  }

  /** The value in the files now. */
  present(question: Question): string | undefined {
    if (!PERSONA.includes(question)) return this.saved[question.key]?.trim() || undefined;
    const value = String(this.profile.get(keyIn(this.profile, question.key)) ?? "").trim();
    return value === "" || (question.key === "name" && value === NO_NAME) ? undefined : value;
  }

  /** The value that there will be. */
  value(question: Question): string | undefined {
    return this.changes.get(question) ?? this.present(question);
  }

  set(question: Question, value: string): void {
    if (value !== this.present(question)) this.changes.set(question, value);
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
    return Object.entries(this.newSettings())
      .filter(([name, value]) => this.environment[name] !== undefined && this.environment[name] !== value)
      .map(([name]) => name);
  }

  /** Gives the settings as they now are, and the files that it wrote. */
  save(): { settings: Settings; written: string[] } {
    const settings = readSettings(this.merged());
    const files = new Map<string, string>();
    const answers = [...this.changes].filter(([question]) => PERSONA.includes(question));
    if (answers.length > 0) {
      for (const [{ key }, value] of answers) this.profile.set(keyIn(this.profile, key), value);
      checkProfile(String(this.profile), this.profilePath);
      files.set(this.profilePath, String(this.profile));
    }
    if (this.changes.size > answers.length || !existsSync(ENV_FILE)) {
      files.set(ENV_FILE, withValues(this.envText || "# docs/settings.md lists every setting.\n", this.newSettings()));
    }
    for (const [path, text] of files) replaceFile(path, text);
    return { settings, written: [...files.keys()] };
  }

  private newSettings(): Record<string, string> {
    const changes = [...this.changes].filter(([question]) => !PERSONA.includes(question));
    return Object.fromEntries(changes.map(([{ key }, value]) => [key, value]));
  }

  private merged(): Environment {
    return { ...this.saved, ...this.environment, ...this.newSettings() };
  }
}

function readDocument(path: string): Document {
  const text = existsSync(path) ? readFileSync(path) : "# docs/persona.md lists what else can go here.\n";
  const document = parseDocument(text.toString(), { schema: "failsafe" });
  if (document.errors.length > 0 || !Buffer.from(text.toString()).equals(Buffer.from(text))) {
    throw new UserError(`${path} is not UTF-8 YAML. Fix it or move it away, then run this again.`);
  }
  return document;
}

/** The key as the owner spelled it, since persona.yaml takes any letter case. */
function keyIn({ contents }: Document, key: string): string {
  const keys = isMap(contents)
    ? contents.items.map((pair) => String(isScalar(pair.key) ? pair.key.value : pair.key))
    : [];
  return keys.find((spelled) => spelled.toLowerCase() === key) ?? key;
}

/** Puts the text through the service's own reader. */
function checkProfile(text: string, shownPath: string): void {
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

/** Whole or not at all, readable by the owner alone, and through a link if it is one. */
function replaceFile(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${process.pid}.draft`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, target);
}
