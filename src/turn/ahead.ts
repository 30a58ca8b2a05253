// The turn's two slow calls, which may begin before they are known to be needed. Most texts are plain talk, so the
// persona drafts while the checks run. Work that was begun on a wrong guess is aborted, and never used.
import { isDeepStrictEqual } from "node:util";
import type { Job, Service } from "../service.js";
import { findRequests, type Matches } from "../skills/find-requests.js";
import type { Talk } from "../store/tables.js";
import type { TurnInput } from "./perceive.js";
import { type Answer, type Asking, beginReply } from "./reply.js";

export interface Ahead {
  /** Begins the reply to this talk, and the search of these texts for requests. */
  begin(talk: Talk | undefined, toMatch: number[]): void;
  matches(toMatch: number[]): Promise<Matches>;
  reply(talk: Asking): Promise<Answer>;
  stop(): void;
}

export function workAhead(service: Service, job: Job, input: TurnInput): Ahead {
  let stopTyping: (() => void) | undefined;
  let isAffordable = Promise.resolve(true);
  // Not until a model is asked, since the typing indicator cannot be taken back if it then chooses to say nothing.
  const showTyping = (): void => {
    stopTyping ??= service.channels.showTyping(input.to.address, "text", input.texts.at(-1));
  };
  const replies = speculate(job, (talk: Asking, signal) => {
    const begun = beginReply(service, { ...job, signal }, input, talk, showTyping);
    isAffordable = begun.isAffordable;
    return begun.answer;
  });
  // After the reply is paid for, so that the matcher can never take the last of the money from it.
  const searches = speculate(job, async (toMatch: number[], signal) => {
    const texts = input.texts.filter(({ id }) => toMatch.includes(id));
    return texts.length > 0 && (await isAffordable) ? findRequests(service, { ...input, texts }, signal) : [];
  });
  return {
    begin(talk, toMatch) {
      if (talk) void replies.run(talk);
      void searches.run(toMatch);
    },
    matches: searches.run,
    reply: replies.run,
    stop() {
      replies.stop();
      searches.stop();
      stopTyping?.();
    },
  };
}

/** Runs `work`, which never rejects, or gives the run that is under way for an equal input. */
function speculate<Input, Result>(job: Job, work: (input: Input, signal: AbortSignal) => Promise<Result>) {
  let latest: { input: Input; result: Promise<Result>; unwanted: AbortController } | undefined;
  return {
    run(input: Input): Promise<Result> {
      if (latest && isDeepStrictEqual(latest.input, input)) return latest.result;
      latest?.unwanted.abort();
      const unwanted = new AbortController();
      latest = { input, unwanted, result: work(input, AbortSignal.any([job.signal, unwanted.signal])) };
      return latest.result;
    },
    stop: () => latest?.unwanted.abort(),
  };
}
