// What the console's routes are given, checked once.
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { Service } from "../../service.js";
import type { Friend } from "../../store/tables.js";
import { oneLine } from "../../text/subjects.js";
import { Refusal } from "../listener.js";

const id = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

export function read<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  // Messages that are written here are for the owner. Any other mistake is a program's.
  const result = schema.safeParse(given, {
    error: ({ path }) => `${path?.join(".") || "The request"} is missing or wrong.`,
  });
  if (result.success) return result.data;
  throw new Refusal(400, String(result.error.issues[0]?.message));
}

/** Words that go into a prompt as one line. */
export function line(what: string, most: number) {
  return z
    .string()
    .transform(oneLine)
    .pipe(z.string().max(most, `${what} can be ${most} characters long.`));
}

export function filledLine(what: string, most: number) {
  return line(what, most).refine(Boolean, `${what} cannot be empty.`);
}

export function idIn(request: FastifyRequest, name = "id"): number {
  const { data } = id.safeParse((request.params as Record<string, string>)[name]);
  if (data === undefined) throw new Refusal(404, "Not found.");
  return data;
}

export async function friendIn({ store }: Service, request: FastifyRequest, name = "id"): Promise<Friend> {
  const friend = await store.records.friend(idIn(request, name));
  if (!friend) throw new Refusal(404, "There is no such friend.");
  return friend;
}
