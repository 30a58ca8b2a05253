import { useState } from "preact/hooks";
import type { PhotosView } from "../../src/server/console/views.js";
import { Attachment } from "../chat/attachment.js";
import { kept } from "../chat/kept.js";
import { useIncomingFiles } from "../chat/use-incoming-files.js";
import { request, useLive } from "./api.js";
import { Action, Button, Problem } from "./parts/action.js";
import { Field, Form } from "./parts/form.js";
import { formatDay, Loading, Page } from "./parts/page.js";
import { announce } from "./parts/toast.js";
import "./photos.css";

const PAGE_SIZE = 24;
const AUDIENCES = { nobody: "Not allowed", friends: "Allowed for friends", everyone: "Allowed for everyone" };

export function PhotosPage() {
  const { view, problem } = useLive<PhotosView>("photos");
  const [shown, setShown] = useState(PAGE_SIZE);
  const [waiting, setWaiting] = useState(0);
  const [problems, setProblems] = useState<string[]>([]);
  async function add(files: File[]) {
    setProblems([]);
    setWaiting((count) => count + files.length);
    for (const file of files) {
      const form = new FormData();
      form.append("photo", file);
      await request("POST", "photos", form).catch(({ message }: Error) => setProblems((all) => [...all, message]));
      setWaiting((count) => count - 1);
    }
  }
  function onChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    void add([...(input.files ?? [])]);
    input.value = "";
  }
  const isDragging = useIncomingFiles(add);
  return (
    <Page title="Photos" about="Your own photos, to go with your day. None is sent or spoken of until you allow it.">
      <section class="card stack drop" data-dragging={isDragging} aria-label="Add photos">
        <label class="labelled">
          Drop JPEG, PNG or HEIC photos here, or choose them
          <input type="file" multiple accept="image/*,.heic,.heif" onChange={onChosen} />
        </label>
        <p class="fine-print" role="status">
          {waiting > 0 ? `Adding ${waiting}…` : "Each loses its location and other metadata. Only the time is noted."}
        </p>
        {problems.map((text) => (
          <Problem key={text} text={text} />
        ))}
      </section>
      {!view && <Loading problem={problem} />}
      <ul class="roll">
        {view?.photos.slice(0, shown).map((photo) => (
          <Photo key={photo.id} photo={photo} view={view} />
        ))}
      </ul>
      {view && view.photos.length > shown && <Button onClick={() => setShown(shown + PAGE_SIZE)}>Show more</Button>}
    </Page>
  );
}

function Photo({ photo, view }: { photo: PhotosView["photos"][number]; view: PhotosView }) {
  const { id, url, audience, caption, name, day, time } = photo;
  const [editing, setEditing] = useState(Boolean(kept(`photo ${id}`)));
  const change = (values: object) => request("PUT", `photos/${id}`, values);
  async function save(values: object) {
    await change(values);
    announce("The photo’s words are saved.", () => change({ caption: caption ?? "", name: name ?? "" }));
  }
  const date = day === view.today ? `today, ${time}` : day && formatDay(day, { dateStyle: "medium" });
  const noCaption =
    view.captionsItself && caption === null ? "Writing a caption…" : "Type a caption, so that it can be sent.";
  return (
    <li class="card stack">
      <Attachment attachment={{ url, description: caption ?? "", pending: false }} />
      <p class="fine-print">
        <span class="tag" data-audience={audience}>
          {AUDIENCES[audience]}
        </span>{" "}
        {date ? `Taken ${date}` : "No date, so never called today’s"}
      </p>
      {editing ? (
        <Form submit="Save" draft={`photo ${id}`} save={save} onClose={() => setEditing(false)}>
          <Field label="Caption" name="caption" rows={3} value={caption ?? ""} />
          <Field label="Name, if it is your pet, room or bike" name="name" value={name ?? ""} hint="Pip, the kitchen" />
          <p class="fine-print">
            Once allowed, a named photo goes to your image model whenever that is pictured. If a person could have that
            name, say in the caption what animal it is.
          </p>
        </Form>
      ) : (
        <>
          <p class={caption ? "grow" : "grow muted"} dir="auto">
            {name && <b>{name} </b>}
            {caption || noCaption}
          </p>
          {audience !== "nobody" && (
            <label class="tick">
              <input
                type="checkbox"
                checked={audience === "everyone"}
                onChange={({ currentTarget }) =>
                  change({ audience: currentTarget.checked ? "everyone" : "friends" }).catch(({ message }) =>
                    announce(message),
                  )
                }
              />
              Guests, minors and groups too
            </label>
          )}
          <div class="row">
            {audience === "nobody" ? (
              <Action look="button primary" run={() => change({ audience: "friends" })}>
                Allow
              </Action>
            ) : (
              <Action run={() => change({ audience: "nobody" })}>Disallow</Action>
            )}
            <Button onClick={() => setEditing(true)}>Edit</Button>
            <Action
              ask="Delete this photo for good? Friends keep any copy that they were sent."
              run={() => request("DELETE", `photos/${id}`)}
            >
              Delete
            </Action>
          </div>
        </>
      )}
    </li>
  );
}
