import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ChatsView, FriendView } from "../../../src/server/console/views.js";
import { request, useLive } from "../api.js";
import { Action } from "../parts/action.js";
import { Field, Form } from "../parts/form.js";
import { Card } from "../parts/page.js";

const month = (at: number): string => new Date(at).toLocaleDateString([], { month: "short", year: "numeric" });

export function Chats({ friend }: { friend: FriendView }) {
  const [name, setName] = useState("");
  const path = `friends/${friend.id}/chats`;
  const { view } = useLive<ChatsView>(name ? `${path}?name=${encodeURIComponent(name)}` : path);
  if (!view?.hasVoice) return null;
  return (
    <Card title="Your chat with them">
      <p class="muted">
        {view.linked.length > 0
          ? "It remembers this with them, and writes to them as you did. No other friend gets any of it."
          : "None is linked, so they get your general manner and no shared stories."}
      </p>
      <ul class="rows">
        {view.linked.map((chat) => (
          <Chat key={chat.key} chat={chat} title={chat.byOwner ? "Linked by you" : "Linked by their number"}>
            {chat.byOwner && <Action run={() => request("PUT", path, { key: chat.key, linked: false })}>Unlink</Action>}
          </Chat>
        ))}
        {view.suggested.map((chat) => (
          <Chat key={`maybe ${chat.key}`} chat={chat} title="Is this them?">
            <Action
              look="button primary"
              ask={`${friend.label} will be able to hear anything in this chat. Is it really with them?`}
              run={() => request("PUT", path, { key: chat.key, linked: true })}
            >
              Link
            </Action>
          </Chat>
        ))}
      </ul>
      {name && view.suggested.length === 0 && <p class="muted">No other chat is called “{name}”.</p>}
      <Form submit="Find chat" save={async (values) => setName(values.chat?.trim() ?? "")}>
        <Field label="What the chat was called in your export" name="chat" />
      </Form>
    </Card>
  );
}

interface ChatProps {
  chat: ChatsView["suggested"][number];
  title: string;
  children: ComponentChildren;
}

function Chat({ chat, title, children }: ChatProps) {
  return (
    <li class="row">
      <div class="grow">
        <p>
          <b>{title}</b>{" "}
          <span class="fine-print">
            {chat.exchanges} {chat.exchanges === 1 ? "exchange" : "exchanges"}, {month(chat.from)} to{" "}
            {month(chat.until)}
          </span>
        </p>
        {chat.sample.map(({ friend, me }) => (
          <p key={friend + me} class="muted one-line">
            <bdi>{friend}</bdi> → <bdi>{me}</bdi>
          </p>
        ))}
      </div>
      {children}
    </li>
  );
}
