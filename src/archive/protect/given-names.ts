import { createRequire } from "node:module";
import { listOf } from "../../persona/voice/small-talk.js";
import { fold } from "../../persona/voice/words.js";

/** Shorter names are mostly slang too, or words of other languages: "ty", "dev", "una", "les". */
const SHORTEST = 4;
const MORE_OFTEN_NOT = listOf(`
  july aqua brie kale asia india paris york london brooklyn sydney alexa cara sana alma nile mercedes chevy luna mina
`);

/** Common English given names, for the people who are talked about and are in no address book. */
export function loadGivenNames(): ReadonlySet<string> {
  const require = createRequire(import.meta.url);
  return new Set(
    ["female", "male"]
      .flatMap((list): string[] => require(`human-names/data/${list}-human-names-en.json`))
      .map(fold)
      .filter((name) => name.length >= SHORTEST && !MORE_OFTEN_NOT.has(name)),
  );
}
