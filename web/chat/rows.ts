import type { ThreadMessage } from "./message.js";

/** A silence this long gets a time separator, and breaks a run of bubbles. */
const PAUSE_MS = 15 * 60_000;

export interface Row {
  message: ThreadMessage;
  afterPause: boolean;
  /** The last of one sender's run, which gets the tail. */
  endsRun: boolean;
  endsTurn: boolean;
}

export function toRows(messages: ThreadMessage[]): Row[] {
  const lastOfTurn = new Map(messages.map((message) => [message.turnId, message]));
  return messages.map((message, index) => {
    const previous = messages[index - 1];
    const next = messages[index + 1];
    return {
      message,
      afterPause: !previous || message.at - previous.at >= PAUSE_MS,
      endsRun: !next || next.from !== message.from || next.at - message.at >= PAUSE_MS,
      endsTurn: lastOfTurn.get(message.turnId) === message,
    };
  });
}

export function describeTime(at: number): { day: string; time: string; isToday?: boolean } {
  const date = new Date(at);
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  const time = date.toLocaleTimeString([], { timeStyle: "short" });
  if (date.toDateString() === today.toDateString()) return { day: "Today", time, isToday: true };
  if (date.toDateString() === yesterday.toDateString()) return { day: "Yesterday", time };
  return { day: date.toLocaleDateString([], { dateStyle: "medium" }), time };
}
