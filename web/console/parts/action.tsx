import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** After a press, the page may change under the finger. For this long, no other such button takes one. */
const SETTLE_MS = 500;
const settling = { isOn: false, watchers: new Set<(isSettling: boolean) => void>() };

function useSettling() {
  const [isSettling, setSettling] = useState(settling.isOn);
  useLayoutEffect(() => {
    settling.watchers.add(setSettling);
    return () => settling.watchers.delete(setSettling);
  }, []);
  function begin() {
    const tell = (value: boolean) => {
      settling.isOn = value;
      for (const watcher of settling.watchers) watcher(value);
    };
    tell(true);
    setTimeout(tell, SETTLE_MS, false);
  }
  return { isSettling, begin };
}

/** Runs one piece of work at a time, and keeps what went wrong with the last. */
export function useWork() {
  const [state, setState] = useState({ busy: false, done: false, problem: "" });
  const running = useRef(false);
  async function attempt(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, done: false, problem: "" });
    const problem = await work().then(
      () => "",
      (error: Error) => error.message,
    );
    running.current = false;
    setState({ busy: false, done: !problem, problem });
  }
  return { ...state, attempt, reset: () => setState({ busy: running.current, done: false, problem: "" }) };
}

export function Problem({ text }: { text: string }) {
  return text ? (
    <span class="note" data-tone="bad" role="alert">
      {text}
    </span>
  ) : null;
}

interface Props {
  run(): Promise<unknown>;
  /** Asked first, for what cannot be taken back. */
  ask?: string;
  look?: string;
  children: ComponentChildren;
}

/** A button that changes something, and says so beside itself if it could not. */
export function Action({ run, ask, look = "button", children }: Props) {
  const { busy, problem, attempt } = useWork();
  const [asking, setAsking] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [asking]);

  const { isSettling, begin } = useSettling();

  function act() {
    dialog.current?.close();
    begin();
    void attempt(run);
  }

  function press() {
    if (settling.isOn) return;
    if (ask) setAsking(true);
    else act();
  }

  return (
    <>
      <button type="button" class={look} aria-disabled={busy || isSettling} onClick={press}>
        {children}
      </button>
      <Problem text={problem} />
      {asking && (
        <dialog ref={dialog} class="card question" aria-label="Are you sure?" onClose={() => setAsking(false)}>
          <p>{ask}</p>
          <div class="row">
            <button type="button" class="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button type="button" class="button primary" onClick={act}>
              {children}
            </button>
          </div>
        </dialog>
      )}
    </>
  );
}
