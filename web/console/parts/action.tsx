import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inPlainWords } from "../../look/plain-words.js";

/** A debounce shared by all action buttons: after a press, the page may shift under the finger. */
const DEBOUNCE_MS = 500;
const debounce = { isOn: false, listeners: new Set<(isDebouncing: boolean) => void>() };

function useDebounce() {
  const [isDebouncing, setDebouncing] = useState(debounce.isOn);
  useLayoutEffect(() => {
    debounce.listeners.add(setDebouncing);
    return () => debounce.listeners.delete(setDebouncing);
  }, []);
  function begin() {
    const tell = (value: boolean) => {
      debounce.isOn = value;
      for (const listener of debounce.listeners) listener(value);
    };
    tell(true);
    setTimeout(tell, DEBOUNCE_MS, false);
  }
  return { isDebouncing, begin };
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

/** A button that only changes the page. One that calls the server is an `Action`. */
export function Button(props: { onClick(): void; "aria-pressed"?: boolean; children: ComponentChildren }) {
  return <button type="button" class="button" {...props} />;
}

export function Problem({ text }: { text: string }) {
  return text ? (
    <span class="note" data-tone="bad" role="alert">
      {inPlainWords(text)}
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

  const { isDebouncing, begin } = useDebounce();

  function act() {
    dialog.current?.close();
    begin();
    void attempt(run);
  }

  function press() {
    if (debounce.isOn) return;
    if (ask) setAsking(true);
    else act();
  }

  return (
    <>
      <button type="button" class={look} aria-disabled={busy || isDebouncing} onClick={press}>
        {children}
      </button>
      <Problem text={problem} />
      {asking && (
        <dialog ref={dialog} class="card question" aria-label="Are you sure?" onClose={() => setAsking(false)}>
          <p>{ask}</p>
          <div class="row">
            <Button onClick={() => dialog.current?.close()}>Cancel</Button>
            <button type="button" class="button primary" onClick={act}>
              {children}
            </button>
          </div>
        </dialog>
      )}
    </>
  );
}
