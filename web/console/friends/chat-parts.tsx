import type { ChatView } from "../../../src/server/console/views.js";

const month = (at: number): string => new Date(at).toLocaleDateString([], { month: "short", year: "numeric" });

export function ChatTitle({ chat, isTheirs }: { chat: ChatView; isTheirs?: boolean }) {
  const months = [...new Set([month(chat.from), month(chat.until)])].join(" to ");
  return (
    <>
      <b>
        <bdi>{chat.name ?? "Unnamed chat"}</bdi>
      </b>{" "}
      <span class="fine-print">
        {chat.messages.toLocaleString()} {chat.messages === 1 ? "message" : "messages"}, {months}
      </span>{" "}
      {chat.linkedTo && !isTheirs && <span class="tag">Linked to {chat.linkedTo.label}</span>}
    </>
  );
}

export function Sample({ chat, count = 3 }: { chat: ChatView; count?: number }) {
  return (
    <>
      {chat.sample.slice(-count).map(({ friend, me }) => (
        <span key={friend + me} class="chat-sample muted one-line">
          <bdi>{friend}</bdi> → <bdi>{me}</bdi>
        </span>
      ))}
    </>
  );
}
