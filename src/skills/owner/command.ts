import type { z } from "zod";
import type { Service } from "../../service.js";
import type { ListedFriend } from "../../store/records.js";
import type { Matchable } from "../api/registry.js";
import type { Order, Outcome } from "./outcome.js";

/** A command of the owner's. Its `slash` form is the plain phrasings that need no model. */
export type OwnerCommand = GeneralCommand | FriendCommand;

type Variables = Record<string, string>;

interface Common extends Matchable {
  /** From a phone that can be forged, it needs no code: it sends, resumes, lets in, reveals and destroys nothing. */
  isHarmless?: boolean;
  /** What the code is asked for, where there is no `confirm`. */
  ask?(name: string, variables: Variables): string;
}

interface GeneralCommand extends Common {
  run(service: Service, variables: Variables, from: Order): Promise<Outcome>;
}

/** Its variable `who` names a friend, who is found before it runs. */
interface FriendCommand extends Common {
  variables: z.ZodObject<{ who: z.ZodString }>;
  /** What it does with a number or an address that has never written. */
  runOnNew?(service: Service, handle: string): Promise<Outcome>;
  /** Asked first, for what cannot be taken back. */
  confirm?(name: string, variables: Variables): { question: string; yes: string };
  /** It sends something as the owner. Typed in its plain form on a phone that cannot be forged, it is not asked about. */
  isOwnWords?: boolean;
  runOn(service: Service, friend: ListedFriend, name: string, variables: Variables, from: Order): Promise<Outcome>;
}

/** The form of a command that needs no model: the whole text, with or without a slash, a "please" or a full stop. */
export function phrasing(usage: string, words: string): NonNullable<Matchable["slash"]> {
  const pattern = new RegExp(`^/?(?:(?:can|could) you )?(?:please )?(?:${words})(?:,? please)?[.!?]*$`, "i");
  return { usage, pattern };
}
