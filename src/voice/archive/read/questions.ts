// What an archive may leave open, and only its owner knows.
import { UserError } from "../../../errors.js";

export interface Choice {
  value: string;
  label: string;
}

/** The senders of one chat, and the name that the export gives it. */
export interface Roster {
  members: { key: string; name: string }[];
  isGroup: boolean;
  title?: string;
}

/** Its message names the flag that settles it. `ReadOptions.answer` can settle it instead. */
export class OpenQuestion extends UserError {
  constructor(
    refusal: UserError,
    readonly option: "me" | "dateOrder",
    readonly question: string,
    readonly choices: Choice[],
    readonly rosters: Roster[] = [],
  ) {
    super(refusal.message);
  }
}
