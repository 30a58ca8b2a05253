// What the stand-in holds on one friend, beside their messages.
import { useState } from "preact/hooks";
import type { FriendView } from "../../../src/server/console/views.js";
import { kept } from "../../chat/kept.js";
import { request } from "../api.js";
import { Action, Button, Problem } from "../parts/action.js";
import { Field, Form } from "../parts/form.js";
import { Card, formatDay } from "../parts/page.js";
import { announce } from "../parts/toast.js";

type Props = { friend: FriendView };

export function Memories({ friend }: Props) {
  const path = `friends/${friend.id}/memories`;
  return (
    <Card title="Memories">
      {friend.memories.length === 0 && <p class="muted">Nothing yet. It picks things up as they text.</p>}
      <ul class="rows">
        {friend.memories.map((memory) => (
          <li key={memory.id}>
            <Memory path={`${path}/${memory.id}`} {...memory} />
          </li>
        ))}
      </ul>
      <ChatNotes key={friend.id} friend={friend} />
      <Form submit="Add memory" draft={path} clears save={(values) => request("POST", path, values)}>
        <Field label="Something it should know" name="text" hint="Has a dog called Biscuit" />
      </Form>
    </Card>
  );
}

function Memory({ path, text, askOn, isFromChat }: FriendView["memories"][number] & { path: string }) {
  const [editing, setEditing] = useState(Boolean(kept(path)));
  async function save(values: object) {
    await request("PUT", path, values);
    announce("The memory is saved.", () => request("PUT", path, { text }));
  }
  return editing ? (
    <Form submit="Save memory" draft={path} save={save} onClose={() => setEditing(false)}>
      <Field label="Memory" name="text" value={text} />
    </Form>
  ) : (
    <div class="row">
      <p class="grow" dir="auto">
        {text} {isFromChat && <span class="tag">From your chat</span>}
        {askOn && <span class="tag">Ask on {formatDay(askOn, { month: "short", day: "numeric" })}</span>}
      </p>
      <button type="button" class="text-button" onClick={() => setEditing(true)}>
        Edit
      </button>
      <Action look="text-button" ask={`Forget “${text}”?`} run={() => request("DELETE", path)}>
        Forget
      </Action>
    </div>
  );
}

const UNDER_WAY = {
  screening: "Notes can be drafted from your chat once it has been screened for sensitive subjects.",
  reading: "Drafting notes from your chat…",
};

function ChatNotes({ friend }: Props) {
  const [asking, setAsking] = useState<string>();
  if (!friend.chatNotes) return null;
  const { state, problem } = friend.chatNotes;
  if (state === "screening" || state === "reading")
    return (
      <p class="muted" role="status">
        {UNDER_WAY[state]}
      </p>
    );
  const draft = async (agreed: boolean) =>
    setAsking((await request<{ asking?: string }>("POST", `friends/${friend.id}/notes`, { agreed })).asking);
  const wouldReplace = state === "read" && friend.memories.some(({ isFromChat }) => isFromChat);
  return (
    <>
      {asking && <p class="note">{asking}</p>}
      <div class="row">
        {asking ? (
          <>
            <Action key="send" look="button primary" run={() => draft(true)}>
              Send them
            </Action>
            <Button onClick={() => setAsking(undefined)}>Cancel</Button>
          </>
        ) : (
          <Action
            ask={wouldReplace ? "Replace the notes from your chat? Those that you have edited stay." : undefined}
            run={() => draft(false)}
          >
            {state === "read" ? "Draft notes again" : "Draft notes from your chat"}
          </Action>
        )}
        <Problem text={problem ?? ""} />
      </div>
    </>
  );
}

export function Corrections({ friend }: Props) {
  return (
    <section class="card stack" aria-label="Corrections">
      <h2>What you’d have said</h2>
      {friend.corrections.length === 0 && (
        <p class="muted">Correct a reply in the conversation, and it becomes a preferred example for them.</p>
      )}
      <ul class="rows">
        {friend.corrections.map(({ id, said, reply, forEveryone }) => (
          <li key={id} class="row">
            <div class="grow as-typed" dir="auto">
              <p class="muted">{said}</p>
              <p>
                {reply} {forEveryone && <span class="tag">For everyone</span>}
              </p>
            </div>
            <Action
              look="text-button"
              ask={forEveryone ? "Remove this correction, for them and for everyone?" : "Remove this correction?"}
              run={() => request("DELETE", `friends/${friend.id}/corrections/${id}`)}
            >
              Remove
            </Action>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Reminders({ friend }: Props) {
  return (
    <section class="card stack" aria-label="Reminders">
      <h2>Reminders they asked for</h2>
      <ul class="rows">
        {friend.reminders.map(({ id, text, dueAt }) => (
          <li key={id}>
            <p dir="auto">{text}</p>
            <p class="fine-print">{new Date(dueAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
