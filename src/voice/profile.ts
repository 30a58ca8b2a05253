import { readFileSync } from "node:fs";
import { IANAZone } from "luxon";
import { type Document, isMap, isScalar, isSeq, visit } from "yaml";
import { z } from "zod";
import { describeError, UserError } from "../errors.js";
import { wordingKey } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import { lineNamed, problemWithWording } from "./fallbacks.js";
import { parseProfileYaml } from "./profile-yaml.js";

/** Something a friend said, and the bubbles that answered it. */
export interface Exchange {
  friend: string;
  me: string[];
}

const words = z.string({ error: "must be text" }).trim().min(1, "must not be empty");
const lines = z
  .union([words, z.array(words).min(1)], { error: "must be text, or a list of texts" })
  .transform((value) => [value].flat().flatMap((text) => text.split(/\s*\n\s*/)));

const sentence = z.string({ error: "must be a sentence" }).transform(oneLine);
const sentences = z
  .preprocess(
    (value) => (typeof value === "string" ? value.split("\n") : value),
    z.array(sentence, "must be a list of sentences"),
  )
  .transform((all) => all.filter(Boolean))
  .default([]);
const fallbacks = z
  .record(z.string(), z.string({ error: "must be text" }).trim().max(500, "must be 500 characters at most"), {
    error: "must have keys such as plans, money and disclosure",
  })
  .transform((all, { issues }) => {
    const worded = Object.entries(all).filter(([key, text]) => text && lineNamed(wordingKey(key)));
    for (const [key, input] of worded) {
      const message = problemWithWording(wordingKey(key), input);
      if (message) issues.push({ code: "custom", path: [key], message, input });
    }
    return Object.fromEntries(worded.map(([key, text]) => [wordingKey(key), text]));
  });

const yesOrNo = z.stringbool({ error: "must be yes or no" }).default(false);

const ADD_QUOTES = 'If a text has ": " or " #" in it, or starts with a symbol, add quotes around all of it.';

function tidyKey(key: string): string {
  return key.toLowerCase().replace(/[ -]/g, "_");
}

/** A set of keys in any letter case, where a key left blank counts as left out. */
function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const tidy = (value: unknown): unknown =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, entry]) => entry !== "")
            .map(([key, entry]) => [tidyKey(key), entry]),
        )
      : value;
  return z.preprocess(tidy, z.object(shape, { error: `must have the keys ${Object.keys(shape).join(", ")}` }));
}

const shape = {
  name: z
    .string({ error: "is required: add a line such as `name: Sam`" })
    .trim()
    .min(1)
    .max(40, "must be 40 characters at most"),
  city: words.optional(),
  timezone: words
    .refine((zone) => IANAZone.isValidZone(zone), "must be a zone such as Europe/Lisbon or America/New_York")
    .default(() => Intl.DateTimeFormat().resolvedOptions().timeZone),
  bio: lines.transform((parts) => parts.join(" ")).optional(),
  routine: lines.transform((parts) => parts.join(" ")).optional(),
  /** Sentences that any friend may hear. */
  facts: sentences,
  /** Things that the owner has said or would say, which show their humour. */
  lines: sentences,
  /** The owner's own words for the fixed lines. */
  fallbacks: fallbacks.default({}),
  photo_look: words.optional(),
  /** Lets pictures made from the diary show faces. */
  photo_faces: yesOrNo,
  /** Sends a photo from photos/ itself when one fits, instead of making one in its style. */
  real_photos: yesOrNo,
  examples: z.array(section({ friend: words, me: lines })).default([]),
  /** What to say when every draft gave away somebody else's words. */
  shrugs: z.array(words).default([]),
  /** With no image model: SVG files to send instead of a generated photo. */
  drawings: z.array(section({ file: words, shows: words })).default([]),
};
const profileSchema = section(shape);

/** The contents of persona.yaml. */
export type Profile = z.infer<typeof profileSchema>;

/** Reads persona.yaml. Keys that mean nothing to us are most likely typos, so they are handed back to be reported. */
export function readProfile(path: string): { profile: Profile; unknownKeys: string[] } {
  const text = readText(path);
  const document = parseProfileYaml(text);
  const lineAt = (offset = 0): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const refusal = (problems: string[]) => new UserError(`${path} needs fixing:\n  ${problems.join("\n  ")}`);

  const [error] = document.errors;
  if (error) {
    const fix = /TAB|DUPLICATE|MULTIPLE_DOCS/.test(error.code) ? "" : ` ${ADD_QUOTES}`;
    throw refusal([`line ${lineAt(error.pos[0])} is not valid YAML (${error.message.split(" at line ")[0]}).${fix}`]);
  }
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        throw refusal([`line ${lineAt(alias.range?.[0])} starts a text with *. ${ADD_QUOTES}`]);
    },
  });

  const values = document.toJS() || {};
  const result = profileSchema.safeParse(values);
  if (!result.success) {
    throw refusal(
      result.error.issues.map(({ path, message }) => {
        const problem = `${describePath(path)} ${message}`;
        const pair = /^must be (?:text|a sentence|a list of sentences)/.test(message) && pairAt(document, path);
        return pair ? `${problem}, but line ${lineAt(pair.range?.[0])} has a colon. ${ADD_QUOTES}` : problem;
      }),
    );
  }
  const isKnown = (key: string): boolean => tidyKey(key) in shape;
  const [, lines] = Object.entries(values).find(([key]) => tidyKey(key) === "fallbacks") ?? [];
  const unknownLines = Object.keys(lines || {}).flatMap((key) =>
    lineNamed(wordingKey(key)) ? [] : `fallbacks.${key}`,
  );
  return {
    profile: result.data,
    unknownKeys: [...Object.keys(values).filter((key) => !isKnown(key)), ...unknownLines],
  };
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new UserError(`${path} cannot be read as UTF-8 YAML: ${describeError(error)}`);
  }
}

/** The sentence at `path`, or in the list there, that YAML took for a key and its value. */
function pairAt({ contents }: Document, path: PropertyKey[]) {
  let node: unknown = contents;
  for (const part of path) {
    if (isSeq(node)) node = node.items[Number(part)];
    else if (isMap(node))
      node = node.items.find(({ key }) => isScalar(key) && tidyKey(String(key.value)) === tidyKey(String(part)))?.value;
  }
  return (isSeq(node) ? node.items : [node]).find(isMap);
}

function describePath(path: PropertyKey[]): string {
  return path.map((part) => (typeof part === "number" ? `no. ${part + 1}` : String(part))).join(" ") || "the file";
}

/** One side's turn in a conversation, one bubble a line. */
export interface Said {
  by: "friend" | "me";
  text: string;
  at?: number;
  /** The owner wrote it, in a live thread. */
  isInPerson?: boolean;
  /** The stand-in wrote it from a sensitive passage of the archive. */
  isConfidential?: boolean;
}
