import type { MessageView } from "../../src/server/phone-view.js";

/** What the composer hands over. */
export interface Draft {
  text: string;
  photos: File[];
}

/** A message as the thread shows it: one that the server has, or one still on its way there. */
export interface ThreadMessage extends MessageView {
  /** The sender's own copies of the attachments, in order, shown until the server has looked at them. */
  photos?: File[];
  sending?: boolean;
  /** Why it could not be sent. */
  failure?: string | null;
  /** It had photos, which a reload has lost. */
  lacksPhotos?: boolean;
  /** It is the sender's latest, and the server has it. */
  isDelivered?: boolean;
  /** One of ours that did not reach the friend. */
  unsent?: boolean;
}
