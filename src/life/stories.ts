// Asking for a story, and deciding on one. The story job does the work.

import { randomBytes } from "node:crypto";
import { DAY } from "../clock.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Story } from "../store/tables.js";
import { type DiaryParts, wantDiary } from "./diary.js";

/** As long as one lasts on Instagram. After that it is no longer of the day. */
export const STORY_KEPT = DAY;
/** A rate limit: each may cost a picture, and the owner's number can be forged. */
const STORIES_A_DAY = 5;

export function whyNotPostable({ settings }: Uses<"settings">): string | undefined {
  if (!settings.instagram) return "To post it from here, set INSTAGRAM_TOKEN and INSTAGRAM_ACCOUNT_ID.";
  return settings.publicUrl
    ? undefined
    : "Instagram fetches the picture itself, so posting needs PUBLIC_URL or --tunnel.";
}

/** The owner has taken its moment out of the diary, or reworded it. It is not stored, since they may undo that. */
export async function hasLostMoment({ diary }: Queries, { momentId }: Story): Promise<boolean> {
  return momentId !== null && !(await diary.moment(momentId));
}

/** Whether it may still be shown, downloaded or approved. */
export async function isCurrent({ clock }: Uses<"clock">, tx: Queries, story: Story): Promise<boolean> {
  if (story.state === "dropped" || story.changedAt < clock() - STORY_KEPT) return false;
  return story.state !== "proposed" || !(await hasLostMoment(tx, story));
}

/** One that is waiting from the last day is shown again. `addressId` is the phone to show it on. */
export async function proposeStory(service: DiaryParts, tx: Queries, addressId: number | null = null): Promise<void> {
  const now = service.clock();
  if (service.persona().isSample) throw new UserError("A story is from your own day. Make your persona first.");
  const recent = (await tx.stories.latest(STORIES_A_DAY)).filter(({ createdAt }) => createdAt > now - DAY);
  let [story] = recent;
  if (story?.state === "approved") throw new UserError("The last story is still being posted.");
  if (story && (await hasLostMoment(tx, story)))
    await tx.stories.move(story.id, ["proposed"], { state: "dropped", jpeg: null });
  const isOpen =
    story &&
    (await tx.stories.move(story.id, ["wanted", "making", "proposed"], { addressId: addressId ?? story.addressId }));
  if (!story || !isOpen) {
    if (recent.length === STORIES_A_DAY)
      throw new UserError(`That is ${STORIES_A_DAY} stories in a day. Try tomorrow.`);
    await wantDiary(service, tx);
    story = await tx.stories.add({
      token: randomBytes(16).toString("hex"),
      state: "wanted",
      addressId,
      createdAt: now,
      changedAt: now,
    });
  }
  await tx.jobs.schedule("story", story.id, now);
}

/** Approves this story and no later one. Idempotent. */
export async function approveStory(
  service: Uses<"store" | "settings" | "clock">,
  id: number,
  addressId: number | null = null,
) {
  const problem = whyNotPostable(service);
  if (problem) throw new UserError(problem);
  await service.store.transaction(async (tx) => {
    const changes = { state: "approved", problem: null, addressId, changedAt: service.clock() } as const;
    const story = await tx.stories.byId(id);
    const isWaiting = story && (await isCurrent(service, tx, story)) && (await tx.stories.jpeg(id));
    if (isWaiting && (await tx.stories.move(id, ["proposed"], changes)))
      return tx.jobs.schedule("story", id, service.clock());
    const { state } = (await tx.stories.byId(id)) ?? {};
    if (state !== "approved" && state !== "published")
      throw new UserError("That story is no longer waiting. Ask for a new one.");
  });
}
