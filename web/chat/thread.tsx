import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Icon } from "../look/icon.js";
import type { ThreadMessage } from "./message.js";
import { type MessageActions, MessageRow, TypingDots } from "./message-row.js";
import { toRows } from "./rows.js";
import { useStickToBottom } from "./use-stick-to-bottom.js";
import "./thread.css";

interface Props extends MessageActions {
  personaName: string;
  messages: ThreadMessage[];
  typing: boolean;
  /** A turn whose bubbles are marked. Each new object brings them into view. */
  spotlight?: { turnId: number } | null;
  /** Shown above the first message, and below the last. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** Shown while there are no messages. */
  children?: ComponentChildren;
}

export function Thread({ personaName, messages, typing, spotlight, above, below, children, ...actions }: Props) {
  const { scroller, content, scrolledUp, onScroll, jumpToBottom } = useStickToBottom();

  const justSentId = messages.findLast((message) => message.sending)?.id;
  useLayoutEffect(() => {
    if (justSentId) jumpToBottom();
  }, [justSentId]);

  useEffect(() => {
    const first = content.current?.querySelector<HTMLElement>('[data-spotlit="true"]');
    if (!first) return;
    scroller.current?.scrollTo({ top: first.offsetTop - 48 });
    scroller.current?.focus();
  }, [spotlight]);

  return (
    <div class="thread">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
      <div ref={scroller} class="thread-scroller" role="log" aria-label="Messages" tabIndex={0} onScroll={onScroll}>
        <div ref={content} class="thread-content">
          {above}
          {messages.length === 0 && children}
          {toRows(messages).map((row) => (
            <MessageRow
              key={row.message.id}
              row={row}
              personaName={personaName}
              spotlit={row.message.turnId === spotlight?.turnId}
              {...actions}
            />
          ))}
          {typing && <TypingDots side={actions.ownerSide ? "mine" : "theirs"} />}
          {below}
        </div>
      </div>
      <p class="spoken-only" role="status">
        {typing && `${personaName} is typing`}
      </p>
      {scrolledUp && (
        <button type="button" class="jump-to-latest" aria-label="Jump to the latest message" onClick={jumpToBottom}>
          <Icon name="down" />
        </button>
      )}
    </div>
  );
}
