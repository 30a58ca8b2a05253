import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { FilePicker, PHOTOS } from "../look/file-picker.js";
import { Icon } from "../look/icon.js";
import { addPhotos, type Limits, lengthRefusal } from "./draft-limits.js";
import { FilePreview } from "./file-preview.js";
import { useKeptText } from "./kept.js";
import type { Draft } from "./message.js";
import { useIncomingFiles } from "./use-incoming-files.js";
import "./composer.css";

/** Safari ends a composition before the Enter that confirms it arrives, and marks that key only by this code. */
const IME_KEY_CODE = 229;

export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== IME_KEY_CODE;
}

interface Props {
  limits: Limits;
  takesFocus: boolean;
  /** Messages that one press sends. */
  suggestions: string[];
  onSend(draft: Draft): void;
}

export function Composer({ limits, takesFocus, suggestions, onSend }: Props) {
  const [text, setText] = useKeptText("message");
  const [{ photos, refusal }, setChosen] = useState({ photos: [] as File[], refusal: "" });
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useIncomingFiles(attach);
  const tooLong = lengthRefusal(text, limits);
  const canSend = !tooLong && (text.trim() !== "" || photos.length > 0);

  useLayoutEffect(() => {
    if (takesFocus) focusWithoutOpeningKeyboard();
  }, []);

  function focusWithoutOpeningKeyboard() {
    if (!matchMedia("(pointer: coarse)").matches) field.current?.focus();
  }

  function attach(files: File[]) {
    setChosen((held) => addPhotos(held.photos, files, limits));
    focusWithoutOpeningKeyboard();
  }

  function remove(photo: File) {
    setChosen({ photos: photos.filter((other) => other !== photo), refusal: "" });
    focusWithoutOpeningKeyboard();
  }

  function suggest(suggestion: string) {
    onSend({ text: suggestion, photos: [] });
    focusWithoutOpeningKeyboard();
  }

  function submit(event: Event) {
    event.preventDefault();
    if (!canSend) return;
    onSend({ text: text.trim(), photos });
    setText("");
    setChosen({ photos: [], refusal: "" });
    field.current?.focus();
  }

  return (
    <form class="composer" onSubmit={submit}>
      {suggestions.length > 0 && photos.length === 0 && (
        <ul class="suggestions" aria-label="Suggested messages">
          {suggestions.map((suggestion) => (
            <li key={suggestion}>
              <button type="button" onClick={() => suggest(suggestion)}>
                {suggestion}
              </button>
            </li>
          ))}
        </ul>
      )}
      {photos.length > 0 && (
        <ul class="previews" aria-label="Photos to send">
          {photos.map((photo) => (
            <li key={photo}>
              <FilePreview file={photo} />
              <button
                type="button"
                class="remove-photo"
                aria-label={`Remove ${photo.name}`}
                onClick={() => remove(photo)}
              >
                <Icon name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
      {(tooLong || refusal) && (
        <p class="refusal" role="alert">
          {tooLong || refusal}
        </p>
      )}
      <div class="composer-row">
        <button type="button" class="add-photo" aria-label="Add a photo" onClick={() => picker.current?.click()}>
          <Icon name="camera" />
        </button>
        <FilePicker picker={picker} accept={PHOTOS} onChosen={attach} />
        <div class="field" data-text={text}>
          <textarea
            ref={field}
            rows={1}
            dir="auto"
            aria-label="Message"
            placeholder="Message"
            enterkeyhint="send"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => isSendKey(event) && submit(event)}
          />
          <button type="submit" class="send" aria-label="Send" disabled={!canSend}>
            <Icon name="up" />
          </button>
        </div>
      </div>
      {dragging && <p class="drop-hint">Drop to add the photo</p>}
    </form>
  );
}
