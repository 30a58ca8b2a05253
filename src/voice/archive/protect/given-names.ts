import { createRequire } from "node:module";
import { wordSet } from "../../../text/dictionary.js";
import { fold } from "../../../text/normalise.js";

/** Shorter names are mostly slang too: "ty", "al". */
const SHORTEST = 3;
/** These are slang, dates, places, or words of other languages. */
const MORE_OFTEN_NOT = wordSet(`
  july aqua brie kale asia india paris york london brooklyn sydney alexa cara sana alma nile mercedes chevy luna mina
  america january september jan dev una uma les mia mea mae mei mel ida ira isa ila asa che sol cal rio tam tex lex kip ren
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
