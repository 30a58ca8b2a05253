import { z } from "zod";

/** The variable of a skill that switches something. */
export const onOrOff = z.stringbool().meta({ description: '"on" or "off"', question: "On or off?" });
