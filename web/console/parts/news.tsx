// What has just been done, with a way back. It stays from page to page until it is closed.
import { useLayoutEffect, useState } from "preact/hooks";
import { Action } from "./action.js";

interface News {
  words: string;
  undo?(): Promise<unknown>;
}

let show: (news: News) => void = () => {};

export function announce(words: string, undo?: News["undo"]): void {
  show({ words, undo });
}

export function LatestNews() {
  const [all, setAll] = useState<News[]>([]);
  useLayoutEffect(() => {
    show = (news) => setAll((earlier) => [...earlier.filter(({ undo }) => undo), news]);
  }, []);
  const latest = all.at(-1);
  const undo = latest?.undo;
  return (
    <div role="status" class="news">
      {latest && (
        <div class="card row" key={latest}>
          <p class="grow">{latest.words}</p>
          {undo && <Action run={() => undo().then(() => setAll(all.slice(0, -1)))}>Undo</Action>}
          <button type="button" class="button" onClick={() => setAll([])}>
            Close
          </button>
        </div>
      )}
    </div>
  );
}
