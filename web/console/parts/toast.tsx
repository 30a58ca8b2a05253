// What has just been done, with an Undo. It stays from page to page until it is closed.
import { useLayoutEffect, useState } from "preact/hooks";
import { Action, Button } from "./action.js";

interface Toast {
  words: string;
  undo?(): Promise<unknown>;
}

let show: (toast: Toast) => void = () => {};

export function announce(words: string, undo?: Toast["undo"]): void {
  show({ words, undo });
}

export function Toasts() {
  const [all, setAll] = useState<Toast[]>([]);
  useLayoutEffect(() => {
    show = (toast) => setAll((earlier) => [...earlier.filter(({ undo }) => undo), toast]);
  }, []);
  const latest = all.at(-1);
  const undo = latest?.undo;
  return (
    <div role="status" class="toasts">
      {latest && (
        <div class="card row" key={latest}>
          <p class="grow">{latest.words}</p>
          {undo && <Action run={() => undo().then(() => setAll(all.slice(0, -1)))}>Undo</Action>}
          <Button onClick={() => setAll([])}>Close</Button>
        </div>
      )}
    </div>
  );
}
