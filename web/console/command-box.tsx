import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Order, Outcome } from "../../src/skills/owner/outcome.js";
import { useKeptText } from "../chat/kept.js";
import { Icon } from "../look/icon.js";
import { inPlainWords } from "../look/plain-words.js";
import { applyTheme } from "../look/start.js";
import { request } from "./api.js";
import { Button, Problem, useWork } from "./parts/action.js";
import { go } from "./route.js";
import "./command-box.css";

/** How long a confirmation stays up. A question stays until it is answered. */
const CONFIRMATION_MS = 4000;

export function CommandBox() {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useKeptText("command");
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const { busy, problem, attempt, reset } = useWork();

  function close() {
    setOutcome(null);
    reset();
  }

  // Before the box is painted, so that the shortcut works as soon as it can be seen.
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key === "Escape") close();
      if (event.key.toLowerCase() !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      field.current?.focus();
      field.current?.select();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  useEffect(() => {
    if (!outcome || outcome.choices || outcome.examples) return;
    const timer = setTimeout(setOutcome, CONFIRMATION_MS, null);
    return () => clearTimeout(timer);
  }, [outcome]);

  const send = (command: { text: string } | { order: Order }) =>
    attempt(async () => {
      setOutcome(null);
      field.current?.focus();
      const next = await request<Outcome>("POST", "commands", command).catch((error) => {
        // Pressed again, it is the same order, which is idempotent.
        if ("order" in command) setOutcome(outcome);
        throw error;
      });
      if (next.theme) applyTheme(next.theme);
      if (next.page) go(next.page);
      // The words stay until they have been acted on.
      if (!next.examples && !next.choices) setText("");
      setOutcome(next);
    });

  function submit(event: Event) {
    event.preventDefault();
    // Enter at a question goes to its first answer, which takes a second press.
    if (outcome?.choices) field.current?.form?.querySelector("button")?.focus();
    else void send({ text: text.trim() || "help" });
  }

  function onInput(typed: string) {
    setText(typed);
    // It asked about other words.
    if (outcome?.choices) close();
  }

  return (
    <form class="command-box" onSubmit={submit}>
      <Icon name="prompt" />
      <input
        ref={field}
        aria-label="Command"
        aria-keyshortcuts="Control+K Meta+K"
        placeholder="Try “pause Sam” or “dark mode”"
        autocomplete="off"
        enterkeyhint="go"
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <div class="outcome card row" data-shown={Boolean(outcome || problem || busy)}>
        <p class="grow" role="status">
          {busy ? "Working…" : inPlainWords(outcome?.say ?? "")}
        </p>
        <Problem text={problem} />
        {outcome?.choices?.map(({ label, order, grave }) => (
          <button key={order} type="button" class={grave ? "button grave" : "button"} onClick={() => send({ order })}>
            {label}
          </button>
        ))}
        {(outcome?.choices || outcome?.examples || problem) && (
          <Button onClick={close}>{outcome?.choices ? "Cancel" : "Close"}</Button>
        )}
        {outcome?.examples && (
          <ul class="row">
            {outcome.examples.map((example) => (
              <li key={example}>
                <code>{example}</code>
              </li>
            ))}
          </ul>
        )}
      </div>
    </form>
  );
}
