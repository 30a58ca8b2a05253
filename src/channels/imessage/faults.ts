// What imsg's errors mean, and what the owner can do about each.

import { z } from "zod";
import { Fault } from "../../errors.js";

export const NEEDS_DISK_ACCESS =
  "imsg cannot read the Messages database. Sign in to Messages, and give Full Disk Access to your terminal and to Node (System Settings, Privacy & Security). If they have it, switch it off and on. Then restart.";
export const NEEDS_AUTOMATION =
  "macOS does not let imsg control Messages. Allow Automation of Messages for your terminal (System Settings, Privacy & Security).";
export const TOO_OLD = "iMessage needs imsg 0.14.0 or later. Run `brew upgrade imsg`.";

/** After this error code, imsg refuses every send until it is started again. */
export const STUCK = -32004;

const notStarted = z.object({ retry_safe: z.literal(true) });

/** imsg's own words are left out, since they can quote a message or name its recipient. */
export function imsgFault({ code, data, message }: { code: number; data?: unknown; message: string }): Fault {
  const isSafe = notStarted.safeParse(data).success;
  if (/-1743|not authori[sz]ed to send apple events/i.test(message + JSON.stringify(data)))
    return new Fault(NEEDS_AUTOMATION, { retryable: false });
  if (code === -32002) return new Fault(NEEDS_DISK_ACCESS, { retryable: true, cause: "not-ready" });
  if (code === -32601) return new Fault(TOO_OLD, { retryable: false });
  if (isSafe || code === -32000 || code === STUCK)
    return new Fault(`imsg could not take that on just now (${code}).`, { retryable: true });
  if ([-32700, -32600, -32602, -32003].includes(code))
    return new Fault(`imsg refused a request (${code}). Check its version with \`npx understudy doctor\`.`, {
      retryable: false,
    });
  return inDoubt(`imsg reported error ${code}`);
}

export function inDoubt(what: string): Fault {
  return new Fault(`${what}. Check that Messages is open and signed in.`, { retryable: true, mayHaveHappened: true });
}
