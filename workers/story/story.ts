// The story job, one for each story: makes it, shows it to the owner, and posts it once they have approved it.

import { DAY, HOUR, localTime } from "../../src/clock.js";
import type { NewMessage, Recipient } from "../../src/delivery/outbox/outbox.js";
import { ownersPhones } from "../../src/delivery/outbox/owners-phones.js";
import { UserError } from "../../src/errors.js";
import { proposeStory, whyNotPostable } from "../../src/life/stories.js";
import type { Job, Service } from "../../src/service.js";
import { withButtons } from "../../src/skills/owner/buttons.js";
import { newCode } from "../../src/skills/owner/codes.js";
import { POST_STORY } from "../../src/skills/owner/general.js";
import type { Queries } from "../../src/store/store.js";
import type { Story } from "../../src/store/tables.js";
import type { Worker } from "../runner.js";
import { make } from "./make.js";
import { post } from "./post.js";

/** Long, since the owner may be busy when the story comes. */
const CODE_LASTS_HOURS = 12;
/** By then most of the day has happened. */
const PROPOSE = { from: 17, until: 21 };

export const story: Worker = {
  async run(service, job) {
    const current = () => service.store.stories.byId(Number(job.key));
    const before = await current();
    if (before?.state === "approved") {
      const outcome = await post(service, job, before);
      if (typeof outcome === "number") return outcome;
      await conclude(service, job, outcome.problem);
    } else if (before?.state === "wanted" || before?.state === "making") {
      const waitUntil = await make(service, job, before);
      if (waitUntil) return waitUntil;
    }
    const after = await current();
    if (before?.state !== "approved" && after?.state === "proposed" && after.addressId)
      await job.commit((tx) => show(service, tx, after));
    return undefined;
  },
  giveUp: (service, job, problem) => conclude(service, job, problem).then(() => undefined),
};

/** One that Instagram was never asked to publish can be approved again. */
async function conclude(service: Service, job: Job, problem?: string): Promise<void> {
  await job.commit(async (tx) => {
    const was = await tx.stories.byId(Number(job.key));
    if (!was) return;
    const isUnsent = was.state === "approved" && was.publishes === 0;
    const state = !problem ? "published" : isUnsent ? "proposed" : "failed";
    const words =
      problem &&
      `${problem} ${was.publishes > 0 ? "It may have gone live, so look before you post another." : "Nothing was posted."}`;
    const changes = { state, problem: words ?? null, addressId: null, changedAt: service.clock() } as const;
    const reset = isUnsent && { containerId: null };
    const hasMoved = await tx.stories.move(was.id, ["wanted", "making", "approved"], { ...changes, ...reset });
    if (hasMoved && was.addressId)
      await tell(service, tx, await recipientAt(tx, was.addressId), words ?? "Your story is live.");
  });
}

async function show(service: Service, tx: Queries, { id, addressId, caption }: Story): Promise<void> {
  const to = await recipientAt(tx, Number(addressId));
  const order = { key: POST_STORY.key, variables: { id: String(id) }, confirmed: true, addressId: Number(addressId) };
  const [mayPost, hasButtons] = [!whyNotPostable(service), service.channels.isTrusted(to.address)];
  const code = mayPost && !hasButtons && (await newCode(service, tx, to.friend.id, order, CODE_LASTS_HOURS * HOUR));
  const choices = mayPost && hasButtons ? [{ label: "Post on Instagram", order }] : [];
  const buttons = withButtons(choices, service.clock() + CODE_LASTS_HOURS * HOUR);
  const how = code
    ? `To post this picture on Instagram, reply ${code} within ${CODE_LASTS_HOURS} hours.`
    : `It is in the Journal too, to download. ${whyNotPostable(service) ?? ""}`;
  await tell(service, tx, to, `A story: "${caption}"\n${how}`.trim(), await tx.stories.jpeg(id), buttons);
  await tx.stories.move(id, ["proposed"], { addressId: null });
}

async function recipientAt(tx: Queries, addressId: number): Promise<Recipient> {
  const address = await tx.friends.address(addressId);
  return { address, friend: await tx.friends.lock(address.friendId) };
}

async function tell(
  service: Service,
  tx: Queries,
  to: Recipient,
  text: string,
  jpeg?: Buffer,
  more?: Partial<NewMessage>,
): Promise<void> {
  const picture = jpeg && { friendId: to.friend.id, jpeg, description: "A story", createdAt: service.clock() };
  const pictureId = picture && (await tx.pictures.add(picture));
  await service.outbox.enqueue(tx, to, { ...more, kind: "alert", text, pictureId, tier: "kept-back" });
}

/** One for the whole service: applies STORY_EVERY_DAYS. */
export const storyDue: Worker = {
  async run(service, job) {
    const { storyEveryDays } = service.settings;
    if (!storyEveryDays) return undefined;
    const now = service.clock();
    const { hour } = localTime(now, service.persona().profile.timezone);
    const [last] = await service.store.stories.latest(1);
    const isDue = !last || now >= last.createdAt + storyEveryDays * DAY - (PROPOSE.until - PROPOSE.from) * HOUR;
    if (isDue && hour >= PROPOSE.from && hour < PROPOSE.until) {
      const proposing = job.commit(async (tx) =>
        proposeStory(service, tx, (await ownersPhones(service, tx))[0]?.address.id),
      );
      await proposing.catch((error) => (error instanceof UserError ? undefined : Promise.reject(error)));
    }
    return now + HOUR;
  },
  giveUp: async ({ clock }) => clock() + HOUR,
};
