import { useEffect, useState } from "preact/hooks";

const BUSY_MS = 400;
const IDLE_MS = 2000;
const HIDDEN_MS = 15_000;
/** How long after `hurry` polling stays quick, whether or not anyone is typing. */
const HURRY_MS = 4000;

/** Polls a view, one request at a time. The last good view stays while the server is down. */
export function usePolledView<View extends object>(load: () => Promise<View>, idleMs = IDLE_MS) {
  const [view, setView] = useState<View | null>(null);
  const [reachable, setReachable] = useState(true);
  const [hurryUntil, setHurryUntil] = useState(0);
  const hurry = () => setHurryUntil(Date.now() + HURRY_MS);

  useEffect(() => {
    let timer: number | undefined;
    let stopped = false;
    async function poll() {
      // Retry once: a page that was frozen or asleep times out even though the server is up.
      const fresh = await load()
        .catch(() => load())
        .catch(() => null);
      if (stopped) return;
      if (fresh) setView(fresh);
      setReachable(fresh !== null);
      const busy = (fresh && "typing" in fresh && fresh.typing) || Date.now() < hurryUntil;
      timer = window.setTimeout(poll, document.hidden ? HIDDEN_MS : busy ? BUSY_MS : idleMs);
    }
    void poll();
    document.addEventListener("visibilitychange", hurry);
    return () => {
      stopped = true;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", hurry);
    };
  }, [load, hurryUntil]);

  return { view, reachable, hurry };
}
