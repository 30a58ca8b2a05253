import { useState } from "preact/hooks";
import type { ConversationMessage, ConversationView } from "../../../src/server/console/views.js";
import type { Row } from "../../chat/rows.js";
import { Thread } from "../../chat/thread.js";
import { Icon } from "../../look/icon.js";
import { TurnCard } from "../../scenes/turn-card.js";
import { useLive } from "../api.js";
import { Allow, Avatar, Block, Pause, Tags } from "../friends/standing.js";
import { Loading } from "../parts/page.js";
import { MessageFooter } from "./message-footer.js";
import { ReplyBox } from "./reply-box.js";

export function Conversation({ id, personaName }: { id: number; personaName: string }) {
  // The pages that have been turned back through. With none, the latest messages show.
  const [trail, setTrail] = useState<string[]>([]);
  const { view, problem } = useLive<ConversationView>(`friends/${id}/conversation?before=${trail.at(-1) ?? ""}`);
  const [pane, setPane] = useState<"chat" | "scenes">("chat");
  const [spotlight, setSpotlight] = useState<{ turnId: number } | null>(null);
  if (!view) return <Loading problem={problem} />;
  const { friend, earlier } = view;

  function show(next: typeof pane, turnId?: number) {
    setPane(next);
    setSpotlight(turnId === undefined ? null : { turnId });
  }

  const footer = (row: Row) => (
    <MessageFooter
      view={view}
      row={row}
      message={row.message as ConversationMessage}
      onExplain={(turnId) => show("scenes", turnId)}
    />
  );
  const turnTo = (next: string[], words: string) => (
    <div class="row pager">
      <button type="button" class="button" onClick={() => setTrail([...new Set(next)])}>
        {words}
      </button>
    </div>
  );
  return (
    <div class="conversation" data-pane={pane}>
      <section class="chat" aria-label={`Conversation with ${friend.label}`}>
        <header class="chat-header">
          <a class="back" href="#/conversations" aria-label="All conversations">
            <Icon name="back" />
          </a>
          <a class="person" href={`#/friends/${id}`}>
            <Avatar friend={friend} />
            <div>
              <h2 class="one-line">{friend.label}</h2>
              <p class="name-line">
                <Tags friend={friend} /> <span class="one-line">Details and memories</span>
              </p>
            </div>
          </a>
          {friend.standing === "welcome" ? <Pause friend={friend} /> : <Allow friend={friend} />}
          {friend.standing === "stranger" && <Block friend={friend} />}
        </header>
        <Thread
          key={trail.length}
          personaName={personaName}
          messages={view.messages}
          typing={view.typing}
          spotlight={pane === "chat" ? spotlight : null}
          ownerSide={{ friendName: friend.label, footer }}
          above={earlier && turnTo([...trail, earlier], "Earlier messages")}
          below={trail.length > 0 && turnTo(trail.slice(0, -1), "Later messages")}
        >
          <p class="muted none-open">No messages.</p>
        </Thread>
        <ReplyBox view={view} onSent={() => setTrail([])} />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
      <section class="scenes" aria-label="Behind the scenes" tabIndex={0}>
        <header>
          <h2>Behind the scenes</h2>
          <button type="button" class="button" onClick={() => show("chat")}>
            Back to the chat
          </button>
        </header>
        {view.turns.length === 0 && <p class="empty">Each answer shows here with how it was made and what it cost.</p>}
        {view.turns.toReversed().map((turn, index) => (
          <TurnCard
            key={turn.id}
            turn={turn}
            asked={view.messages.filter(({ from, turnId }) => from === "friend" && turnId === turn.id)}
            latest={index === 0}
            spotlight={pane === "scenes" && spotlight?.turnId === turn.id ? spotlight : null}
            onShowInChat={(turnId) => show("chat", turnId)}
          />
        ))}
      </section>
    </div>
  );
}
