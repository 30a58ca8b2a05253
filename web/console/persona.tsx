import { useEffect, useState } from "preact/hooks";
import type { PersonaField, PersonaFile } from "../../src/server/console/views.js";
import type { PhoneView } from "../../src/server/phone-view.js";
import { fetchView } from "../chat/api.js";
import { Chat } from "../chat/chat.js";
import { keep, kept } from "../chat/kept.js";
import { usePolledView } from "../chat/use-polled-view.js";
import { request, useLive } from "./api.js";
import { Button, Problem } from "./parts/action.js";
import { Field, Form, ZoneField } from "./parts/form.js";
import { Loading, Page } from "./parts/page.js";
import { announce } from "./parts/toast.js";
import { Proposals } from "./proposals.js";
import "./persona.css";

const [DRAFT, BEGAN] = ["persona", "persona began"];

export function PersonaPage() {
  const { view, problem } = useLive<PersonaFile>("persona");
  return (
    <Page title="Persona" about="Who the stand-in is. A save takes effect with the next text, so try it here.">
      <div class="persona">
        <div class="stack">
          {view ? <Editor onDisk={view} /> : <Loading problem={problem} />}
          <Proposals />
        </div>
        <TryIt />
      </div>
    </Page>
  );
}

function Editor({ onDisk }: { onDisk: PersonaFile }) {
  // The file that the edit began from. A save sends it along, so that a change made meanwhile is kept.
  const began = kept<{ base: PersonaFile; asFile: boolean }>(BEGAN);
  const [base, setBase] = useState(began?.base ?? onDisk);
  const [asFile, setAsFile] = useState(began?.asFile ?? false);
  const [touched, setTouched] = useState(Boolean(began));
  const [starts, setStarts] = useState(0);
  const { fields } = base;

  useEffect(() => {
    if (!touched && onDisk.version !== base.version) startOver(asFile);
  }, [onDisk.version]);

  function touch(isTouched: boolean) {
    keep(BEGAN, isTouched && { base, asFile });
    if (!isTouched) keep(DRAFT);
    setTouched(isTouched);
  }

  async function save(values: Record<string, string>) {
    const changed = Object.entries(values).filter(([key, value]) => value !== fields?.[key as PersonaField]);
    const edit = "text" in values ? values : { fields: Object.fromEntries(changed) };
    const { replaced, ...saved } = await request<PersonaFile & { replaced: string | null }>("PUT", "persona", {
      version: base.version,
      base: base.text,
      ...edit,
    });
    setBase(saved);
    touch(false);
    if (replaced !== null && replaced !== base.text) setStarts(starts + 1);
    if (replaced !== null)
      announce("The persona is saved.", () => request("PUT", "persona", { version: saved.version, text: replaced }));
  }

  function startOver(showFile: boolean) {
    if (touched && !confirm("Discard what you have typed?")) return;
    setAsFile(showFile);
    touch(false);
    setBase(onDisk);
    setStarts(starts + 1);
  }

  return (
    <section class="card stack" aria-label="Edit the persona" onInput={() => touch(true)}>
      <div class="row">
        <Button aria-pressed={!asFile && fields !== null} onClick={() => startOver(false)}>
          Basics
        </Button>
        <Button aria-pressed={asFile || fields === null} onClick={() => startOver(true)}>
          Whole file
        </Button>
      </div>
      {base.isSample && (
        <p class="note">
          The sample persona is answering. Saving makes your own in {base.folder}, with nothing of the sample’s life.
        </p>
      )}
      <Problem text={base.problem ?? ""} />
      {base.unknownKeys.length > 0 && (
        <p class="note" data-tone="warn">
          These keys mean nothing to Understudy, and are ignored: {base.unknownKeys.join(", ")}
        </p>
      )}
      {touched && onDisk.version !== base.version && (
        <p class="note" data-tone="warn">
          The file has changed on disk. Saving keeps that and what you have typed.{" "}
          <button type="button" class="text-button" onClick={() => startOver(asFile)}>
            Load that version instead
          </button>
        </p>
      )}
      <Form key={starts} submit="Save persona" draft={DRAFT} saved="Saved. Try it now." save={save}>
        {fields && !asFile ? (
          <>
            <div class="columns">
              <Field label="Name" name="name" value={fields.name} />
              <Field label="City" name="city" value={fields.city} />
              <ZoneField value={fields.timezone} hint="This machine’s" />
            </div>
            <Field
              label="Look of its photos"
              name="photo_look"
              value={fields.photo_look}
              hint="warm, a little grainy"
            />
            <Field label="Bio" name="bio" rows={6} value={fields.bio} hint="Who you are, and how you text." />
            <Field
              label="Routine"
              name="routine"
              rows={5}
              value={fields.routine}
              hint="What your weeks are like. The journal is written from this."
            />
            <Field
              label="Facts, one a line"
              name="facts"
              rows={5}
              value={fields.facts}
              hint="Any friend may hear these."
            />
          </>
        ) : (
          <Field label="persona.yaml" name="text" rows={22} value={base.text} />
        )}
      </Form>
    </section>
  );
}

export function TryIt() {
  const { view, reachable, hurry } = usePolledView(fetchView<PhoneView>);
  return (
    <div class="try-it">{view && <Chat view={view} reachable={reachable} takesFocus={false} onSent={hurry} />}</div>
  );
}
