// A setting under a slightly wrong name is ignored, and its default holds. The owner should hear of that.
import { parse } from "dotenv";
import { editDistance } from "../text/edit-distance.js";
import { ENV_FILE, type Environment, readEnvFile } from "./env-file.js";
import { TABLE } from "./table.js";

/** A sentence for each name that is almost a setting's. It never quotes a value. */
export function nearMisses(file: Environment = parse(readEnvFile()), environment: Environment = process.env): string[] {
  const known = [...TABLE.keys()];
  const vocabulary = new Set(known.flatMap(wordsOf));
  const given = { ...file, ...environment };
  return Object.keys(given).flatMap((name) => {
    if (known.includes(name) || !given[name]?.trim()) return [];
    const isInFile = name in file;
    // This runs at each start, so what has no word in common with any setting is not compared with each.
    if (!isInFile && !wordsOf(name).some((word) => vocabulary.has(word))) return [];
    const [meant] = known
      // The environment is full of other programs' variables, so it takes more to suspect one of those.
      .filter((setting) => (isInFile ? isLike(name, setting) : !given[setting] && isVeryLike(name, setting)))
      .sort((a, b) => editDistance(tidy(name), a) - editDistance(tidy(name), b))
      .sort((a, b) => Number(isVeryLike(name, b)) - Number(isVeryLike(name, a)));
    const place = isInFile ? ENV_FILE : "the environment";
    return meant ? `${name} in ${place} is not a setting, and is ignored. Did you mean ${meant}?` : [];
  });
}

function tidy(name: string): string {
  return name
    .toUpperCase()
    .replace(/[-.]/g, "_")
    .replace(/^UNDERSTUDY_/, "");
}

/** A slip of a letter or two, the same words in another order, or one word left out after the first. */
function isVeryLike(name: string, setting: string): boolean {
  const [words, wanted] = [wordsOf(name), wordsOf(setting)];
  if (wanted.length === 1) return name.toUpperCase() === `UNDERSTUDY_${setting}`;
  const slips = setting.length < 12 ? 1 : 2;
  if (Math.abs(tidy(name).length - setting.length) <= slips && editDistance(tidy(name), setting) <= slips) return true;
  if (words.length < 2 || lacking(wanted, words) > 0) return false;
  return lacking(words, wanted) === 0 || (lacking(words, wanted) === 1 && words[0] === wanted[0]);
}

/** Also a part of the setting's words, or the same start with one word added or changed. */
function isLike(name: string, setting: string): boolean {
  if (isVeryLike(name, setting) || editDistance(tidy(name), setting) <= 1) return true;
  const [words, wanted] = [wordsOf(name), wordsOf(setting)];
  const [extra, missing] = [lacking(wanted, words), lacking(words, wanted)];
  if (extra === 0) return missing <= 2 && (words.length > 1 || tidy(name).length > 5);
  return words[0] === wanted[0] && extra === 1 && missing <= 1;
}

/** Singular and plural count alike. */
function wordsOf(name: string): string[] {
  return tidy(name)
    .split("_")
    .map((word) => word.replace(/S$/, ""));
}

/** How many of `wanted` are not among `words`. */
function lacking(words: string[], wanted: string[]): number {
  return wanted.filter((word) => !words.includes(word)).length;
}
