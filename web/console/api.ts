import { useCallback, useEffect, useState } from "preact/hooks";
import { fetchJson } from "../chat/api.js";
import { usePolledView } from "../chat/use-polled-view.js";

/** Fired after each change, so that every view on the page is fetched again at once. Its detail is where it was asked for. */
export const CHANGED = "understudy-changed";
const DEADLINE_MS = { read: 10_000, change: 90_000 };

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const url = `api/console/${path}`;
  if (method === "GET") return fetchJson(method, url, DEADLINE_MS.read);
  const changed = new CustomEvent(CHANGED, { detail: location.hash });
  return fetchJson<Answer>(method, url, DEADLINE_MS.change, body).finally(() => dispatchEvent(changed));
}

/** A view that is polled, and fetched again after each change. `problem` says why there is none. */
export function useLive<View extends object>(path: string, idleMs?: number) {
  const [problem, setProblem] = useState("");
  const load = useCallback(
    () =>
      request<View>("GET", path).catch((error: Error) => {
        setProblem(error.message);
        throw error;
      }),
    [path],
  );
  const { view, reachable, hurry } = usePolledView(load, idleMs);
  useEffect(() => {
    addEventListener(CHANGED, hurry);
    return () => removeEventListener(CHANGED, hurry);
  }, []);
  return { view, problem: reachable ? "" : problem };
}
