/** Messages adds the folder that it filed a sender in: "(filtered)", "(smsft_rm)". */
export function withoutCategory(handle: string): string {
  return handle.trim().replace(/(?: ?\((?:filtered|smsf[a-z_]*)\)){1,3}$/i, "");
}

/** A phone number without its punctuation, an email address in lower case, and anything else as it is. */
export function tidyHandle(handle: string): string {
  const trimmed = withoutCategory(handle);
  if (trimmed.includes("@")) return trimmed.toLowerCase();
  return /^\+?[\d\s().-]+$/.test(trimmed) ? trimmed.replace(/[^\d+]/g, "") : trimmed;
}

/** Fewer digits than this make a short code, not a number that has lost its country code. */
const SHORTEST_NUMBER = 7;

/**
 * A phone stores one number with and without its country code, and an archive does not say which country it is from.
 * Returns a function that gives a tidy handle its international form, if exactly one of `handles` is that form.
 */
export function internationalForms(handles: Iterable<string>): (handle: string) => string {
  const byEnding = new Map<string, Set<string>>();
  for (const handle of handles) {
    if (!handle.startsWith("+")) continue;
    // A country code has up to three digits.
    for (const cut of [1, 2, 3, 4]) {
      const ending = handle.slice(cut).replace(/^0+/, "");
      if (ending.length >= SHORTEST_NUMBER) byEnding.set(ending, (byEnding.get(ending) ?? new Set()).add(handle));
    }
  }
  return (handle) => {
    const [only, another] = byEnding.get(handle.replace(/^0+/, "")) ?? [];
    return only !== undefined && another === undefined ? only : handle;
  };
}
