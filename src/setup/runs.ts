// A *run* is a long command, started from the console. It is a child process, so that it never holds up a text.
import { type ChildProcess, fork } from "node:child_process";
import { setPriority } from "node:os";
import { createInterface } from "node:readline";
import { HOUR, MINUTE } from "../clock.js";
import { describeError, UserError } from "../errors.js";
import { packageFile } from "../package-files.js";
import type { Environment } from "../settings/env-file.js";
import { CONSOLE_MARK, type RunKind, type RunMessage, type RunView } from "./run-protocol.js";

/** The service goes first, but other programs do not starve it. */
const NICENESS = 4;
const LONGEST_OUTPUT = 64_000;
/** The trainer saves a checkpoint first. */
const TIME_TO_STOP = 2 * MINUTE;
/** An upload is not kept for longer than this, for want of an answer. */
const TIME_TO_ANSWER = HOUR;

/** The page has fields and buttons where the terminal has these. */
const ON_THE_PAGE = Object.entries({
  "aise --replies": "aise the number of replies",
  " --epochs": " passes",
  "run this again with --switch": "train again with “Switch to it” ticked",
  ": `understudy download persona`, or `understudy init` for the others": ", under Set-up",
  " with `understudy import`": "",
  " with `understudy train`": "",
  "Ctrl-C saves": "Cancel saves",
});

export function withoutCommands(line: string): string {
  return ON_THE_PAGE.reduce((rest, [typed, shown]) => rest.replaceAll(typed, shown), line);
}

export interface RunPlan {
  kind: RunKind;
  args: string[];
  /** Rewords a line of output for the page, or takes it for progress. */
  read?(line: string): string | NonNullable<RunView["progress"]>;
  /** Runs however it ends, before the page hears that it has. */
  after?(run: RunView): Promise<void> | void;
}

/** One at a time, since each would use every core. The latest of each kind is kept until the service stops. */
export class Runs {
  readonly latest = new Map<RunKind, RunView>();
  private current?: { view: RunView; child: ChildProcess; ended: Promise<void>; timer?: NodeJS.Timeout };

  /** `environment` is the service's own, with the address of its tunnel if it has one. */
  constructor(private readonly environment: Environment) {}

  needIdle(): void {
    if (this.current) throw new UserError("Something else is running. Wait for it, or cancel it, under Your voice.");
  }

  start({ kind, args, read = withoutCommands, after }: RunPlan): RunView {
    this.needIdle();
    const empty = { progress: null, question: null, summary: null, problem: null, output: "" };
    const view: RunView = { id: Date.now(), kind, state: "running", ...empty };
    const child = fork(packageFile("dist", "cli", "main.js"), [kind, ...args], {
      stdio: ["ignore", "pipe", "pipe", "ipc"],
      env: { ...this.environment, [CONSOLE_MARK]: "1" },
      execArgv: [],
    });
    try {
      if (child.pid) setPriority(child.pid, NICENESS);
    } catch {
      // It is lower than that already.
    }

    const asText = (said: ReturnType<typeof read>): string => (typeof said === "string" ? said : said.label);
    for (const input of [child.stdout, child.stderr].flatMap((stream) => stream ?? []))
      createInterface({ input }).on("line", (line) => {
        const said = read(line);
        if (typeof said === "string") view.output = `${view.output}${said}\n`.slice(-LONGEST_OUTPUT);
        else view.progress = said;
      });
    child.on("message", (message: RunMessage) => {
      Object.assign(view, message, message.problem && { problem: asText(read(message.problem)) });
      if (message.question && kind === "import") this.setTimer(() => this.cancel(view.id), TIME_TO_ANSWER);
    });
    child.on("error", (error) => Object.assign(view, { problem: describeError(error) }));

    const ended = new Promise((resolve) => child.on("close", resolve)).then(async (code) => {
      this.setTimer();
      const state = code === 0 ? "done" : view.state === "cancelling" ? "cancelled" : "failed";
      try {
        await after?.({ ...view, state });
      } catch (error) {
        view.problem = describeError(error);
      }
      Object.assign(view, { state, progress: null, question: null });
      this.current = undefined;
    });
    this.current = { view, child, ended };
    this.latest.set(kind, view);
    return view;
  }

  answer(id: number, value: string): void {
    const { view, child } = this.current ?? {};
    if (view?.id !== id || !view.question?.choices.some((choice) => choice.value === value))
      throw new UserError("That is no longer being asked.");
    view.question = null;
    this.setTimer();
    child?.send(value);
  }

  cancel(id: number): void {
    const { view, child } = this.current ?? {};
    if (view?.id !== id || view.state !== "running") return;
    Object.assign(view, { state: "cancelling", question: null });
    child?.kill("SIGTERM");
    this.setTimer(() => child?.kill("SIGKILL"), TIME_TO_STOP);
  }

  async close(): Promise<void> {
    const { view, ended } = this.current ?? {};
    if (view) this.cancel(view.id);
    await ended;
  }

  private setTimer(action?: () => void, ms = 0): void {
    clearTimeout(this.current?.timer);
    if (this.current) this.current.timer = action && setTimeout(action, ms);
  }
}
