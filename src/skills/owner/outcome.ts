// What passes between the command box and the owner's commands. Types only: web/ imports them.

/** A command, understood. */
export interface Order {
  key: string;
  variables: Record<string, string>;
  /** Set once the owner has said which friend they meant. */
  friendId?: number;
  confirmed?: boolean;
  /** The owner's phone, if it came as a text, whose sender may be forged. */
  addressId?: number;
  /** What was asked for in the same breath, and waits until this has been done. */
  next?: Pick<Order, "key" | "variables">[];
}

export interface Outcome {
  say: string;
  /** Answers to what `say` asks. Nothing has been done yet. */
  choices?: { label: string; order: Order; grave?: boolean }[];
  /** A page of the console to show, such as `friends/12`. */
  page?: string;
  /** The page is the answer, and not only where to look next. */
  isToShow?: boolean;
  /** One to pass on, which the page shows too. */
  link?: string;
  theme?: "light" | "dark" | "system";
  /** Commands to try instead. */
  examples?: string[];
}
