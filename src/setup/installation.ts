// The folder that the command was started in: its `.env`, which the service follows, and what outlasts a reload.
import { isDeepStrictEqual } from "node:util";
import { SECOND } from "../clock.js";
import { describeError, UserError } from "../errors.js";
import { ENV_FILE, type Environment, readEnvFile } from "../settings/env-file.js";
import type { SettingValues } from "../settings/fields.js";
import { settingsFromEnvironment } from "../settings/settings.js";
import { replaceFile, SetupDraft } from "./init/draft.js";
import { Runs } from "./runs.js";

/** To change one under a running service would answer friends from an empty store. */
const STORAGE = ["DATA_DIR", "PERSONA_DIR", "DATABASE_URL", "REDIS_URL"];

export const SHARED = "It runs as several processes, so change its settings where each of them gets them.";

interface Host {
  environment: Environment;
  /** Other processes, perhaps on other machines, would not see a change that is saved here. */
  isShared: boolean;
  /** If it throws, the service is running as it was. */
  reload(values: SettingValues): Promise<void>;
  warn(line: string): void;
}

export class Installation {
  readonly runs: Runs;
  /** Those that the service is running with. */
  values: SettingValues;
  /** Why the latest change is not in use. */
  problem: string | null = null;
  private pending = 0;
  /** `.env` as it was last put to use, or tried. */
  private tried?: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly host: Host) {
    this.runs = new Runs(host.environment);
    this.values = settingsFromEnvironment(host.environment);
  }

  get isApplying(): boolean {
    return this.pending > 0;
  }

  /** Follows edits to `.env` until the function that it gives is called. By reading it, since events do not cross volumes. */
  watch(): () => void {
    const look = (): string => {
      try {
        return readEnvFile();
      } catch (error) {
        return describeError(error);
      }
    };
    let seen: string | undefined;
    const timer = setInterval(() => {
      const text = look();
      // An editor may be half-way through saving it.
      if (text === seen && text !== this.tried && !this.isApplying) {
        this.tried = text;
        this.apply();
      }
      seen = text;
    }, SECOND);
    return () => clearInterval(timer);
  }

  draft(): SetupDraft {
    if (this.host.isShared) throw new UserError(SHARED);
    if (this.isApplying) throw new UserError("The last change is still taking effect. Try again in a moment.");
    return new SetupDraft(this.host.environment);
  }

  /** Checks and writes these settings, and begins to put them to use. If the service cannot run with them, they are taken back. */
  save(values: Record<string, string>): void {
    const draft = this.draft();
    draft.setAll(values);
    const [overridden] = draft.overridden();
    if (overridden) throw new UserError(`${overridden} is set in the environment, which wins. Change it there.`);
    const before = readEnvFile();
    draft.save();
    this.tried = readEnvFile();
    const undo = (): void => {
      // Or the watcher would take this for an edit, and clear the problem before the page has seen it.
      this.tried = before;
      replaceFile(ENV_FILE, before);
    };
    this.apply({ undo });
  }

  /** No reload begins until this has ended. */
  holding<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = work();
    this.queue = Promise.allSettled([this.queue, result]);
    return result;
  }

  /** With `force`, even if no value has changed, as when a model's file has. */
  apply({ undo, force }: { undo?(): void; force?: boolean } = {}): void {
    this.pending++;
    this.queue = this.queue
      .then(() => this.reload(force))
      .catch((error) => {
        this.problem = describeError(error);
        this.host.warn(`Still running with the settings as they were. ${this.problem}`);
        undo?.();
      })
      .catch((error) => this.host.warn(describeError(error)))
      .finally(() => this.pending--);
  }

  private async reload(force = false): Promise<void> {
    const values = settingsFromEnvironment(this.host.environment);
    const moved = STORAGE.filter((name) => (values[name] || undefined) !== (this.values[name] || undefined));
    if (moved.length > 0)
      throw new UserError(
        `${moved.join(" and ")} can change only at a start. Stop it, move the data, and start it again.`,
      );
    if (force || !isDeepStrictEqual(values, this.values)) await this.host.reload(values);
    [this.values, this.problem] = [values, null];
  }
}
