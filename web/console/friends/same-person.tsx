import { useState } from "preact/hooks";
import type { FriendList, FriendRow, FriendView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import { Field, Form } from "../parts/form.js";
import { Card } from "../parts/page.js";

export function SamePerson({ friend: { id, label, joined } }: { friend: FriendView }) {
  const [found, setFound] = useState<FriendRow[]>();
  const others = found?.filter((one) => one.id !== id && !one.isGroup && !joined.some((known) => known.id === one.id));
  async function find({ other = "" }: Record<string, string>) {
    setFound(
      (await request<FriendList>("GET", `friends?order=name&search=${encodeURIComponent(other.trim())}`)).friends,
    );
  }
  return (
    <Card title="Their other apps">
      <p class="muted">Joined handles share their details, memories and linked chats. Each keeps its own thread.</p>
      <ul class="rows">
        {joined.map((one) => (
          <li key={one.id} class="row">
            <a class="grow" href={`#/friends/${one.id}`}>
              {one.reachedAt}
            </a>
            <Action run={() => request("DELETE", `friends/${one.id}/joined`)}>Separate</Action>
          </li>
        ))}
        {others?.map((one) => (
          <li key={one.id} class="row">
            <p class="grow">{one.label === one.reachedAt ? one.label : `${one.label} · ${one.reachedAt}`}</p>
            <Action
              ask={`Is ${one.label} (${one.reachedAt}) the same person as ${label}? Each will hear what it knows of the other.`}
              run={() => request("PUT", `friends/${id}/joined/${one.id}`)}
            >
              Join
            </Action>
          </li>
        ))}
      </ul>
      {others?.length === 0 && <p class="muted">Nobody else matches that.</p>}
      <Form submit="Find handle" save={find}>
        <Field label="What else they are listed as" name="other" hint="@sam or 415 555 0123" />
      </Form>
    </Card>
  );
}
