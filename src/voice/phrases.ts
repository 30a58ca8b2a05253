import { spelledOut } from "./spellings.js";

interface Branch<Label> {
  label?: Label;
  next: Map<string, Branch<Label>>;
}

/**
 * Finds listed phrases among a text's words, in one pass however long the lists are. Phrases are separated by commas or
 * lines and spelled as `wordsOf` gives them. "my|your ex" is either phrase, and "kiss(es|ed)" is kiss, kisses or kissed.
 * Texting's spellings, such as "any1", match too.
 * Where phrases start at the same word, the longest wins, so a list of harmless ones can overrule a shorter one.
 */
export function phraseFinder<Label extends string>(lists: Record<Label, string>): (words: string[]) => Label[] {
  const root: Branch<Label> = { next: new Map() };
  for (const [label, list] of Object.entries<string>(lists)) {
    for (const phrase of list.split(/[,\n]/).filter((entry) => entry.trim())) {
      let branches = [root];
      for (const slot of phrase.trim().split(" ")) {
        branches = branches.flatMap((branch) => spellingsOf(slot).map((word) => grow(branch, word)));
      }
      for (const branch of branches) branch.label = label as Label;
    }
  }

  return (words) => {
    const found: Label[] = [];
    const spelled = words.map(spelledOut);
    const step = ({ next }: Branch<Label>, at: number) =>
      next.get(words[at] as string) ?? next.get(spelled[at] as string);
    for (let start = 0; start < words.length; start++) {
      let label: Label | undefined;
      let branch = step(root, start);
      for (let end = start; branch; branch = step(branch, ++end)) {
        if (branch.label) [label, start] = [branch.label, end];
      }
      if (label) found.push(label);
    }
    return found;
  };
}

function spellingsOf(slot: string): string[] {
  return [...slot.matchAll(/([^|()]+)(?:\(([^)]*)\))?/g)].flatMap(([, stem = "", endings]) => [
    stem,
    ...(endings?.split("|").map((ending) => stem + ending) ?? []),
  ]);
}

function grow<Label>(branch: Branch<Label>, word: string): Branch<Label> {
  const next = branch.next.get(word) ?? { next: new Map() };
  branch.next.set(word, next);
  return next;
}
