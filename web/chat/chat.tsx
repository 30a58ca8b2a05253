import type { ComponentChildren } from "preact";
import type { ChatView } from "../../src/server/phone-view.js";
import { inPlainWords } from "../look/plain-words.js";
import { Composer } from "./composer.js";
import { Thread } from "./thread.js";
import { useSending } from "./use-sending.js";
import "./chat.css";

/** After this many messages of their own, a newcomer needs the room more than the ideas. */
const NEWCOMER_MESSAGES = 4;

interface Props {
  view: ChatView;
  reachable: boolean;
  /** Called once the server has a message. */
  onSent(): void;
  /** False where the chat is not what the page is for. */
  takesFocus?: boolean;
  spotlight?: { turnId: number } | null;
  onExplain?(turnId: number): void;
  /** Shown at the end of the header. */
  children?: ComponentChildren;
}

/** The whole messaging screen. */
export function Chat({ view, reachable, onSent, takesFocus = true, spotlight, onExplain, children }: Props) {
  const { name, city } = view.persona;
  const { messages, send, retry, discard } = useSending(view.messages, onSent);
  const said = messages.filter(({ from }) => from === "friend").map(({ text }) => text.toLowerCase());
  const untried = view.suggestions.filter((suggestion) => !said.includes(suggestion.toLowerCase()));
  const showSuggestions = said.length < NEWCOMER_MESSAGES && !view.optedOut;
  const [initial] = name;

  return (
    <section class="chat" aria-label={`Chat with ${name}`}>
      <header class="chat-header">
        <span class="avatar" aria-hidden="true">
          {initial}
        </span>
        <div>
          <h2>{name}</h2>
          <p>AI stand-in{city && ` · ${city}`}</p>
        </div>
        {children}
      </header>
      {!reachable && (
        <p class="banner unreachable" role="alert">
          Can’t reach Understudy. Trying again…
        </p>
      )}
      <Thread
        personaName={name}
        messages={messages}
        typing={view.typing && reachable}
        spotlight={spotlight}
        onRetry={retry}
        onDiscard={discard}
        onExplain={onExplain}
      >
        <div class="welcome">
          <span class="avatar" aria-hidden="true">
            {initial}
          </span>
          <h3>Say hi to {name}</h3>
          {!view.status && <p>Text as you would a friend. Ask about their day, and a picture follows.</p>}
        </div>
      </Thread>
      {view.status && !view.optedOut && (
        <p class="banner" role="status">
          {inPlainWords(view.status)}
        </p>
      )}
      {view.optedOut && (
        <p class="banner" role="status">
          You opted out, so {name} won’t reply. Send <b>START</b> to resume.
        </p>
      )}
      <Composer
        limits={view.limits}
        takesFocus={takesFocus}
        suggestions={showSuggestions ? untried.slice(0, said.length === 0 ? undefined : 2) : []}
        onSend={send}
      />
    </section>
  );
}
