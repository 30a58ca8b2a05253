import type { ComponentChildren } from "preact";
import { describeTime } from "../../chat/rows.js";

export function Page({ title, about, children }: { title: string; about?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
    <div class="page" tabIndex={0}>
      <header>
        <h1 dir="auto">{title}</h1>
        {about && <p class="muted">{about}</p>}
      </header>
      {children}
    </div>
  );
}

export function Loading({ problem }: { problem: string }) {
  return (
    <p class="muted loading" role="status">
      {problem || "Loading…"}
    </p>
  );
}

/** The time if it was today, or else the day. */
export function When({ at }: { at: number }) {
  const { day, time, isToday } = describeTime(at);
  return (
    <span class="fine-print one-line" title={`${day} ${time}`}>
      {isToday ? time : day}
    </span>
  );
}

/** A calendar day such as `2026-12-25`, the same in every zone. */
export function formatDay(day: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString([], { ...options, timeZone: "UTC" });
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
