import "../look/theme.css";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import type { ChatView } from "../../src/server/phone-view.js";
import { fetchView } from "../chat/api.js";
import { Chat } from "../chat/chat.js";
import { usePolledView } from "../chat/use-polled-view.js";
import { ignoreDoubleClicks } from "../look/start.js";
import "./guest.css";

function loadChat(): Promise<ChatView | { ended: true }> {
  return fetchView<ChatView>().catch((error: Error) => (error.cause === 404 ? { ended: true } : Promise.reject(error)));
}

function GuestPage() {
  const { view, reachable, hurry } = usePolledView(loadChat);
  const chat = view && "persona" in view ? view : null;
  const title = chat ? `Chat with ${chat.persona.name}’s AI stand-in` : "Chat";
  useEffect(() => {
    document.title = title;
  }, [title]);

  const waiting = reachable ? "Connecting…" : "Can’t connect. This page keeps trying.";
  return (
    <main class="guest-page">
      <h1 class="spoken-only">{title}</h1>
      {chat ? (
        <Chat view={chat} reachable={reachable} onSent={hurry}>
          <a class="text-button" href="../../privacy?guest" target="_blank" rel="noreferrer">
            Privacy
          </a>
        </Chat>
      ) : (
        <p role="status">{view ? "This link no longer works. Ask whoever gave it to you for a new one." : waiting}</p>
      )}
    </main>
  );
}

ignoreDoubleClicks();
render(<GuestPage />, document.body);
