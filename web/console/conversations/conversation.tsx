import { useState } from "preact/hooks";
import type { ConversationView } from "../../../src/server/console/views.js";
import type { Row } from "../../chat/rows.js";
import { Thread } from "../../chat/thread.js";
import { Icon } from "../../look/icon.js";
import { inPlainWords } from "../../look/plain-words.js";
import { TurnCards } from "../../scenes/turn-card.js";
import { usePanes } from "../../scenes/use-panes.js";
import { useLive } from "../api.js";
import { Allow, Avatar, Block, Pause, Tags } from "../friends/standing.js";
import { Button } from "../parts/action.js";
import { Loading } from "../parts/page.js";
import { MessageFooter } from "./message-footer.js";
import { ReplyBox } from "./reply-box.js";

export function Conversation({ id, personaName }: { id: number; personaName: string }) {
  // The cursor of each earlier page that was opened. With none, the latest messages show.
  const [cursors, setCursors] = useState<string[]>([]);
  const { view, problem } = useLive<ConversationView>(`friends/${id}/conversation?before=${cursors.at(-1) ?? ""}`);
  const { pane, show, spotlightIn } = usePanes();
  if (!view) return <Loading problem={problem} />;
  const { friend, earlier } = view;

  const footer = (row: Row) => <MessageFooter view={view} row={row} onExplain={(turnId) => show("scenes", turnId)} />;
  const pageButton = (next: string[], words: string) => (
    <div class="row pager">
      <Button onClick={() => setCursors([...new Set(next)])}>{words}</Button>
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
          key={cursors.length}
          personaName={personaName}
          messages={view.messages}
          typing={view.typing && !problem}
          spotlight={spotlightIn("chat")}
          ownerSide={{ friendName: friend.label, footer }}
          above={earlier && pageButton([...cursors, earlier], "Earlier messages")}
          below={cursors.length > 0 && pageButton(cursors.slice(0, -1), "Later messages")}
        >
          <p class="muted none-open">No messages.</p>
        </Thread>
        {view.delay && (
          <p class="banner" role="status">
            The reply is delayed, and it keeps trying. {inPlainWords(view.delay)}
          </p>
        )}
        <ReplyBox view={view} onSent={() => setCursors([])} />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
      <section class="scenes" aria-label="Behind the scenes" tabIndex={0}>
        <header>
          <h2>Behind the scenes</h2>
          <Button onClick={() => show("chat")}>Back to the chat</Button>
        </header>
        {view.turns.length === 0 && <p class="empty">Each answer shows here with how it was made and what it cost.</p>}
        <TurnCards view={view} spotlight={spotlightIn("scenes")} onShowInChat={(turnId) => show("chat", turnId)} />
      </section>
    </div>
  );
}
