import { useState } from "preact/hooks";
import type { FriendList, FriendRow, FriendSummary, FriendView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import { Field, Form } from "../parts/form.js";
import { Card } from "../parts/page.js";
import { announce } from "../parts/toast.js";

export function SamePerson({ friend: { id, label, joined } }: { friend: FriendView }) {
  const [found, setFound] = useState<FriendRow[]>();
  const others = found?.filter((one) => one.id !== id && !one.isGroup && !joined.some((known) => known.id === one.id));
  async function find({ other = "" }: Record<string, string>) {
    setFound(
      (await request<FriendList>("GET", `friends?order=name&search=${encodeURIComponent(other.trim())}`)).friends,
    );
  }
  const join = (other: FriendSummary) => request("PUT", `friends/${id}/joined/${other.id}`);
  async function separate(other: FriendSummary) {
    await request("DELETE", `friends/${other.id}/joined`);
    announce("Separated. Each has the details that it had before.", () => join(other));
  }
  return (
    <Card title="Their other apps">
      <p class="muted">
        If they also text from another app or number, join the two. They then share details, memories and linked chats,
        and each keeps its own thread.
      </p>
      <ul class="rows">
        {joined.map((one) => (
          <li key={one.id} class="row">
            <a class="grow" href={`#/friends/${one.id}`}>
              {one.reachedAt}
            </a>
            <Action run={() => separate(one)}>Separate</Action>
          </li>
        ))}
        {others?.map((one) => (
          <li key={one.id} class="row">
            <p class="grow">{one.label === one.reachedAt ? one.label : `${one.label} · ${one.reachedAt}`}</p>
            <Action
              ask={`Is ${one.label} (${one.reachedAt}) the same person as ${label}? Each will hear what it knows of the other. They share the details on this page, until you separate them.`}
              run={() => join(one)}
            >
              Join
            </Action>
          </li>
        ))}
      </ul>
      {others?.length === 0 && <p class="muted">Nobody else matches that.</p>}
      <Form submit="Find them" save={find}>
        <Field label="What else they are listed as" name="other" hint="@sam or 415 555 0123" />
      </Form>
    </Card>
  );
}
