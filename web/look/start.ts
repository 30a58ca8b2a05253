// What pages do as they start.

import { fetchJson } from "../chat/api.js";
import { learnLabels } from "./plain-words.js";

const THEME_KEY = "understudy-theme";

export function startOwnersPage(): void {
  // The printed link has signed this browser in, so its token need not stay on show, or in a bookmark.
  if (new URLSearchParams(location.search).has("token"))
    history.replaceState(null, "", location.pathname + location.hash);
  applyTheme();
  ignoreDoubleClicks();
  // Without them, a setting goes by its name.
  fetchJson<Record<string, string>>("GET", "api/console/setting-labels", 30_000).then(learnLabels, () => {});
}

/** Remembers the owner's choice, if one is given, and shows it. Anything but light or dark follows the system. */
export function applyTheme(chosen?: string): void {
  let theme = chosen;
  try {
    if (chosen) localStorage.setItem(THEME_KEY, chosen);
    else theme = localStorage.getItem(THEME_KEY) ?? undefined;
  } catch {
    // With storage switched off, the choice lasts as long as the page.
  }
  document.documentElement.dataset.theme = theme ?? "system";
}

/** The second click of a double click would land on whatever has taken the first one's place. */
export function ignoreDoubleClicks(): void {
  function onClick(event: MouseEvent) {
    if (event.detail < 2 || !(event.target as Element).closest?.("button, a")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("click", onClick, { capture: true });
}
