import type { z } from "zod";
import type { Wording } from "./wording.js";

/** What is needed to recognise a skill in somebody's words. */
export interface Matchable {
  key: string;
  /** One line that tells the matcher when it applies. */
  about: string;
  examples: string[];
  /** Each variable arrives as a string. Give it a `description` for the matcher and, if required, a `question` to ask. */
  variables: z.ZodObject;
  /** The form that needs no model. Named groups of `pattern` are the variables, unless `read` makes them from those. */
  slash?: {
    usage: Wording;
    pattern: RegExp;
    read?(groups: Values): Values;
    /** If given, a text that fits `pattern` but not this is confirmed first, as plain words are. */
    sure?: RegExp;
  };
}

/** Variables as they were extracted, before the skill's schema has checked them. */
export type Values = Record<string, string | undefined>;

export interface SkillCall<Skill extends Matchable = Matchable> {
  skill: Skill;
  values: Values;
  /** It was asked for by its slash form, or has been confirmed. */
  isSure?: boolean;
  /** The plain words that asked for it, where that is known. */
  words?: string;
}

export class SkillRegistry<Skill extends Matchable> {
  private readonly skills = new Map<string, Skill>();

  /** Replaces any skill with the same key. */
  add(...skills: Skill[]): this {
    for (const skill of skills) this.skills.set(skill.key, skill);
    return this;
  }

  /** False if there was no such skill. */
  remove(key: string): boolean {
    return this.skills.delete(key);
  }

  get(key: string): Skill | undefined {
    return this.skills.get(key);
  }

  list(): Skill[] {
    return [...this.skills.values()];
  }

  /** The call that a text is the slash form of, if any. */
  readSlash(text: string): SkillCall<Skill> | undefined {
    const typed = text.trim().replace(/\s+/g, " ");
    // Phones add a full stop, and people a colon after the command or a "?" at the end.
    const bare = typed.replace(/^(\/[a-z-]+)[:,] ?/i, "$1 ").replace(/(?:\.|[!?]{1,9}| )$/, "");
    for (const skill of this.skills.values()) {
      const found = skill.slash?.pattern.exec(bare);
      if (!found) continue;
      const groups = { ...found.groups };
      return { skill, values: skill.slash?.read?.(groups) ?? groups, isSure: skill.slash?.sure?.test(typed) ?? true };
    }
    return undefined;
  }
}

/** The names of a call's variables that are missing or wrong. */
export function lacking({ skill, values }: SkillCall): string[] {
  return skill.variables.safeParse(values).error?.issues.map(({ path }) => String(path[0])) ?? [];
}
