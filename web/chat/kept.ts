// What has been typed and not yet sent. It outlives a link, Back and a reload, but not the tab: it may be private.
import { useState } from "preact/hooks";

/** The owner's phone and the console are apart, and so is each guest's link. */
const PREFIX = `typed ${location.pathname} `;
const storage = attempt(() => sessionStorage);

/** A browser may refuse storage, or have none left. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function kept<Value>(key: string): Value | undefined {
  return JSON.parse(storage?.getItem(PREFIX + key) ?? "null") ?? undefined;
}

/** With no value, it is forgotten. */
export function keep(key: string, value?: unknown): void {
  attempt(() => (value ? storage?.setItem(PREFIX + key, JSON.stringify(value)) : storage?.removeItem(PREFIX + key)));
}

export function useKeptText(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => kept<string>(key) ?? "");
  return [
    text,
    (next) => {
      keep(key, next);
      setText(next);
    },
  ];
}

addEventListener("beforeunload", (event) => {
  if (Object.keys(storage ?? {}).some((key) => key.startsWith(PREFIX))) event.preventDefault();
});
