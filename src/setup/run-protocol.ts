// What passes between the console and a command that it runs.

/** Set in the command's environment. */
export const CONSOLE_MARK = "UNDERSTUDY_UNDER_CONSOLE";

export type RunKind = "import" | "facts" | "likeness" | "train";

export interface Question {
  text: string;
  choices: { value: string; label: string }[];
  /** The value that is chosen to begin with. */
  likely?: string;
}

/** From the command. The console sends back only the value that answers a question. */
export type RunMessage = Partial<Pick<RunView, "progress" | "question" | "summary" | "problem">>;

export interface RunView {
  id: number;
  kind: RunKind;
  state: "running" | "cancelling" | "done" | "failed" | "cancelled";
  /** `fraction` runs from 0 to 1. */
  progress: { label: string; fraction: number } | null;
  question: Question | null;
  /** Its outcome, in a sentence or two. */
  summary: string | null;
  problem: string | null;
  /** All that it has printed. */
  output: string;
}
