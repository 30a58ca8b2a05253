/** The second click of a double click would land on whatever has taken the first one's place. */
export function ignoreDoubleClicks(): void {
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !(event.target as Element).closest?.("button, a")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
}
