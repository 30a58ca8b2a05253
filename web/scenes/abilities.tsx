import type { Ability } from "../../src/server/phone-view.js";

export function Abilities({ abilities }: { abilities: Ability[] }) {
  return (
    <div class="card">
      <ul class="abilities">
        {abilities.map(({ label, model, fallback, free }) => (
          <li key={label}>
            <span class="tag" data-tone={model === null ? "off" : "on"}>
              {model === null ? "Off" : "On"}
            </span>
            <p>
              <b>{label}</b> <span>{model ?? `${fallback} Free with ${free}.`}</span>
            </p>
          </li>
        ))}
      </ul>
      {abilities.some(({ model }) => model === null) && (
        <p class="turn-on">
          <a class="text-button" href="console#/setup/model">
            Turn these on, on this machine or with OpenAI
          </a>
        </p>
      )}
    </div>
  );
}
