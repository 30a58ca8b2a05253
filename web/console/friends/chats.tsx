import { useState } from "preact/hooks";
import type {
  ChatQuestion,
  ChatsView,
  ChatView,
  FriendView,
  SuggestedChat,
} from "../../../src/server/console/views.js";
import { request, useLive } from "../api.js";
import { Action } from "../parts/action.js";
import { SearchBox } from "../parts/form.js";
import { Card } from "../parts/page.js";
import { announce } from "../parts/toast.js";
import { ChatTitle, Sample } from "./chat-parts.js";

const REASONS: Record<NonNullable<SuggestedChat["reason"]>, string> = {
  joined: "You chose this chat when you invited them. A link can be forwarded, so check who came.",
  invited: "You chose this chat for them. It waits for you to confirm who they are.",
  shared: "You linked this chat to more than one person. Only one can have it.",
  handle: "Their number, address or account is in this chat.",
  "old-number": "Their number is in this chat, but was silent for over two years, so it may have changed hands.",
  mixed: "Their Telegram account is in this chat, and so are messages from another export of that name.",
  name: "This chat’s name is like your name for them.",
  "own-name": "This chat’s name is like one that they chose themselves, and anybody can choose any name.",
};

const ON_LOSING =
  "The notes that were drafted from it go. Their quiz scores stay, and the notes and corrections that you made from it come back if you link it again.";

const put = (id: number, body: object) => request("PUT", `friends/${id}/chats`, body);

export function Chats({ friend }: { friend: FriendView }) {
  const [name, setName] = useState("");
  const path = `friends/${friend.id}/chats`;
  const { view } = useLive<ChatsView>(name ? `${path}?name=${encodeURIComponent(name)}` : path);
  if (!view?.hasVoice) return null;
  const row = (chat: ChatView & Partial<SuggestedChat>) => (
    <li key={chat.key} class="row">
      <div class={chat.reason ? "grow chat-question" : "grow"}>
        <About chat={chat} samples={chat.reason || name ? 3 : 1} />
      </div>
      {friend.isGuest && !view.hasWritten && chat.reason !== "invited" && !chat.linkedTo ? (
        <Action run={() => put(friend.id, { key: chat.key, linked: true, onceConfirmed: true })}>Choose</Action>
      ) : (
        <Link friend={friend} chat={chat} asks />
      )}
      {chat.reason && <NotTheirs id={friend.id} chat={chat} />}
    </li>
  );
  return (
    <Card title="Your chat with them">
      <p class="muted">
        {view.linked.length > 0
          ? "It remembers this with them, and writes to them as you did. No other friend gets any of it."
          : "None is linked, so they get your general manner and no shared stories."}
        {view.linked.length === 0 && friend.erasedAt > 0 && " They were erased, so none links by itself."}
      </p>
      {view.linked.length > 0 && (
        <ul class="rows">
          {view.linked.map((chat) => (
            <li key={chat.key} class="row">
              <div class="grow">
                <p>
                  <ChatTitle chat={chat} isTheirs />
                </p>
                <p>{chat.byOwner ? "Linked by you" : `Linked by their ${chat.matchedBy}`}</p>
                <Sample chat={chat} />
              </div>
              <Action
                ask={`Unlink this chat from ${friend.label}? ${ON_LOSING}`}
                run={() => put(friend.id, { key: chat.key, linked: false })}
              >
                Unlink
              </Action>
            </li>
          ))}
        </ul>
      )}
      {(name || view.more > 0) && <SearchBox label="Search your chats" maxLength={200} onSearch={setName} />}
      <ul class="rows">{[...view.suggested, ...view.others].map(row)}</ul>
      {name && view.suggested.length === 0 && <p class="muted">No other chat is called “{name}”.</p>}
    </Card>
  );
}

/** Under "Needs you". */
export function ChatQuestionRow({ friend, chat, joinedAs, said }: ChatQuestion) {
  return (
    <li class="row">
      <div class="grow stack chat-question">
        <div>
          <p>
            <a class="text-button" href={`#/friends/${friend.id}`}>
              {chat.reason === "joined" ? `Is this ${friend.label}?` : `Is this your chat with ${friend.label}?`}
            </a>
          </p>
          {joinedAs !== friend.label && (
            <p>
              {joinedAs ? (
                <>
                  They are here as <bdi>{joinedAs}</bdi>.
                </>
              ) : (
                "They came by a guest link, and whoever has that link will hear of this chat."
              )}
            </p>
          )}
          {said.length > 0 && (
            <p class="muted one-line">
              They wrote “<bdi>{said.join(" · ")}</bdi>”
            </p>
          )}
        </div>
        <div>
          <About chat={chat} samples={2} />
        </div>
      </div>
      <Link friend={friend} chat={chat} asks={chat.reason === "own-name"} />
      <NotTheirs id={friend.id} chat={chat} />
    </li>
  );
}

function About({ chat, samples }: { chat: ChatView & Partial<SuggestedChat>; samples: number }) {
  return (
    <>
      <p>
        <ChatTitle chat={chat} />
      </p>
      <Sample chat={chat} count={samples} />
      {chat.reason && <p>{REASONS[chat.reason]}</p>}
      {chat.isAnothersAccount && (
        <p class="note" data-tone="warn">
          Your export says that this chat is with a different Telegram account.
        </p>
      )}
    </>
  );
}

interface LinkProps {
  friend: { id: number; label: string };
  chat: ChatView & Partial<SuggestedChat>;
  /** Asks first, even if nothing speaks against it. */
  asks: boolean;
}

function Link({ friend: { id, label }, chat: { key, linkedTo, reason, isAnothersAccount }, asks }: LinkProps) {
  const question = `${label} will be able to hear anything in this chat. Is it really with them?`;
  const moving =
    linkedTo && `${linkedTo.label} will lose it. ${ON_LOSING} If they are one person, join them on their page instead.`;
  const isAsked = asks || isAnothersAccount || linkedTo !== null;
  async function run() {
    await put(id, { key, linked: true, move: linkedTo !== null });
    if (!isAsked) announce(`Linked to ${label}.`, () => put(id, { key, linked: false }));
  }
  return (
    <Action
      look={reason && !linkedTo && !isAnothersAccount ? "button primary" : "button"}
      ask={moving ? `${question} ${moving}` : isAsked ? question : undefined}
      run={run}
    >
      {linkedTo ? "Move here" : "Link"}
    </Action>
  );
}

function NotTheirs({ id, chat: { key } }: { id: number; chat: ChatView }) {
  async function run() {
    await put(id, { key, linked: false });
    announce("It will not be suggested for them again. You can still link it on their page.");
  }
  return <Action run={run}>Not theirs</Action>;
}
