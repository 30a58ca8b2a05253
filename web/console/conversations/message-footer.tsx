import { useState } from "preact/hooks";
import type { ConversationMessage, ConversationView } from "../../../src/server/console/views.js";
import { kept } from "../../chat/kept.js";
import type { Row } from "../../chat/rows.js";
import { request } from "../api.js";
import { FalseAlarm } from "../parts/false-alarm.js";
import { Field, Form } from "../parts/form.js";
import { Retry } from "../parts/retry.js";

interface Props {
  view: ConversationView;
  row: Row;
  onExplain(turnId: number): void;
}

/** Under a message: how far it got and, at the end of a turn, what the owner can do about that turn. */
export function MessageFooter({ view, row, onExplain }: Props) {
  const message = row.message as ConversationMessage;
  const draft = `correction ${message.turnId}`;
  const [correcting, setCorrecting] = useState(row.endsTurn && Boolean(kept(draft)));
  const [forEveryone, setForEveryone] = useState(false);
  const { delivery, unsent, retry, turnId, alarmId } = message;
  const endedTurn = row.endsTurn ? turnId : null;
  const said = view.replies.find((each) => each.turnId === endedTurn)?.reply;
  const correction = view.corrections.find((each) => each.turnId === endedTurn)?.reply;
  // In a run of bubbles with the same status, only the last shows it.
  const next = view.messages[view.messages.indexOf(message) + 1];
  const status = (row.endsRun || row.endsTurn || next?.delivery !== delivery) && delivery;
  if (!status && !retry && !alarmId && endedTurn === null) return null;

  return (
    <>
      <div class="footnote">
        {status && <span class={unsent ? "unsent" : undefined}>{status}</span>}
        {retry && <Retry failure={retry} look="text-button" />}
        {alarmId && <FalseAlarm id={alarmId} look="text-button" />}
        {said && (
          <button
            type="button"
            class="text-button"
            aria-expanded={correcting}
            onClick={() => setCorrecting(!correcting)}
          >
            I’d have said…
          </button>
        )}
        {endedTurn !== null && (
          <button type="button" class="text-button" onClick={() => onExplain(endedTurn)}>
            Behind the scenes
          </button>
        )}
      </div>
      {correction && !correcting && (
        <p class="correction as-typed" dir="auto">
          <span class="fine-print">You’d have said</span> {correction}
        </p>
      )}
      {correcting && (
        <div class="correction correcting">
          <Form
            submit="Save correction"
            draft={draft}
            save={(values) => request("PUT", `turns/${endedTurn}/correction`, { ...values, forEveryone })}
            onClose={() => setCorrecting(false)}
          >
            <Field label="What you’d have said, one bubble a line" name="reply" rows={3} value={correction ?? said} />
            <label class="tick">
              <input type="checkbox" checked={forEveryone} onChange={() => setForEveryone(!forEveryone)} />
              Use it with everyone
            </label>
            {forEveryone && (
              <Field label="When somebody says (optional, in your words)" name="when" hint="I got the job" />
            )}
            <p class="fine-print">
              Nothing is sent.{" "}
              {forEveryone
                ? "Your words go into persona.yaml. This friend’s stay with them."
                : "It becomes a preferred example for this friend only."}
            </p>
          </Form>
        </div>
      )}
    </>
  );
}
