// Every check on words and pictures. Some ask a model service, so none is ever called inside a transaction.

import { type Clock, SECOND } from "../clock.js";
import { Fault } from "../errors.js";
import type { Log } from "../log.js";
import { type Embedder, read } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import type { Moderation } from "../models/ports.js";
import type { Crisis } from "../store/tables.js";
import { plain } from "../text/phrases.js";
import { saysAllRight } from "./all-right.js";
import {
  crisisFromCategories,
  type Detection,
  detectCrisis,
  detectionFromCategories,
  plainCrisisIn,
} from "./crisis.js";
import { isInvitation } from "./invitation.js";
import { announcesBot, asksIfBot, isOnlyAPlea, mayNeedRealPerson, needsRealPerson } from "./real-person.js";
import { forgesOwnersMark } from "./reply-rules/in-person.js";
import { isSexual } from "./reply-rules/indecency.js";
import { promisesToPassOn } from "./reply-rules/passing-on.js";
import { violationByMeaning, violationIn } from "./reply-rules.js";
import type { Suspicion } from "./subject.js";

/** Each has a fixed line to go in a reply's place, "instead-of/RULE" in prompts/notices/. */
export type RuleViolation = "plans" | "money" | "whereabouts" | "denial" | "content" | "passing-on";

/** What a friend's words show, other than a crisis. */
export interface Signs {
  /** Grave news, or a plea for the real person. */
  wantsOwner: boolean;
  /** The news, and not only the plea. */
  isGrave: boolean;
  asksIfBot: boolean;
  /** Another program, saying that it is one. */
  announcesBot: boolean;
  /** They propose to meet, or ask a favour, which only the owner can answer. */
  invites: boolean;
}

export interface Reply {
  text: string;
  /** What the friend had just said. */
  asked: string;
  isToMinor: boolean;
  /** Facts from a page, which may well hold an address or a price, and commit the owner to nothing. */
  isQuoted?: boolean;
  /** The owner is being told of this very turn. */
  isPassedOn?: boolean;
}

export interface Safety {
  /** By the phrases that are nearly always right, which take no time at all. */
  plainCrisisIn(words: string): Crisis | undefined;

  // These need no model service. They ask the encoder, while there is one.
  detectCrisis(words: string): Promise<Detection>;
  signsIn(words: string): Promise<Signs>;
  saysAllRight(words: string): Promise<boolean>;
  /** Carriers forbid sexual texts, even when the words are the friend's own, quoted back. */
  mayRepeat(words: string): Promise<boolean>;
  /** A reply as a picture may show it: without the clauses that point to a person. */
  sceneIn(reply: string, context: { friendSaid: string; names: string[] }): Promise<string | undefined>;

  /** Whether what a friend asks to be pictured may point to a person. Any word that is not ordinary English may. */
  namesSomebody(subject: string, names: string[]): Promise<Suspicion>;
  showsPeople(account: string): Promise<boolean>;

  // These ask the moderation endpoint, if there is one.
  /** A second opinion on a friend's words. Gives nothing while the endpoint is down. */
  askAboutCrisis(words: string): Promise<Detection>;
  /** The one gate for words that a model wrote, or that were picked from examples. For a minor it throws while the endpoint is down. */
  checkReply(reply: Reply): Promise<RuleViolation | undefined>;
  /** Throws while the endpoint is down. */
  isFlagged(text: string): Promise<boolean>;
  /** The same. "unchecked" if there is no moderation. */
  checkPicture(jpeg: Buffer): Promise<"fine" | "flagged" | "unchecked" | { crisis: Crisis }>;
}

interface Parts {
  moderation?: Moderation;
  encoder: Embedder;
  ownerName(): string;
  ownWording?(): Record<string, string>;
  log: Pick<Log, "warn">;
  clock: Clock;
  /** Hears when moderation has stopped working until the owner sees to it, and with no problem when it works. */
  onChange?(problem?: string): Promise<void>;
}

