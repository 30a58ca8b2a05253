import type { BlockReason } from "../../src/conversation/safeguards/restraint.js";
import type { Recipient } from "../../src/conversation/service.js";
import type { Crisis } from "../../src/safety/crisis.js";
import type { Call } from "../../src/skills/api/registry.js";
import type { Skill } from "../../src/skills/api/skill.js";
import type { TextWithAttachments } from "../../src/store/inbox.js";
import type { Step, Trace, Turn } from "../../src/store/tables.js";

/** A turn, with its attachments put into words. */
export interface TurnInput {
  turn: Turn;
  to: Recipient;
  texts: TextWithAttachments[];
}

/** What a turn calls for. Deciding changes nothing for the friend; `conclude` does all of that in one transaction. */
export interface Outcome {
  /** Overrides all the rest. */
  trouble?: Crisis;
  restraint?: BlockReason;
  wantsOwner?: boolean;
  calls?: Call<Skill>[];
  /** The name of a fixed line in prompts/notices/ to send. */
  notice?: string;
  bubbles?: string[];
  /** The persona failed. The commands go ahead, and the rest waits for a turn of its own. */
  putsOffTalk?: boolean;
  photo?: { momentId?: number; unasked?: boolean };
  intent?: Trace["intent"];
  steps?: Step[];
}

export type Decision = Outcome & { heard: TurnInput; machineStreak: number };

export interface Wait {
  waitUntil: number;
}
