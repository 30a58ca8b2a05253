// Asking the utility model for JSON of one shape.
import { z } from "zod";
import type { ChatRequest } from "./ports.js";

export interface Question<Answer> {
  name: string;
  shape: z.ZodType<Answer>;
  /** The same from one call to the next. */
  instructions: string;
  /** The outside text that the instructions are about. An object is sent as JSON. */
  material: string | object;
  maxTokens: number;
  canWait?: boolean;
}

export function requestFor({ name, shape, instructions, material, ...rest }: Question<unknown>): ChatRequest {
  return {
    messages: [
      { role: "system", content: instructions },
      { role: "user", content: typeof material === "string" ? material : JSON.stringify(material) },
    ],
    jsonSchema: { name, schema: strictSchema(shape) },
    ...rest,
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
