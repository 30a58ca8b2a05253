import type { Ability } from "../../src/server/phone-view.js";

export function Abilities({ abilities }: { abilities: Ability[] }) {
  const off = abilities.filter(({ model }) => model === null);
  const settings = [...new Set(off.map(({ setting }) => setting))];

  function turnedOnBy(setting: string): string {
    if (settings.length === 1 && off.length === abilities.length && off.length > 1) return "all of these";
    const labels = off.filter((ability) => ability.setting === setting).map(({ label }) => label.toLowerCase());
    return new Intl.ListFormat("en").format(labels);
  }

  return (
    <div class="card">
      <ul class="abilities">
        {abilities.map(({ label, model, fallback }) => (
          <li key={label}>
            <span class="tag" data-tone={model === null ? "off" : "on"}>
              {model === null ? "Off" : "On"}
            </span>
            <p>
              <b>{label}</b> <span>{model ?? fallback}</span>
            </p>
          </li>
        ))}
      </ul>
      {settings.map((setting) => (
        <p key={setting} class="turn-on">
          Set <code>{setting}</code> in <code>.env</code> and restart to turn on {turnedOnBy(setting)}.
        </p>
      ))}
    </div>
  );
}
