import { z } from "zod";
import { askUtility } from "../delivery/ask-utility.js";
import type { Uses } from "../service.js";
import type { NewCharge } from "../store/ledger.js";
import { clausesOf, isFiller } from "../text/filler.js";
import { fillPrompt } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import { lacking, type Matchable, type SkillCall } from "./api/registry.js";

const MOST_CALLS = 4;
const LEAST_BYTES_A_CALL = 10;

interface Message {
  text: string;
  /** The lines just before it, which tell what "yes" or "at five" refers to. */
  earlier?: string[];
}

/** Which skills a text asks for, in any language, with their variables. Most often none. Undefined if no model could be asked. */
export async function matchSkills<Skill extends Matchable>(
  service: Uses<"models" | "budget">,
  charge: Omit<NewCharge, "amount">,
  skills: Skill[],
  { text, earlier = [] }: Message,
  signal?: AbortSignal,
): Promise<SkillCall<Skill>[] | undefined> {
  if (skills.length === 0) return [];
  const variables = variablesOf(skills);
  // A server that does not hold its model to the schema may leave the words out.
  const words = z.preprocess((given) => given ?? "", z.string());
  const shape = z.object({
    skills: z.array(z.object({ key: z.enum(skills.map(({ key }) => key)), variables, words })),
  });
  const instructions = fillPrompt("match-skills", { skills: skills.map(describe) });

  async function ask(missing: string[]): Promise<SkillCall<Skill>[] | undefined> {
    const material = fillPrompt("match-skills-text", {
      text,
      earlier: earlier.map(oneLine),
      missing: missing.join(", "),
    });
    const question = { name: "skills", shape, instructions, material, maxTokens: 400 };
    const matched = await askUtility(service, charge, question, signal);
    if (!matched) return undefined;
    // Small models repeat themselves, which would set one reminder twice.
    const distinct = new Map(matched.skills.map((call) => [JSON.stringify([call.key, call.variables]), call]));
    // They may also name every skill in turn. Nobody asks for several things in so few letters.
    if (distinct.size > 1 && Buffer.byteLength(text) < LEAST_BYTES_A_CALL * distinct.size) return [];
    return [...distinct.values()].slice(0, MOST_CALLS).map(({ key, variables, words }) => ({
      words: words.trim() || wholeOf(text),
      skill: skills.find((skill) => skill.key === key) as Skill,
      values: Object.fromEntries(variables.map(({ name, value }) => [name, oneLine(value) || undefined])),
    }));
  }

  const calls = await ask([]);

  if (!calls) return undefined;
  const missing = calls.flatMap((call) => lacking(call).map((name) => `${name} of ${call.skill.key}`));
  if (missing.length === 0) return calls;
  const again = (await ask(missing).catch(() => [])) ?? [];
  return calls.map((call) => {
    // The second reminder of one answer goes with the second of the other.
    const ofSameSkill = (each: SkillCall<Skill>): boolean => each.skill === call.skill;
    const retried = again.filter(ofSameSkill)[calls.filter(ofSameSkill).indexOf(call)];
    return retried && lacking(retried).length < lacking(call).length ? retried : call;
  });
}

/** Pairs of strings, and not a schema for each skill, so that small local models can fill it in too. */
function variablesOf(skills: Matchable[]) {
  const names = [...new Set(skills.flatMap(({ variables }) => Object.keys(variables.shape)))];
  // Left free, a small model makes the names up. One that its server does not hold to the schema still may.
  const known = (given: unknown) => (Array.isArray(given) ? given.filter((one) => names.includes(one?.name)) : given);
  const name = names.length > 0 ? z.enum(names) : z.string();
  return z.preprocess(known, z.array(z.object({ name, value: z.string() })));
}

/** Where the model does not say which words it used, a text of one clause is the request. Any longer is left to the persona. */
function wholeOf(text: string): string | undefined {
  return clausesOf(text).filter((clause) => !isFiller(clause)).length <= 1 ? text : undefined;
}

function describe({ key, about, examples, variables }: Matchable): object {
  const shape = Object.entries(variables.shape).map(([name, schema]) => ({
    name,
    description: z.globalRegistry.get(schema)?.description,
    optional: z.safeParse(schema, undefined).success,
  }));
  return { key, about, examples: examples.map((example) => `"${example}"`).join(", "), variables: shape };
}
