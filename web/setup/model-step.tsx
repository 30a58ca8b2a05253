import { useState } from "preact/hooks";
import type { GuideView, ServersView } from "../../src/server/setup/views.js";
import { request, useLive } from "../console/api.js";
import { Action } from "../console/parts/action.js";
import { Field, Form, Tick } from "../console/parts/form.js";
import { Card, Loading } from "../console/parts/page.js";
import { ModelOffer } from "../scenes/model-offer.js";
import { changeSettings } from "./change.js";
import { Outside, SecretField, Select } from "./parts.js";

const WAYS = {
  download: ["Download one", "Private and free, with no key."],
  found: ["Ollama or LM Studio", "Private and free, if you run one already."],
  openai: ["OpenAI", "Paid. It also sees and makes photos, and hears voice notes."],
  server: ["Another server", "Any that is compatible with OpenAI."],
  file: ["A model file of my own", "A GGUF file, run on this machine."],
};

export function ModelStep({ model: { name, hosts, download, offers, painter, hasSpareKey } }: GuideView) {
  const [way, setWay] = useState("");
  const [said, setSaid] = useState("");
  const coming = offers.find(({ role }) => role === "persona");
  const shown = way || (coming ? "download" : "");
  async function choose(values: object) {
    setSaid("");
    setSaid((await changeSettings<{ words: string }>("setup/model", { way: shown, ...values })).words);
  }
  const ways = Object.entries(WAYS).filter(([key]) => key !== "download" || download);
  return (
    <>
      <Card title="Which model should write the replies?">
        <fieldset class="choices" aria-label="Where the model comes from">
          {ways.map(([key, [title, about]]) => (
            <Tick key={key} type="radio" name="way" checked={key === shown} onChange={() => setWay(key)}>
              <b>{title}</b> <span class="muted about">{about}</span>
            </Tick>
          ))}
        </fieldset>
        {shown === "download" && !coming && (
          <div class="row">
            <Action look="button primary" run={() => choose({})}>
              Use {download?.name} ({download?.size})
            </Action>
          </div>
        )}
        {shown === "found" && <Found choose={choose} />}
        {shown === "openai" && (
          <Form submit="Try it and use it" clears save={choose}>
            <p class="muted">
              Make a key at <Outside href="https://platform.openai.com/api-keys">platform.openai.com</Outside>. OpenAI
              is sent friends’ texts, and parts of your chats with them. Settings has a limit on each day’s spending.
            </p>
            <SecretField label="Your OpenAI key" name="key" />
          </Form>
        )}
        {shown === "server" && (
          <Form submit="Try it and use it" clears save={(values) => choose({ ...values, isFree: "isFree" in values })}>
            <Field label="Its address" name="url" hint="Usually ending in /v1" />
            <Field label="The model’s name" name="model" />
            <SecretField label="Its key, if it needs one" name="key" />
            <Tick name="isFree">It is free to use</Tick>
          </Form>
        )}
        {shown === "file" && (
          <Form submit="Try it and use it" save={choose}>
            <Field label="Its path, or its hf: address" name="path" hint="~/models/mine.gguf" />
          </Form>
        )}
        {coming && (shown === "download" || coming.fraction !== null) && <ModelOffer {...coming} />}
        {name && (
          <p class="note" role="status">
            {said} Replies are written by <b>{name}</b>. Friends’ words{" "}
            {hosts.length > 0 ? `go to ${hosts.join(" and ")}` : "go to no model server"}.
          </p>
        )}
        {hasSpareKey && (
          <div class="row">
            <p class="grow muted">Your OpenAI key is still set, so OpenAI checks every text, and is paid for photos.</p>
            <Action
              ask="Remove the OpenAI key? It cannot be shown again."
              run={() => changeSettings("settings", { values: { OPENAI_API_KEY: "" } })}
            >
              Remove the key
            </Action>
          </div>
        )}
      </Card>
      {offers.map((offer) => offer !== coming && <ModelOffer key={offer.role} {...offer} />)}
      <Photos painter={painter} />
    </>
  );
}

function Found({ choose }: { choose(values: object): Promise<void> }) {
  const { view, problem } = useLive<ServersView>("setup/servers");
  if (!view) return <Loading problem={problem} />;
  const named = (models: { name: string }[]) => models.map(({ name }): [string, string] => [name, name]);
  return (
    <>
      {view.chat.length === 0 && <p class="empty">Neither answers with a model. Start one, and it appears here.</p>}
      {view.chat.map(({ name, url, models }) => (
        <Form key={url} submit={`Try ${name} and use it`} save={(values) => choose({ ...values, url })}>
          <Select label={`Which of ${name}’s models?`} name="model" options={named(models)} />
          {models.some(({ sees }) => sees) && (
            <Select
              label="Which should look at friends’ photos?"
              name="visionModel"
              options={[...named(models.filter(({ sees }) => sees)), ["", "None"]]}
            />
          )}
        </Form>
      ))}
    </>
  );
}

/** It looks only when asked, since that knocks on other programs' ports. */
function Photos({ painter }: { painter: string | null }) {
  async function look() {
    const [server] = (await request<ServersView>("GET", "setup/servers")).images;
    if (!server) throw new Error("None answers. Start one with its API server on, and look again.");
    await changeSettings("setup/images", { url: server.url });
  }
  if (painter)
    return (
      <p class="card" role="status">
        Its photos are made by <b>{painter}</b>.
      </p>
    );
  return (
    <div class="card">
      <p>
        <b>Let it take photos.</b> Draw Things, A1111 or sd-server makes them on this machine, at no price. OpenAI does
        too, for a few cents each.
      </p>
      <div class="row">
        <Action run={look}>Find one and use it</Action>
      </div>
    </div>
  );
}
