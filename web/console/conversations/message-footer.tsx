import { useState } from "preact/hooks";
import type { ConversationMessage, ConversationView, CorrectionView } from "../../../src/server/console/views.js";
import { kept } from "../../chat/kept.js";
import type { Row } from "../../chat/rows.js";
import { inPlainWords } from "../../look/plain-words.js";
import { request } from "../api.js";
import { FalseAlarm } from "../parts/false-alarm.js";
import { Field, Form, Tick } from "../parts/form.js";
import { Retry } from "../parts/retry.js";
import { announce } from "../parts/toast.js";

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
  const { delivery, unsent, retry, turnId, alarmId } = message;
  const endedTurn = row.endsTurn ? turnId : null;
  const said = view.replies.find((each) => each.turnId === endedTurn)?.reply;
  const correction = view.corrections.find((each) => each.turnId === endedTurn);
  // In a run of bubbles with the same status, only the last shows it.
  const next = view.messages[view.messages.indexOf(message) + 1];
  const status = (row.endsRun || row.endsTurn || next?.delivery !== delivery) && delivery;
  if (!status && !retry && !alarmId && endedTurn === null) return null;

  return (
    <>
      <div class="footnote">
        {status && <span class={unsent ? "unsent" : undefined}>{inPlainWords(status)}</span>}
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
          <span class="fine-print">You’d have said{correction.forEveryone && ", to anyone"}</span>
          {correction.reply}
        </p>
      )}
      {correcting && endedTurn !== null && (
        <Correcting {...{ turnId: endedTurn, draft, said, correction }} onClose={() => setCorrecting(false)} />
      )}
    </>
  );
}

interface CorrectingProps {
  turnId: number;
  draft: string;
  said: string | undefined;
  correction: CorrectionView | undefined;
  onClose(): void;
}

function Correcting({ turnId, draft, said, correction, onClose }: CorrectingProps) {
  const typed = kept<object>(draft);
  const [forEveryone, setForEveryone] = useState(typed ? "forEveryone" in typed : Boolean(correction?.forEveryone));
  const put = (body: object) => request("PUT", `turns/${turnId}/correction`, body);
  async function save(values: object) {
    await put({ ...values, forEveryone });
    if (correction) announce("The correction is changed.", () => put(correction));
  }
  return (
    <div class="correction correcting">
      <Form submit="Save correction" draft={draft} save={save} onClose={onClose}>
        <Field
          label="What you’d have said, one bubble a line"
          name="reply"
          rows={3}
          value={correction?.reply ?? said}
        />
        <Tick name="forEveryone" checked={forEveryone} onChange={() => setForEveryone(!forEveryone)}>
          Use it with everyone
        </Tick>
        {forEveryone && (
          <Field
            label="When somebody says (optional, in your words)"
            name="when"
            value={correction?.when}
            hint="I got the job"
          />
        )}
        <p class="fine-print">
          Nothing is sent.{" "}
          {forEveryone
            ? "Your words become part of the persona. This friend’s stay with them."
            : "It becomes a preferred example for this friend only."}
        </p>
      </Form>
    </div>
  );
}
