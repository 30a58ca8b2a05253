import { z } from "zod";
import { UserError } from "../errors.js";

const number = (wanted: string) => z.string().trim().min(1, wanted).transform(Number).pipe(z.number(wanted));
const EPOCHS = "--epochs must be a number from 0 to 100, such as 2 or 0.5.";
const REPLIES = "--replies must be a whole number, 0 or more.";
const RATE = "--learning-rate must be a number above 0 and below 1, such as 0.0003.";

const shape = z.object({
  base: z.string().trim().min(1, "--base must be a Hugging Face name or a folder."),
  out: z.string().min(1, "--out must be a folder.").optional(),
  epochs: number(EPOCHS).pipe(z.number().min(0, EPOCHS).max(100, EPOCHS)),
  learningRate: number(RATE).pipe(z.number().gt(0, RATE).lt(1, RATE)).optional(),
  replies: number(REPLIES).pipe(z.int(REPLIES).min(0, REPLIES)),
  switch: z.boolean().optional(),
  device: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["cuda", "mps", "cpu"], "--device must be cuda, mps or cpu."))
    .optional(),
});

export type TrainOptions = z.infer<typeof shape>;

export function readTrainOptions(flags: unknown): TrainOptions {
  const result = shape.safeParse(flags);
  if (!result.success) throw new UserError(result.error.issues.map(({ message }) => message).join(" "));
  return result.data;
}
