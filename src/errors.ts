/** A mistake that the person at the terminal can put right. Its message names the fix. */
export class UserError extends Error {}

export interface FaultDetails {
  /** True if the same call may work later. */
  retryable: boolean;
  /** True if the service may have acted on the call, and billed it: a timeout, a reset, a gateway error. */
  mayHaveHappened?: boolean;
  /** How long the service asked us to wait. */
  retryAfterMs?: number;
  /** Set for the few causes that callers treat specially. */
  cause?: "opted-out" | "blocked" | "picture-refused" | "moderation" | "context-too-long" | "no-credit" | "not-ready";
}

/**
 * A call to an outside service went wrong. The message is written by us, is safe to log and to show the owner,
 * and names the fix where there is one. The SDK's own error is never attached: it can hold credentials.
 */
export class Fault extends Error {
  readonly retryable: boolean;
  readonly mayHaveHappened: boolean;
  readonly retryAfterMs: number;
  override readonly cause: FaultDetails["cause"];

  constructor(message: string, details: FaultDetails) {
    super(message);
    this.retryable = details.retryable;
    this.mayHaveHappened = details.mayHaveHappened ?? false;
    this.retryAfterMs = details.retryAfterMs ?? 0;
    this.cause = details.cause;
  }
}

/** A fault that lasts until the owner adds credit or a model's file is there, which the usual retries would not wait for. */
export function isWorthWaitingOut(error: unknown): error is Fault {
  return error instanceof Fault && (error.cause === "no-credit" || error.cause === "not-ready");
}

export function isDiskFull(error: unknown): boolean {
  return /^(?:ENOSPC|EDQUOT|SQLITE_FULL)$/.test(String((error as { code?: unknown } | null)?.code));
}

/** Neither the system nor SQLite says which disk is full. Any other error is returned as it is. */
export function namingFullDisk(error: unknown, path: string, fix = "Free some space, and try again."): unknown {
  return isDiskFull(error) ? new UserError(`The disk that holds ${path} is full. ${fix}`) : error;
}

/** Words for any thrown value, without the fields (headers, rows, bodies) that libraries hang on errors. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message || ("code" in error ? String(error.code) : error.name);
}

const NO_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_INVALID_URL|ERR_SSL_WRONG_VERSION_NUMBER)$|CERT|^UNABLE_TO_VERIFY/;
/** node-fetch keeps only the code and the message. The error for several addresses that all failed has no message. */
const WHILE_CONNECTING = /(^|reason: )(connect|getaddrinfo) E|before secure TLS connection|failed, reason: $/;

/** The code of a failure that came before any byte of the request had left, which is therefore safe to make again. */
export function connectFailure(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = "code" in error && typeof error.code === "string" ? error.code : "";
  const isEarly = NO_CONNECTION.test(code) || error instanceof AggregateError || WHILE_CONNECTING.test(error.message);
  return code && isEarly ? code : connectFailure(error.cause);
}
