import { useEffect, useState } from "preact/hooks";
import type { Overview } from "../../src/server/console/views.js";
import { Icon, type IconName } from "../look/icon.js";
import logo from "../look/logo.svg";
import { Budget } from "../scenes/budget.js";

export interface Tab {
  key: string;
  title: string;
  icon: IconName;
  href?: string;
}

/** So many fit across a phone with their labels, beside "More". */
const IN_BAR = 4;
const PHONE: Tab = { key: "phone", title: "Phone", icon: "phone", href: "./" };

/** A column on a wide screen. On a narrow one it is a bar, and the later tabs open above it. */
export function Tabs({ tabs, current, view }: { tabs: readonly Tab[]; current: string; view: Overview | null }) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("click", ({ target }) => (target as Element).closest(".more") ?? setOpen(false), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false), { signal });
    return () => listening.abort();
  }, [isOpen]);

  const waiting = view?.waiting ?? 0;
  const later = [...tabs.slice(IN_BAR), PHONE];
  const link = ({ key, title, icon, href = `#/${key}` }: Tab) => (
    <a key={key} class="tab" href={href} title={title} aria-current={key === current ? "page" : undefined}>
      <Icon name={icon} />
      {title}
      {key === "attention" && waiting > 0 && <span class="count">{waiting > 99 ? "99+" : waiting}</span>}
    </a>
  );
  return (
    <nav class="rail" aria-label="Console">
      <p class="brand">
        <img src={logo} alt="" /> Understudy
      </p>
      {tabs.slice(0, IN_BAR).map(link)}
      <button
        type="button"
        class="tab more"
        aria-expanded={isOpen}
        data-current={later.some(({ key }) => key === current)}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name="more" />
        More
      </button>
      <div class="later-tabs" data-open={isOpen}>
        {later.map(link)}
        {view && <Budget {...view.budget} />}
      </div>
    </nav>
  );
}
