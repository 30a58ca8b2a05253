import { useState } from "preact/hooks";
import type { JournalDay, JournalView } from "../../src/server/console/views.js";
import { Attachment } from "../chat/attachment.js";
import { kept } from "../chat/kept.js";
import { request, useLive } from "./api.js";
import { Button } from "./parts/action.js";
import { Field, Form } from "./parts/form.js";
import { formatDay, Loading, Page } from "./parts/page.js";
import { announce } from "./parts/toast.js";
import { Story } from "./story.js";
import "./journal.css";

export function JournalPage() {
  const [cursors, setCursors] = useState<string[]>([]);
  const { view, problem } = useLive<JournalView>(`journal?before=${cursors.at(-1) ?? ""}`);
  const earlier = view?.earlier;
  return (
    <Page
      key={cursors.length}
      title="Journal"
      about="The one day that every friend hears about, and the photos that went with it."
    >
      {!view && <Loading problem={problem} />}
      {view && cursors.length === 0 && <Story />}
      {view?.days.map((day) => (
        <Day key={day.day} day={day} view={view} />
      ))}
      <div class="row">
        {cursors.length > 0 && <Button onClick={() => setCursors(cursors.slice(0, -1))}>Later days</Button>}
        {earlier && <Button onClick={() => setCursors([...new Set([...cursors, earlier])])}>Earlier days</Button>}
      </div>
    </Page>
  );
}

function Day({ day: { day, byOwner, moments, photos }, view }: { day: JournalDay; view: JournalView }) {
  const isToday = day === view.today;
  const [editing, setEditing] = useState(Boolean(kept(`journal ${day}`)));
  async function save(values: object) {
    await request("PUT", `journal/${day}`, values);
    announce(`${date} is saved.`, () => request("POST", `journal/${day}/restore`));
  }
  const date = formatDay(day, { weekday: "long", month: "long", day: "numeric" });
  const pictures = [
    ...moments.flatMap(({ time, text, pictureUrl }) =>
      pictureUrl ? [{ url: pictureUrl, description: text, time }] : [],
    ),
    ...photos.map((photo) => ({ ...photo, time: "" })),
  ];
  return (
    <section class="card stack day" aria-label={isToday ? "Today" : date}>
      <header class="row">
        <h2 class="grow">
          {isToday ? "Today" : date} {isToday && <span class="muted">{date}</span>}{" "}
          {byOwner && <span class="tag">Written by you</span>}
        </h2>
        {!editing && <Button onClick={() => setEditing(true)}>{isToday ? "Edit today" : "Edit"}</Button>}
      </header>
      {editing ? (
        <Form submit="Save day" draft={`journal ${day}`} save={save} onClose={() => setEditing(false)}>
          <Field
            label="What really happened, one moment a line, each starting with its time"
            name="account"
            rows={7}
            hint={"9:30 swam before work\n1pm noodles by the river"}
            value={moments.flatMap(({ time, text, isPhoto }) => (isPhoto ? [] : `${time} ${text}`)).join("\n")}
          />
          <p class="fine-print">Any friend may be told these, once their time has come.</p>
        </Form>
      ) : (
        <ol class="moments">
          {moments.map(({ id, time, text, toCome, isPhoto }) => (
            <li key={id} data-to-come={toCome}>
              <time>{time}</time>
              <p dir="auto">
                {text} {toCome && <span class="tag">Still to come</span>}
                {isPhoto && (
                  <a class="tag" href="#/photos">
                    Your photo
                  </a>
                )}
              </p>
            </li>
          ))}
        </ol>
      )}
      {isToday && !editing && moments.length === 0 && (
        <p class="muted">
          {view.writesItself && !byOwner
            ? "Today is written when somebody first texts."
            : "Nothing is written for today."}{" "}
          You can write what really happened.
        </p>
      )}
      {pictures.length > 0 && (
        <ul class="prints">
          {pictures.map(({ url, description, time }) => (
            <li key={url}>
              <Attachment attachment={{ url, description, pending: false }} />
              <p class="fine-print one-line" aria-hidden="true">
                <b>{time}</b> {description}
              </p>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
