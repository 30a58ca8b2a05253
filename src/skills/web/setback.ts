/** Why an errand, or one step of it, cannot go on. The message is ours, and is shown to the owner as a step. */
export class Setback extends Error {
  constructor(
    readonly outcome: "unreadable" | "unreachable" | "over-budget",
    message: string,
    /** Set if the same request may work after this long. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

interface Noting {
  note(line: string): void;
}

/** Runs a step that the errand can do without: a setback is noted and handed back. Running out of money still ends it. */
export async function attempt<Result>(errand: Noting, step: Promise<Result>): Promise<Result | Setback> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof Setback) || error.outcome === "over-budget") throw error;
    errand.note(error.message);
    return error;
  }
}

/** Runs a whole piece of work, and turns the setback that ends it into its outcome. */
export async function orOutcome<Result>(
  errand: Noting,
  work: Promise<Result>,
): Promise<Result | { outcome: "unreachable" | "over-budget" }> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    errand.note(error.message);
    return { outcome: error.outcome === "over-budget" ? "over-budget" : "unreachable" };
  }
}
