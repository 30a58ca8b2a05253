/**
 * A name without what people cannot see or do not type alike: case, Unicode form, invisible marks, odd spaces.
 * Unlike `fold`, it keeps accents and vowel signs, without which two senders would become one.
 */
export function comparable(name: string): string {
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whether a sender's label only says "this is me", and so is nobody's name. */
export function meansOwner(name: string): boolean {
  return /^(?:me|myself|self|owner)$/.test(comparable(name));
}
