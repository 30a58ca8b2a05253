import { totalmem } from "node:os";

/** In bytes. A container's limit counts, where there is one. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}
