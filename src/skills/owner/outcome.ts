// What passes between the command box and the owner's commands. Types only: web/ imports them.

/** A command, understood. */
export interface Order {
  key: string;
  variables: Record<string, string>;
  /** Set once the owner has said which friend they meant. */
  friendId?: number;
  confirmed?: boolean;
  /** If it came from the owner's phone: that phone, and the text. */
  addressId?: number;
  textId?: number;
  /** What was asked for in the same breath, and waits until this has been done. */
  next?: Pick<Order, "key" | "variables">[];
}

export interface Choice {
  label: string;
  order: Order;
  grave?: boolean;
}

export interface Outcome {
  say: string;
  /** Answers to what `say` asks. Nothing has been done yet. */
  choices?: Choice[];
  /** For a phone: what may follow what has been done, as buttons, and the friend with whom its answer is erased. */
  offers?: Choice[];
  about?: number;
  /** It says no more than that it worked. */
  isRoutine?: boolean;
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
