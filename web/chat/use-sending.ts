import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MessageView } from "../../src/server/phone-view.js";
import { postMessage } from "./api.js";
import { keep, kept } from "./kept.js";
import type { Draft, ThreadMessage } from "./message.js";

type OwnMessage = ThreadMessage & Draft;

const UNSENT = "unsent";

/** What had not gone when the page was left. Words can be kept, but files cannot. */
function unsentBefore(): OwnMessage[] {
  return (kept<OwnMessage[]>(UNSENT) ?? []).map((message) => ({
    ...message,
    attachments: [],
    sending: false,
    failure: message.failure ?? "The page was closed first.",
    lacksPhotos: message.lacksPhotos || message.attachments.length > 0,
  }));
}

function withPhotos(photos: File[]) {
  return { photos, attachments: photos.map(({ name }) => ({ url: null, pending: true, description: name })) };
}

/** Shows each message at once and keeps it until the server's thread has it, so that a failed send loses nothing. */
export function useSending(stored: MessageView[], onSent: () => void) {
  const [own, setOwn] = useState(unsentBefore);
  useLayoutEffect(() => {
    const unsent = own.filter(({ sending, failure }) => sending || failure);
    keep(UNSENT, unsent.length > 0 && unsent.map((message) => ({ ...message, photos: [] })));
  }, [own]);
  // One request at a time, so that a caption cannot overtake its photo.
  const queue = useRef(Promise.resolve());
  const storedById = new Map(stored.map((message) => [message.id, message]));

  function isSettled({ id }: OwnMessage) {
    return storedById.get(id)?.attachments.every((attachment) => !attachment.pending);
  }

  useLayoutEffect(() => {
    if (own.some(isSettled)) setOwn((all) => all.filter((message) => !isSettled(message)));
  });

  function update(id: string, change: Partial<OwnMessage>) {
    setOwn((all) => all.map((message) => (message.id === id ? { ...message, ...change } : message)));
  }

  function discard(id: string) {
    setOwn((all) => all.filter((message) => message.id !== id));
  }

  function enqueue(message: OwnMessage) {
    const { id } = message;
    discard(id);
    setOwn((all) => [...all, { ...message, at: Date.now(), sending: true, failure: null }]);
    queue.current = queue.current
      .then(() => postMessage(id, message))
      .then(onSent)
      .then(
        () => update(id, { sending: false }),
        (error: Error) => update(id, { sending: false, failure: error.message }),
      );
  }

  function send(draft: Draft) {
    enqueue({
      ...draft,
      ...withPhotos(draft.photos),
      id: newId(),
      from: "friend",
      at: Date.now(),
      turnId: null,
      note: null,
    });
  }

  /** One that lacks its photos goes only with them, chosen again. */
  function retry(id: string, chosen: File[] = []) {
    const message = own.find((candidate) => candidate.id === id);
    if (!message || (message.lacksPhotos && chosen.length === 0)) return;
    enqueue(message.lacksPhotos ? { ...message, ...withPhotos(chosen), lacksPhotos: false } : message);
  }

  const messages: ThreadMessage[] = [
    ...stored.map((message) => ({ ...message, photos: own.find(({ id }) => id === message.id)?.photos })),
    ...own.filter(({ id }) => !storedById.has(id)),
  ];
  const latest = messages.findLast(({ from, sending, failure }) => from === "friend" && !sending && !failure);
  if (latest && storedById.has(latest.id)) latest.isDelivered = true;
  return { messages, send, retry, discard };
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP on a LAN. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
