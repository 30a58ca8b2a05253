import type { ComponentChildren } from "preact";

/** Never in a form that keeps a draft, which would store it in the browser. */
export function SecretField({ label, name }: { label: string; name: string }) {
  return (
    <label class="labelled">
      {label}
      <input class="input" type="password" name={name} autocomplete="new-password" />
    </label>
  );
}

export function Select({ label, name, options }: { label: string; name: string; options: [string, string][] }) {
  return (
    <label class="labelled">
      {label}
      <select class="input" name={name}>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Outside({ href, children }: { href: string; children: ComponentChildren }) {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** With no `fraction`, it shows only that something is going on. */
export function Progress({ label, fraction }: { label: string; fraction?: number }) {
  return (
    <label class="progress grow">
      {label}
      {fraction === undefined ? "…" : `: ${Math.floor(fraction * 100)}%`}
      <progress key={fraction === undefined} {...(fraction !== undefined && { value: fraction })} />
    </label>
  );
}
