import { z } from "zod";
import { connectFailure, Fault, UserError } from "../../errors.js";
import { explainCode } from "./codes.js";

const TIMED_OUT = /^(ECONNABORTED|ETIMEDOUT|ERR_CANCELED)$/;

// Only these fields are read. The rest of a network error holds the Authorization header.
const refusal = z.object({ status: z.number().min(300), code: z.coerce.number().int().optional().catch(undefined) });
const networkError = z.object({ code: z.string().regex(/^[A-Z0-9_]+$/) });

/** Runs calls to Twilio's SDK, and turns whatever it throws into a `Fault`. */
export async function withFaults<Result>(call: () => Promise<Result>, hasPicture = false): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    throw error instanceof Fault || error instanceof UserError ? error : toFault(error, hasPicture);
  }
}

function toFault(error: unknown, hasPicture: boolean): Fault {
  const refused = refusal.safeParse(error).data;
  if (refused) return refusalFault(refused.status, refused.code, hasPicture);
  const code = networkError.safeParse(error).data?.code;
  if (code && connectFailure(error)) {
    return new Fault(`Twilio cannot be reached (${code}). Check the network, and TWILIO_API_URL if it is set.`, {
      retryable: true,
    });
  }
  if (code && TIMED_OUT.test(code)) return unknownOutcome("Twilio did not answer in time");
  return unknownOutcome(code ? `The connection to Twilio broke (${code})` : "Twilio's answer was unreadable");
}

export function unknownOutcome(what: string): Fault {
  return new Fault(`${what}. If this lasts, check status.twilio.com, and TWILIO_API_URL if it is set.`, {
    retryable: true,
    mayHaveHappened: true,
  });
}

function refusalFault(status: number, code: number | undefined, hasPicture: boolean): Fault {
  if (status >= 500 || status === 408) return unknownOutcome(`Twilio failed (HTTP ${status})`);
  const meant = code || { 401: 20003, 429: 20429 }[status];
  if (!meant)
    return new Fault(`Twilio refused the request (HTTP ${status}). Check TWILIO_ACCOUNT_SID and TWILIO_API_URL.`, {
      retryable: false,
    });
  const { message, cause, retryable } = explainCode(meant, hasPicture);
  return new Fault(message, { retryable: retryable || status === 429, cause });
}
