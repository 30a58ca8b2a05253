/** Why a session, or one step of it, cannot go on. The message is ours, and is shown to the owner as a step. */
export class SearchError extends Error {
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

/** Runs a step that the session can do without: an error is noted and handed back. Running out of money still ends it. */
export async function attempt<Result>(session: Noting, step: Promise<Result>): Promise<Result | SearchError> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof SearchError) || error.outcome === "over-budget") throw error;
    session.note(error.message);
    return error;
  }
}

export type SearchFailure = "unreachable" | "over-budget";

/** Runs a whole piece of work, and turns the error that ends it into its outcome. */
export async function orOutcome<Result>(
  session: Noting,
  work: Promise<Result>,
): Promise<Result | { outcome: SearchFailure }> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof SearchError)) throw error;
    session.note(error.message);
    return { outcome: error.outcome === "over-budget" ? "over-budget" : "unreachable" };
  }
}
