const KEY = "understudy-theme";

/** Remembers the owner's choice, if one is given, and shows it. Anything but light or dark follows the system. */
export function applyTheme(chosen?: string): void {
  let theme = chosen;
  try {
    if (chosen) localStorage.setItem(KEY, chosen);
    else theme = localStorage.getItem(KEY) ?? undefined;
  } catch {
    // With storage switched off, the choice lasts as long as the page.
  }
  document.documentElement.dataset.theme = theme ?? "system";
}
