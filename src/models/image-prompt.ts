import { wellFormed } from "./messages.js";

/**
 * A prompt that no image server can read as settings, since a friend's words may be in it. sd-server takes JSON from
 * `<sd_cpp_extra_args>`, and LocalAI a negative prompt after `|`. A1111 and its kin read `<lora:…>`, weights and schedules in
 * brackets, `{a|b}`, `__wildcards__`, `AND`, `BREAK`, and `#` as the start of a comment.
 */
export function plainPrompt(prompt: string): string {
  return wellFormed(prompt)
    .replace(/[<>()[\]{}|\\#_]+/g, " ")
    .replace(/\b(AND|BREAK)\b/g, (word) => word.toLowerCase());
}
