import { z } from "zod";
import type { Values } from "./api/registry.js";
import { translated } from "./api/wording.js";

const ON = ["on", "yes", "true", "start", "enable"];
const OFF = ["off", "no", "false", "stop", "disable"];

/** What may follow the slash form of a switch, as a pattern whose group is `wanted`. */
export const SWITCH = `(?:back )?(?<wanted>${[...ON, ...OFF].join("|")})(?:,? (?:please|pls|thanks|now|for now|again))*`;

/** The variable of a skill that switches something. */
export const onOrOff = z
  .stringbool({ truthy: ON, falsy: OFF })
  .meta({ description: '"on" or "off"', question: translated("on-or-off") });

/** Saying no to something works past every limit. */
export function isOff({ wanted }: Values): boolean {
  return onOrOff.safeParse(wanted).data === false;
}
