const THING =
  "(?:name|friend|contact|person|phone|number|e-?mail|address|street|link|url|password|passcode|pin|code|card|account|secret|redacted|removed|scrubbed|omitted|hidden|placeholder)";
const FILLER = "(?:your|my|their|his|her|insert|first|last|full|friend['’]?s|media|image|door|credit|home)";
const INSIDE = `\\s?(?:${FILLER}[ _-]){0,2}${THING}(?:[ _-](?:${THING}|here)){0,2}[ _-]?\\d{0,3}\\s?`;
const PLACEHOLDER = new RegExp(`\\[${INSIDE}\\]|<${INSIDE}>|\\{${INSIDE}\\}|__${INSIDE}__|\\bredacted\\b|█{2}`, "i");

/** True if a text has a gap such as "[name]" or "<PHONE_1>", left by some other scrubber or made up by a model. */
export function hasPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}
