// The hello job, one for each friend who has opened their invitation: greets them, after the disclosure.

import { HOUR } from "../src/clock.js";
import { Fault } from "../src/errors.js";
import { blocksOn } from "../src/people/blocks.js";
import { speakUnasked } from "../src/reply/unasked.js";
import type { Service } from "../src/service.js";
import type { Queries } from "../src/store/store.js";
import type { Friend } from "../src/store/tables.js";
import { fillPrompt } from "../src/text/prompts.js";
import { queueOpeningTurn } from "./check-in.js";
import type { Worker } from "./runner.js";

/** A greeting and nothing else, so that it tells of nothing and names nobody. */
const BARE_GREETING =
  /^(?:he+y+a?|hi+(?:ya)?|hello+|yo+|hola|o+i+|olá|salut|coucou|ciao|hallo|moin)(?: there| you)?[^\p{L}\p{N}]{0,6}$/iu;

export const hello: Worker = {
  async run(service, job) {
    const { store, clock } = service;
    const friend = await store.friends.byId(Number(job.key));
    const [address] = await store.friends.addresses(friend.id);
    if (!address || !(await isWaiting(service, store, friend))) return undefined;
    const note = fillPrompt("notes/hello");
    const written = await speakUnasked(service, job, { purpose: "check-in", friend, note }).catch((error) => {
      // A plain hello now is better than a clever one after the retries.
      if (!(error instanceof Fault)) throw error;
    });
    const bubbles = written ?? [ownGreeting(service, friend)];

    await job.commit(async (tx) => {
      const to = { friend: await tx.friends.lock(friend.id), address };
      if (!(await isWaiting(service, tx, to.friend))) return;
      const reason = "They opened their invitation.";
      await queueOpeningTurn(service, tx, to, { bubbles, reason, expiresAt: clock() + HOUR });
    });
    return undefined;
  },
};

/** Once they have written, the reply is the greeting. So is anything that the owner has sent. */
async function isWaiting(service: Service, tx: Queries, friend: Friend): Promise<boolean> {
  const [texts, [sent]] = [await tx.inbox.latest(friend.id, 5), await tx.outbox.latest(friend.id, 1)];
  const hasWritten = texts.some(({ reason }) => reason !== "keyword" && reason !== "stranger");
  // With no texts at all, they have been erased.
  if (hasWritten || texts.length === 0 || (sent && sent.kind !== "disclosure")) return false;
  return (await blocksOn(service, tx, friend)).length === 0;
}

function ownGreeting({ persona, outbox }: Service, friend: Friend): string {
  const { voice, profile } = persona();
  const theirs = profile.fallbacks.hello ? [] : (voice?.smallTalk("hey hi hello").flatMap(({ me }) => me) ?? []);
  return theirs.find((bubble) => BARE_GREETING.test(bubble)) ?? outbox.notice(friend, "hello");
}
