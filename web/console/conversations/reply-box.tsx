import type { ConversationView } from "../../../src/server/console/views.js";
import { isSendKey } from "../../chat/composer.js";
import { useKeptText } from "../../chat/kept.js";
import { newId } from "../../chat/use-sending.js";
import { Icon } from "../../look/icon.js";
import { inPlainWords } from "../../look/plain-words.js";
import { request } from "../api.js";
import { useWork } from "../parts/action.js";

export function ReplyBox({ view, onSent }: { view: ConversationView; onSent(): void }) {
  const [text, keepText] = useKeptText(`reply ${view.friend.id}`);
  // The same words keep the same id, so that a reply whose response was lost goes once.
  const [id, setId] = useKeptText(`reply id ${view.friend.id}`);
  function setText(next: string) {
    keepText(next);
    setId(next && newId());
  }
  const { busy, problem, attempt } = useWork();
  if (view.cannotReply) return <p class="banner">{view.cannotReply}</p>;

  function submit(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    void attempt(async () => {
      await request("POST", `friends/${view.friend.id}/replies`, { text, id });
      setText("");
      onSent();
    });
  }

  return (
    <form class="composer in-person" onSubmit={submit}>
      {problem && (
        <p class="refusal" role="alert">
          {inPlainWords(problem)}
        </p>
      )}
      <div class="composer-row">
        <div class="field" data-text={text}>
          <textarea
            rows={1}
            dir="auto"
            aria-label="Reply as yourself"
            placeholder="Reply as yourself"
            enterkeyhint="send"
            readOnly={busy}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => isSendKey(event) && submit(event)}
          />
          <button type="submit" class="send" aria-label="Send" disabled={!text.trim()}>
            <Icon name="up" />
          </button>
        </div>
      </div>
    </form>
  );
}
