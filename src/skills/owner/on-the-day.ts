// The owner's commands about the day: what friends have told of theirs, and what happened in the owner's own.

import { z } from "zod";
import { addToDay, takeFromDay } from "../../life/today.js";
import { awaitingAnswer } from "../../people/digest.js";
import { type OwnerCommand, phrasing } from "./command.js";

/** Each is a message of its own. */
const SENT_AGAIN = 10;

export const DAY_COMMANDS: OwnerCommand[] = [
  {
    key: "digest",
    ask: () => "Text you the digest?",
    about: "Show who has written today, their news, and what awaits an answer.",
    examples: ["digest", "what did I miss?"],
    variables: z.object({}),
    slash: phrasing("digest", "(?:(?:show|open|send)(?: me)? )?(?:the |my )?digest|what did i miss|catch me up"),
    async run({ store, clock }, _variables, { addressId }) {
      if (!addressId) return { say: "Here it is.", page: "digest", isToShow: true };
      // A job, since a model may be slow, and the next command must not wait for it.
      await store.jobs.schedule("digest", addressId, clock());
      return { say: "" };
    },
  },
  {
    key: "today",
    ask: (_name, { words }) =>
      words ? `Add “${words}” to the diary, which friends hear of?` : "Text you the journal?",
    about: "Add something that the owner really did today to the diary.",
    examples: ["/today swam in the river"],
    variables: z.object({ words: z.string().optional().describe("What they did, exactly as it was written") }),
    slash: { usage: "/today swam in the river", pattern: /^(?:\/today\b|today:)[:,]? ?(?<words>.*)$/i },
    async run(service, { words = "" }, { textId }) {
      const { inbox } = service.store;
      const [text] = textId ? await inbox.withAttachments(await inbox.byIds([textId])) : [];
      if (!words && !text?.attachments.length) return { say: "Here it is.", page: "journal", isToShow: true };
      const added = await addToDay(service, words, text);
      const photo = added.photos.length > 0 ? " Friends may be sent the photo, but not guests, minors or groups." : "";
      const undo = { label: "Undo", order: { key: UNDO_TODAY.key, variables: { added: JSON.stringify(added) } } };
      return { say: `Added to the diary, at ${added.times.join(", ")}.${photo}`, page: "journal", offers: [undo] };
    },
  },
];

export const UNDO_TODAY: OwnerCommand = {
  key: "undo-today",
  about: "Take that out of the diary.",
  examples: [],
  variables: z.object({ added: z.string() }),
  run: (service, { added = "" }) =>
    takeFromDay(service, JSON.parse(added)).then(() => ({ say: "Taken out of the diary." })),
};

/** A reply to the digest goes to nobody, so each thing in it that waits is sent again as an alert. */
export const SEND_WAITING: OwnerCommand = {
  key: "send-waiting",
  about: "Send what awaits an answer.",
  examples: [],
  variables: z.object({}),
  async run(service) {
    const { store, clock } = service;
    const waiting = await awaitingAnswer(service);
    await store.transaction(async (tx) => {
      for (const [index, { id }] of waiting.slice(-SENT_AGAIN).entries()) {
        await tx.alerts.update(id, { textedAt: null });
        await tx.jobs.schedule("alert", id, clock() + index);
      }
    });
    const more = waiting.length > SENT_AGAIN ? `Here are the latest ${SENT_AGAIN}. /digest has the rest.` : "";
    return { say: waiting.length > 0 ? more : "Nothing awaits an answer now." };
  },
};
