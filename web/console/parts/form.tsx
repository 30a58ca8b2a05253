import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keep, kept } from "../../chat/kept.js";
import { Button, Problem, useWork } from "./action.js";

interface FormProps {
  /** The words on its button. */
  submit: string;
  /** Gets what the fields hold, by name. */
  save(values: Record<string, string>): Promise<unknown>;
  /** What is typed is kept under this name until it is saved or cancelled. */
  draft?: string;
  /** Said once it has worked. */
  saved?: string;
  /** Empties the fields once it has worked. */
  clears?: boolean;
  /** Makes it a form that was opened in place, which takes the keyboard and can be closed. */
  onClose?(): void;
  /** Another button, after its own. */
  beside?: ComponentChildren;
  children: ComponentChildren;
}

/** The browser holds what is typed, so neither a refusal nor a fresh view can lose it. */
export function Form({ submit, save, draft, saved, clears, onClose, beside, children }: FormProps) {
  const { busy, done, problem, attempt, reset } = useWork();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    if (onClose) form.current?.querySelector<HTMLElement>(".input")?.focus();
    const typed = draft ? kept<Record<string, string>>(draft) : undefined;
    if (!typed) return;
    for (const field of fields())
      if (field.type === "checkbox") field.checked = field.name in typed;
      else field.value = typed[field.name] ?? field.value;
  }, []);

  const fields = () => [...(form.current?.querySelectorAll<HTMLInputElement>(".input, [type=checkbox]") ?? [])];
  const values = () => Object.fromEntries(new FormData(form.current ?? undefined)) as Record<string, string>;

  function onInput() {
    if (draft) keep(draft, values());
    if (done) reset();
  }

  function close() {
    if (draft) keep(draft);
    onClose?.();
  }

  function cancel() {
    if (!(draft && kept(draft)) || confirm("Discard what you have typed?")) close();
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    void attempt(async () => {
      await save(values());
      if (clears) form.current?.reset();
      close();
    });
  }

  return (
    <form ref={form} class="stack" onSubmit={onSubmit} onInput={onInput}>
      {children}
      <div class="row">
        <button type="submit" class="button primary" aria-disabled={busy}>
          {submit}
        </button>
        {beside}
        {onClose && <Button onClick={cancel}>Cancel</Button>}
        <span class="muted" role="status">
          {done && saved}
        </span>
        <Problem text={problem} />
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  value?: string;
  hint?: string;
  /** Makes it a box of this many lines. */
  rows?: number;
  /** The id of a list of suggestions. */
  list?: string;
}

export function Field({ label, name, value, hint, rows, list }: FieldProps) {
  const shared = { class: "input", name, defaultValue: value, placeholder: hint, dir: "auto" as const };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class="labelled">
      {label}
      {rows ? <textarea {...shared} rows={rows} /> : <input {...shared} type="text" autocomplete="off" list={list} />}
    </label>
  );
}

export function ZoneField({ value, hint }: { value: string; hint: string }) {
  return (
    <>
      <Field label="Time zone" name="timezone" value={value} hint={hint} list="zones" />
      <datalist id="zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}

export function Tick({ children, ...input }: TickProps) {
  return (
    <label class="tick">
      <input type="checkbox" {...input} />
      <span>{children}</span>
    </label>
  );
}

interface TickProps {
  name: string;
  type?: "radio";
  value?: string;
  checked?: boolean;
  defaultChecked?: boolean;
  disabled?: boolean;
  onChange?(): void;
  children: ComponentChildren;
}

export function SearchBox({ label, maxLength, onSearch }: SearchProps) {
  return (
    <input
      class="input"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={maxLength}
      onInput={({ currentTarget }) => onSearch(currentTarget.value.trim())}
      // Enter must not send a form that it is in.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}

type SearchProps = { label: string; maxLength?: number; onSearch(words: string): void };
