import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { FilePicker, PHOTOS } from "../look/file-picker.js";
import { Icon } from "../look/icon.js";
import { inPlainWords } from "../look/plain-words.js";
import { Attachment } from "./attachment.js";
import { HelplineText, LinkedText } from "./linked-text.js";
import { describeTime, type Row } from "./rows.js";
import "./message-row.css";

export interface MessageActions {
  onRetry?(id: string, photos?: File[]): void;
  onDiscard?(id: string): void;
  /** Left out on a page that has nothing to say about turns. */
  onExplain?(turnId: number): void;
  /** For a page that reads the thread from the owner's side: who wrote to them, and what goes under each message. */
  ownerSide?: { friendName: string; footer(row: Row): ComponentChildren };
}

interface Props extends MessageActions {
  row: Row;
  personaName: string;
  spotlit: boolean;
}

export function MessageRow({ row, personaName, spotlit, onRetry, onDiscard, onExplain, ownerSide }: Props) {
  const { message, afterPause, endsRun, endsTurn } = row;
  const { id, from, text, turnId, failure } = message;
  const speaker = {
    friend: ownerSide?.friendName ?? "You",
    persona: personaName,
    owner: personaName,
    notice: "Notice",
  }[from];
  const side = from === "notice" ? "middle" : (from === "friend") === !ownerSide ? "mine" : "theirs";
  const { day, time } = describeTime(message.at);
  return (
    <>
      {afterPause && (
        <p class="time-separator">
          <b>{day}</b> {time}
        </p>
      )}
      <div
        class="message"
        data-from={from}
        data-side={side}
        data-ends-run={endsRun}
        data-spotlit={spotlit}
        data-unsent={Boolean(failure || message.unsent)}
      >
        <span class="spoken-only">{speaker}: </span>
        {message.quote && (
          <p class="footnote quote">
            Replying to <q dir="auto">{message.quote}</q>
          </p>
        )}
        {message.attachments.map((attachment, index) => (
          <Attachment key={index} attachment={attachment} ownCopy={message.photos?.[index]} />
        ))}
        {text && (
          <p
            class={from === "notice" ? "notice" : "bubble"}
            data-helpline={message.isHelpline}
            data-contacts={Boolean(message.contacts)}
            dir="auto"
            title={`${day} ${time}`}
          >
            {message.isHelpline || message.contacts ? (
              <HelplineText text={text} contacts={message.contacts} />
            ) : (
              <LinkedText text={text} />
            )}
          </p>
        )}
        {message.reaction && (
          <p class="reaction" role="img" aria-label={`${personaName} reacted with ${message.reaction}`}>
            {inColour(message.reaction)}
          </p>
        )}
        {message.sending && <p class="footnote slow-send">Sending…</p>}
        {(message.note || message.isDelivered) && (
          <p class="footnote">{message.note ? inPlainWords(message.note) : "Delivered"}</p>
        )}
        {failure && (
          <p class="footnote failure">
            <span>Not sent. {failure}</span>
            {message.lacksPhotos ? (
              <ChooseAgain onChosen={(photos) => onRetry?.(id, photos)} />
            ) : (
              <button type="button" class="text-button" onClick={() => onRetry?.(id)}>
                Try again
              </button>
            )}
            <button type="button" class="text-button" onClick={() => onDiscard?.(id)}>
              Delete
            </button>
          </p>
        )}
        {ownerSide?.footer(row)}
        {onExplain && endsTurn && turnId !== null && (from === "persona" || message.isLeftAtThat) && (
          <button type="button" class="footnote explain" onClick={() => onExplain(turnId)}>
            {message.isLeftAtThat ? "Why no words" : "How this was made"} <Icon name="chevron" />
          </button>
        )}
      </div>
    </>
  );
}

function ChooseAgain({ onChosen }: { onChosen(photos: File[]): void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="text-button" onClick={() => picker.current?.click()}>
        Add the photo again
      </button>
      <FilePicker picker={picker} accept={PHOTOS} onChosen={onChosen} />
    </>
  );
}

/** Telegram's heart has no variation selector, and a browser would draw it as a black glyph. */
function inColour(emoji: string): string {
  return /^\P{Emoji_Presentation}$/u.test(emoji) ? `${emoji}\uFE0F` : emoji;
}

export function TypingDots({ side }: { side: "mine" | "theirs" }) {
  return (
    <div class="message" data-from="persona" data-side={side} data-ends-run aria-hidden="true">
      <p class="bubble typing-dots">
        <i />
        <i />
        <i />
      </p>
    </div>
  );
}