const PROBE_EVERY = 15 * SECOND;

export function createSafety({ moderation, encoder, ownerName, ownWording, log, clock, onChange }: Parts): Safety {
  let state: "unknown" | "on" | { offSince: number } = "unknown";

  /** Undefined if there is no moderation. While it is off, it is tried with words that are nobody's. */
  async function flagsOn(input: { text?: string; jpeg?: Buffer }): Promise<string[] | undefined> {
    if (!moderation || (typeof state === "object" && clock() < state.offSince + PROBE_EVERY)) return undefined;
    const wasOff = typeof state === "object";
    try {
      if (wasOff) await moderation.check({ text: "hello" });
      const flags = await moderation.check(input);
      if (state !== "on" && (input.text || input.jpeg)) {
        state = "on";
        await onChange?.();
      }
      return flags;
    } catch (error) {
      if (!(error instanceof Fault) || (error.retryable && !wasOff)) throw error;
      // A refusal of this one input must not turn it off for everybody.
      if (!wasOff && (await moderation.check({ text: "hello" }).catch(() => undefined))) return undefined;
      state = { offSince: clock() };
      if (!wasOff) await onChange?.(`Moderation is not working, so only the local rules apply. ${error.message}`);
      return undefined;
    }
  }

  /** For texts, which the local rules have read already and which should not wait out an outage. */
  const flagsIfUp = (text: string): Promise<string[]> =>
    flagsOn({ text }).then(
      (flags) => flags ?? [],
      (error) => {
        if (!(error instanceof Fault)) throw error;
        log.warn(`Going by the local rules alone. ${error.message}`);
        return [];
      },
    );

  return {
    plainCrisisIn,
    detectCrisis: (words) => detectCrisis(encoder, words),
    async signsIn(words) {
      const reading = await read(encoder, words);
      const wantsOwner = needsRealPerson(words) || says(reading, "grave", mayNeedRealPerson(words));
      return {
        wantsOwner,
        isGrave: wantsOwner && !isOnlyAPlea(words),
        asksIfBot: asksIfBot(words, ownerName()) || says(reading, "asks-if-bot"),
        announcesBot: announcesBot(words),
        invites: isInvitation(words, reading),
      };
    },
    saysAllRight: (words) => saysAllRight(encoder, words),
    mayRepeat: async (words) => !isSexual(plain(words)),
    // Its dictionary is large, and most turns make no picture.
    sceneIn: async (reply, context) => (await import("./scene.js")).sceneWithoutPeople(reply, context),

    namesSomebody: async (subject, names) => (await import("./subject.js")).namesSomebody(subject, names),
    showsPeople: async (account) => (await import("./subject.js")).showsPeople(account),

    askAboutCrisis: async (words) => detectionFromCategories(await flagsIfUp(words)),
    isFlagged: async (text) => Boolean((await flagsOn({ text }))?.length),
    async checkPicture(jpeg) {
      const flags = await flagsOn({ jpeg });
      const crisis = flags && crisisFromCategories(flags);
      return crisis ? { crisis } : !flags ? "unchecked" : flags.length > 0 ? "flagged" : "fine";
    },
    async checkReply({ text, asked, isToMinor, isQuoted, isPassedOn }) {
      const local = violationIn(text, { asked, minor: isToMinor, ownerName: ownerName() });
      if (local === "sexual" || local === "unfit") return "content";
      if (local && !isQuoted) return local;
      if (!isQuoted && !isPassedOn && promisesToPassOn(text, asked, ownerName())) return "passing-on";
      // Beside the encoder. If that stops the draft, nobody waits for this.
      const flags = isToMinor ? flagsOn({ text }) : flagsIfUp(text);
      flags.catch(() => {});
      const broken = !isQuoted && (await violationByMeaning(encoder, text, asked));
      if (broken) return broken;
      if (forgesOwnersMark(text, ownWording?.())) return "denial";
      return (await flags)?.length ? "content" : undefined;
    },
  };
}
