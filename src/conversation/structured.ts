// Asking the utility model for JSON of one shape.
import { z } from "zod";
import { Fault } from "../errors.js";
import type { ChatRequest } from "../models/ports.js";
import type { NewCharge } from "../store/ledger.js";
import type { Service } from "./service.js";
import { spend } from "./spending.js";

export interface Question<Answer> {
  name: string;
  shape: z.ZodType<Answer>;
  /** The same from one call to the next. */
  instructions: string;
  /** The outside text that the instructions are about. An object is sent as JSON. */
  material: string | object;
  maxTokens: number;
}

/** One try. Gives undefined if the utility role is off or the budget has no room. */
export async function askUtility<Answer>(
  service: Service,
  charge: Omit<NewCharge, "amount">,
  question: Question<Answer>,
): Promise<Answer | undefined> {
  const { utility } = service.models;
  if (!utility) return undefined;
  const output = await spend(service, charge, utility, requestFor(question));
  if (!output) return undefined;
  const answer = parseJson(question.shape, output.text);
  if (answer !== undefined) return answer;
  // Asking again would most likely be paid for and fail again.
  throw new Fault(`${utility.name} did not answer in the JSON asked for. Check UTILITY_MODEL.`, { retryable: false });
}

export function requestFor({ name, shape, instructions, material, maxTokens }: Question<unknown>): ChatRequest {
  return {
    messages: [
      { role: "system", content: instructions },
      { role: "user", content: typeof material === "string" ? material : JSON.stringify(material) },
    ],
    jsonSchema: { name, schema: strictSchema(shape) },
    maxTokens,
  };
}

export function strictSchema(shape: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(shape);
  return schema;
}

/** The value, or undefined if the text is not JSON of that shape. */
export function parseJson<Value>(shape: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
