import { useState } from "preact/hooks";
import type { SettingsView, SettingView } from "../../src/server/setup/views.js";
import { useKeptText } from "../chat/kept.js";
import { useLive } from "../console/api.js";
import { Button, Problem, useWork } from "../console/parts/action.js";
import { SearchBox, Tick } from "../console/parts/form.js";
import { Loading, Page } from "../console/parts/page.js";
import { changeSettings } from "./change.js";
import "./setup.css";

const LOCKED = { file: "Only the file .env can change this.", environment: "Set where Understudy was started." };

export function SettingsPage() {
  const { view, problem } = useLive<SettingsView>("settings");
  return (
    <Page title="Settings" about="A change takes effect within seconds. Keys and passwords are never shown.">
      {view ? <Settings view={view} /> : <Loading problem={problem} />}
    </Page>
  );
}

function Settings({ view }: { view: SettingsView }) {
  const [search, setSearch] = useState("");
  // What is typed outlives the page, but for secrets, which the browser must not store.
  const [typed, setTyped] = useKeptText("settings");
  const [secrets, setSecrets] = useState<Record<string, string>>({});
  const { busy, done, problem, attempt, reset } = useWork();
  const plain: Record<string, string> = JSON.parse(typed || "{}");
  const changes = { ...plain, ...secrets };
  const count = Object.keys(changes).length;

  function change({ name, isSecret }: SettingView, value: string | undefined) {
    const next = JSON.stringify({ ...(isSecret ? secrets : plain), [name]: value });
    if (isSecret) setSecrets(JSON.parse(next));
    else setTyped(next === "{}" ? "" : next);
    reset();
  }

  function discard() {
    setTyped("");
    setSecrets({});
  }

  function save(event: Event) {
    event.preventDefault();
    if (count > 0) void attempt(() => changeSettings("settings", { values: changes }).then(discard));
  }

  const isFound = ({ name, label, about }: SettingView) => `${name} ${label} ${about}`.toLowerCase().includes(search);
  const groups = view.groups
    .map(({ title, settings }) => ({ title, settings: settings.filter(isFound) }))
    .filter(({ settings }) => settings.length > 0);
  return (
    <form class="setup stack" onSubmit={save}>
      {view.unavailable && <p class="note">{view.unavailable}</p>}
      {view.problem && !problem && !busy && <Problem text={`The latest change is not in use. ${view.problem}`} />}
      <SearchBox label="Find a setting" onSearch={(words) => setSearch(words.toLowerCase())} />
      {search && groups.length === 0 && <p class="empty">No setting matches that.</p>}
      {groups.map(({ title, settings }, place) => (
        <details key={title} class="card" open={search !== "" || place === 0}>
          <summary>
            <h2>{title}</h2>
          </summary>
          <fieldset class="choices" disabled={Boolean(view.unavailable) || busy} aria-label={title}>
            <ul class="rows">
              {settings.map((one) => (
                <Row key={one.name} setting={one} typed={changes[one.name]} onChange={(value) => change(one, value)} />
              ))}
            </ul>
          </fieldset>
        </details>
      ))}
      {(count > 0 || done) && (
        <div class="card row save-bar">
          <p class="grow" role="status">
            {busy
              ? "Putting it to use…"
              : done
                ? "Saved, and in use."
                : `${count} unsaved ${count === 1 ? "change" : "changes"}`}
          </p>
          {count > 0 && !busy && (
            <>
              <Button onClick={() => confirm("Discard what you have typed?") && discard()}>Discard</Button>
              <button type="submit" class="button primary">
                Save
              </button>
            </>
          )}
          <Problem text={problem} />
        </div>
      )}
    </form>
  );
}

/** `typed` is absent while it is unchanged, and empty once it is cleared. */
function Row({ setting, typed, onChange }: { setting: SettingView; typed?: string; onChange(value?: string): void }) {
  const { name, label, about, value, isSet, isSecret, usually, choices, locked } = setting;
  const control = {
    ...{ id: name, class: "input", value: typed ?? value, disabled: locked !== null },
    onInput: ({ currentTarget: { value: now } }: { currentTarget: { value: string } }) =>
      onChange(now === value ? undefined : now),
  };
  const isLong = usually.length > 28;
  const empty = isSecret ? (isSet ? "Set. Type to replace it" : "Not set") : isLong ? "" : usually;
  return (
    <li class="setting">
      <div>
        <label for={name}>{label}</label>
        <p class="muted">
          {[about, isLong && `If empty: ${usually}.`, locked && LOCKED[locked]].filter(Boolean).join(" ")}
        </p>
      </div>
      <div>
        {choices ? (
          <select {...control}>
            <option value="">{usually && !isLong ? `As usual (${usually})` : "As usual"}</option>
            {[...new Set([...choices, ...(value ? [value] : [])])].map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : isSecret ? (
          <input {...control} type="password" placeholder={empty} autocomplete="new-password" />
        ) : (
          <input {...control} type="text" placeholder={empty} autocomplete="off" autocapitalize="off" />
        )}
        {isSecret && isSet && !locked && (
          <Tick name={`remove ${name}`} checked={typed === ""} onChange={() => onChange(typed === "" ? undefined : "")}>
            Remove it
          </Tick>
        )}
      </div>
    </li>
  );
}
