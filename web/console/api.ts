import { useCallback, useEffect, useState } from "preact/hooks";
import { usePolledView } from "../chat/use-polled-view.js";

/** Fired after each change, so that every view on the page is fetched again at once. */
const CHANGED = "understudy-changed";
const DEADLINE_MS = { read: 10_000, change: 90_000 };

/** Throws an error whose message is fit to show, and whose cause is the status. */
export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(`api/console/${path}`, {
    method,
    signal: AbortSignal.timeout(method === "GET" ? DEADLINE_MS.read : DEADLINE_MS.change),
    ...(body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) }),
  }).catch(() => null);
  if (!response) throw new Error("Understudy could not be reached.");
  const answer = await response.json().catch(() => null);
  if (method !== "GET") dispatchEvent(new Event(CHANGED));
  if (response.ok && answer) return answer;
  throw new Error(answer?.error ?? `Understudy answered with status ${response.status}.`, { cause: response.status });
}

/** A view that keeps itself fresh. `problem` says why there is none. */
export function useLive<View extends object>(path: string) {
  const [problem, setProblem] = useState("");
  const load = useCallback(
    () =>
      request<View>("GET", path).catch((error: Error) => {
        setProblem(error.message);
        throw error;
      }),
    [path],
  );
  const { view, reachable, hurry } = usePolledView(load);
  useEffect(() => {
    addEventListener(CHANGED, hurry);
    return () => removeEventListener(CHANGED, hurry);
  }, []);
  return { view, problem: reachable ? "" : problem };
}
