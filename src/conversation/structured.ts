import { z } from "zod";
import { Fault } from "../errors.js";
import type { NewCharge } from "../store/ledger.js";
import type { Service } from "./service.js";
import { spend } from "./spending.js";

export interface Question<Answer> {
  name: string;
  /** The instructions, which do not change from one call to the next, and the matter that they apply to. */
  system: string;
  user: string;
  answer: z.ZodType<Answer>;
  maxTokens: number;
}

/** Asks the utility model for JSON of one shape. Gives undefined if that role is off or the budget has no room. */
export async function askUtility<Answer>(
  service: Service,
  charge: Omit<NewCharge, "amount">,
  { name, system, user, answer, maxTokens }: Question<Answer>,
): Promise<Answer | undefined> {
  const { utility } = service.models;
  if (!utility) return undefined;
  const { $schema: _, ...schema } = z.toJSONSchema(answer);
  const messages = [
    { role: "system" as const, content: system },
    { role: "user" as const, content: user },
  ];
  const output = await spend(service, charge, utility, { messages, maxTokens, jsonSchema: { name, schema } });
  try {
    return output && answer.parse(JSON.parse(output.text));
  } catch {
    // Asking again would most likely be paid for and fail again.
    throw new Fault(`${utility.name} did not answer in the JSON asked for. Check UTILITY_MODEL.`, { passing: false });
  }
}
