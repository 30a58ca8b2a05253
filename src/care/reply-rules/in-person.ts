import { LANGUAGES } from "../../../classifier/language.js";
import { fillNotice, type OwnWording } from "../../text/prompts.js";

/** Whether a draft carries the mark of the owner's own replies, in any language or in their own wording, under any name. */
export function forgesOwnersMark(draft: string, fallbacks: OwnWording["fallbacks"] = {}): boolean {
  const marks = [
    ...LANGUAGES.map((language) => fillNotice("in-person", language, { name: "\0" })),
    fillNotice("in-person", null, {}, { name: "\0", fallbacks }),
  ].filter((mark) => /\p{L}/u.test(mark));
  const patterns = marks.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("\0", "[^()]{1,60}"));
  return new RegExp(patterns.join("|"), "i").test(draft);
}
