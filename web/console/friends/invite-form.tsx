import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ChatChoices, ChatView } from "../../../src/server/console/views.js";
import { kept } from "../../chat/kept.js";
import { useLive } from "../api.js";
import { Field, Form, SearchBox, Tick } from "../parts/form.js";
import { ChatTitle, Sample } from "./chat-parts.js";

interface Props {
  submit: string;
  /** Says when the chosen chat is linked. */
  linked: string;
  save(values: Record<string, string>): Promise<unknown>;
  /** Fields beside the name. */
  children?: ComponentChildren;
}

/** Asks for a friend's name, and then which chat is theirs. */
export function InviteForm({ submit, linked, save, children }: Props) {
  const [name, setName] = useState(kept<{ name: string }>(submit)?.name.trim() ?? "");
  return (
    <Form submit={submit} draft={submit} clears save={(values) => save(values).then(() => setName(""))}>
      <div
        class="columns"
        onInput={({ currentTarget }) => setName(currentTarget.querySelector("input")?.value.trim() ?? "")}
      >
        <Field label="Name" name="name" hint="Sam" />
        {children}
      </div>
      {name && <ChatPicker name={name.slice(0, 60)} linked={linked} />}
    </Form>
  );
}

/** Nothing is chosen for the owner, since a name alone may be somebody else's. */
function ChatPicker({ name, linked }: { name: string; linked: string }) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<ChatView | "none" | "">("");
  const { view } = useLive<ChatChoices>(`chats?${new URLSearchParams({ name, search })}`);
  if (!view?.hasVoice) return null;
  const key = typeof chosen === "string" ? chosen : chosen.key;
  // What is chosen stays in sight, whatever is searched for next.
  const isHidden = typeof chosen !== "string" && !view.chats.some((chat) => chat.key === key);
  const option = (choice: typeof chosen, label: ComponentChildren, isTaken = false) => {
    const value = typeof choice === "string" ? choice : choice.key;
    return (
      <Tick
        key={value}
        type="radio"
        name="chat"
        value={value}
        checked={value === key}
        disabled={isTaken}
        onChange={() => setChosen(choice)}
      >
        {label}
      </Tick>
    );
  };
  return (
    <fieldset class="chat-picker stack">
      <legend>Which chat is theirs?</legend>
      {(search || view.more > 0) && <SearchBox label="Search your chats" maxLength={200} onSearch={setSearch} />}
      {[...(isHidden ? [chosen] : []), ...view.chats].map((chat) =>
        option(
          chat,
          <>
            <ChatTitle chat={chat} />
            {chat.key === key || !chat.name ? <Sample chat={chat} /> : null}
          </>,
          chat.linkedTo !== null,
        ),
      )}
      {search && view.chats.length === 0 && <p class="muted">No chat is called “{search}”.</p>}
      {option("none", "None of them")}
      {option("", "Decide later")}
      {typeof chosen !== "string" && <p class="muted">{linked}</p>}
    </fieldset>
  );
}
