// The catch-up job, one for the whole service. Twilio does not repeat a webhook that we missed, so this reads its list.
import { setTimeout as sleep } from "node:timers/promises";
import type { ListedMessage } from "../src/channels/channel.js";
import { DAY, HOUR, MINUTE, SECOND } from "../src/clock.js";
import { consentAsked, latestMoment } from "../src/conversation/consent.js";
import { receive } from "../src/conversation/receive.js";
import type { Job, Service } from "../src/conversation/service.js";
import { Fault } from "../src/errors.js";
import type { SkipReason } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

const KEY = "twilio";
const EVERY = 3 * MINUTE;
/** Each reading goes back this far into the last: Twilio's list lags, and its clock is not ours. */
const OVERLAP = 15 * MINUTE;
const ANSWER_WITHIN = 6 * HOUR;
/** Further back, a text that we lack may be one that was erased on purpose. Only STOP and START are taken from there. */
const STORE_WITHIN = DAY;
/** A stop counts as long once the list has gone unread for this long. */
const LONG_STOP = 10 * MINUTE;
const LONGEST_HOLD = 20 * SECOND;

export const catchUp: Worker = {
  async run(service, job) {
    if (!service.channels.sms?.listReceived) return undefined;
    try {
      await fetchMissed(service, job);
      return service.clock() + EVERY;
    } catch (error) {
      // A passing fault gets a few quick retries from the runner. After those, the usual pace will do.
      if (!(error instanceof Fault) || (error.retryable && job.failures < 3)) throw error;
      service.log.warn(`Could not look for missed texts. ${error.message}`);
      return service.clock() + EVERY;
    }
  },
  giveUp: async ({ clock }) => clock() + EVERY,
};

/** Sets the job going. Nothing sent before `startedAt` is answered after a first start or a restore. */
export async function scheduleCatchUp({ store, channels, clock }: Service, startedAt: number): Promise<void> {
  if (!channels.sms?.listReceived) return;
  await store.marks.begin("answer-from", startedAt);
  const isFirstStart = (await store.marks.begin("read-from", startedAt)) === startedAt;
  await store.jobs.schedule("catch-up", KEY, clock() + (isFirstStart ? EVERY : 0));
}

/** After a long stop, waits a little for whichever worker is catching up, so that a missed STOP is known before a send. */
export async function untilCaughtUp({ store, channels, clock }: Service, stopping: AbortSignal): Promise<void> {
  if (!channels.sms?.listReceived) return;
  const isBehind = async () => ((await store.marks.get("read-from")) ?? clock()) < clock() - OVERLAP - LONG_STOP;
  const giveUpAt = clock() + LONGEST_HOLD;
  while (!stopping.aborted && clock() < giveUpAt && (await isBehind())) await sleep(100);
}

async function fetchMissed(service: Service, job: Job): Promise<void> {
  const { store, log } = service;
  const now = service.clock();
  const readFrom = await store.marks.begin("read-from", now);
  const answerFrom = Math.max(await store.marks.begin("answer-from", now), now - ANSWER_WITHIN);
  const listed = (await service.channels.sms?.listReceived?.(readFrom, await store.marks.whatsAppAddresses())) ?? [];

  const missed: ListedMessage[] = [];
  for (const message of listed) {
    const asked = consentAsked(message);
    // A webhook carries no time, so a keyword that came by one is dated by its arrival until now.
    if (asked) await store.marks.redateKeyword(message.externalId, latestMoment(asked, message.sentAt));
    const isInReach = asked || message.sentAt >= now - STORE_WITHIN;
    if (isInReach && !(await store.marks.isStored(message.externalId))) missed.push(message);
  }

  // All before any is stored, so that a photo and its caption fall into one burst.
  let trouble: unknown;
  const ready = [];
  for (const { listAttachments, ...message } of missed) {
    try {
      ready.push({ ...message, attachments: await listAttachments() });
    } catch (error) {
      // One message's media must hold up neither the others nor a STOP.
      const mayWait =
        error instanceof Fault && error.retryable && !consentAsked(message) && message.sentAt >= answerFrom;
      if (mayWait) trouble = error;
      else ready.push({ ...message, attachments: [] });
    }
  }

  const stops = missed.filter((message) => consentAsked(message) === "stop");
  for (const message of ready) {
    const isCalledOff = stops.some(({ from, sentAt }) => from === message.from && sentAt >= message.sentAt);
    const skip: SkipReason | undefined = isCalledOff ? "opted-out" : message.sentAt < answerFrom ? "late" : undefined;
    await receive(service, message, skip);
  }
  if (ready.length > 0) {
    log.warn(`Fetched ${ready.length} missed from Twilio. If the service was up, run \`npx understudy doctor\`.`);
  }
  if (trouble) throw trouble;
  await job.commit((tx) => tx.marks.set("read-from", Math.max(readFrom, now - OVERLAP)));
}
