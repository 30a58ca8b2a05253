// What a request for a picture points to: an earlier picture, a pet that the thread spoke of, or one of the owner's photos.

import { HOUR, MINUTE } from "../clock.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { oneLine, sharingWords, subjectWords } from "../text/subjects.js";
import { CHANGES, FOLLOWS_UP, type InView, POINTS_BACK } from "./asks-for-picture.js";
import { unseenPhotos, wordsFor } from "./camera-roll.js";
import { type PhotoParts, requestPhoto } from "./photo-request.js";
import { isAnimal, knownThings, type Thing, thingsIn } from "./things.js";

/** How long after a picture a bare "now at night" is about it, and how long "/pic now at night" is. */
const FOLLOWS = { inPlainWords: 30 * MINUTE, byCommand: 24 * HOUR };
const ROWS_LOOKED_AT = 12;
/** How many lines back "him" can point. */
const LINES_IN_MIND = 6;

const PRONOUN =
  /^(?:(?:him|her(?! (?!(?:in|on|at|with|and|asleep|\w+ing)\b))|(?:the|that) (?:little|wee|good|old) (?:guy|man|fella|lady|boy|girl|one))\b|(?<thing>it|that|them)(?=$| (?:in|on|at|with|\w+ing)\b))/i;
/** A subject that is still this, once the thread has been read, is a person for all that we know. */
export const SOMEBODY = /^(?:him\b|(?:her|them)(?:$| (?:in|on|at|with|and|asleep|\w+ing)\b))/i;
const PERSON =
  /\b(?:mum|mom|dad|mother|father|brother|sister|son|daughter|baby|wife|husband|partner|\w*friend|boss|nephew|niece|cousin|neighbou?r|gran\w*)\b|(?<=[\p{Ll},] )(?!\w+day)\p{Lu}\p{Ll}+/u;

export async function pictureInView(
  { store, clock }: Uses<"store" | "clock">,
  text: TextWithAttachments,
): Promise<InView> {
  if (text.attachments.length > 0) return "attached";
  const last = await lastPicture(store, text.friendId, clock() - FOLLOWS.inPlainWords);
  return last?.isLastWord ? (last.isOurs ? "ours" : "theirs") : undefined;
}

/** In this friend's thread, from either side. */
async function lastPicture(tx: Queries, friendId: number, since: number) {
  const ours = (await tx.outbox.latest(friendId, ROWS_LOOKED_AT)).filter((row) => reaches(row) && row.kind !== "alert");
  const theirs = await tx.inbox.latest(friendId, ROWS_LOOKED_AT);
  const pictures = [
    ...ours.flatMap(({ pictureId: id, createdAt: at, turnId }) => (id ? { id, at, turnId, isOurs: true } : [])),
    ...theirs.flatMap(({ attachments, receivedAt: at, turnId }) =>
      attachments.flatMap(({ pictureId: id, kind, sentAs }) =>
        id && kind !== "held" && sentAs !== "sticker" ? { id, at, turnId, isOurs: false } : [],
      ),
    ),
  ];
  const last = pictures
    .filter(({ at }) => at >= since)
    .sort((a, b) => a.at - b.at)
    .at(-1);
  const repliesSince = new Set(
    ours.filter((row) => last && row.createdAt > last.at && row.turnId !== last.turnId).map(({ turnId }) => turnId),
  );
  return last && { ...last, isLastWord: repliesSince.size <= 1 };
}

/** False if it is a change with nothing to change. The photo job screens it, and applies the limits, so that a refusal can be in the persona's own words. */
export async function requestSubject(
  service: PhotoParts,
  tx: Queries,
  to: Recipient,
  turnId: number,
  asked: string,
): Promise<boolean> {
  const [{ clock, models }, { friend, address }] = [service, to];
  let subject = oneLine(asked);
  const last = await lastPicture(tx, friend.id, clock() - FOLLOWS.byCommand);
  const isAttached = last && !last.isOurs && last.turnId === turnId && !/^(?:your|ur)\b/i.test(subject);
  const isPlainChange = CHANGES.test(subject) || FOLLOWS_UP.test(subject);
  if (isPlainChange && !last) return false;
  const isChange = isAttached || isPlainChange || POINTS_BACK.test(subject);
  const things = await knownThings(service, tx, friend);
  const pronoun = !isChange && PRONOUN.exec(subject);
  const meant = pronoun && (await lastSpokenOf(tx, friend.id, things, Boolean(pronoun.groups?.thing)));
  if (meant) subject = subject.replace(PRONOUN, () => meant.name ?? `your ${meant.what?.split(" ").at(-1)}`);
  const rollId = models.image || isChange ? undefined : await photoOf(tx, friend, subject, things);
  if (rollId || /^(?:it|that)$/i.test(subject))
    return !(await requestPhoto(service, tx, to, { turnId, scene: "", rollId }));
  const photo = await tx.photos.add({
    ...{ friendId: friend.id, addressId: address.id, turnId, scene: "", subject },
    baseId: isChange ? last?.id : undefined,
    state: "wanted",
    createdAt: clock(),
  });
  await tx.jobs.schedule("photo", photo.id, clock());
  return true;
}

/** The pet or thing that the thread last spoke of, unless a person has come up since. */
async function lastSpokenOf(tx: Queries, friendId: number, things: Thing[], isIt: boolean): Promise<Thing | undefined> {
  const ours = (await tx.outbox.latest(friendId, LINES_IN_MIND)).filter((row) => reaches(row) && row.kind !== "alert");
  const lines = [
    ...ours.flatMap(({ text, kind, createdAt: at }) =>
      kind === "disclosure" ? [] : { text, at, by: "owner" as const },
    ),
    ...(await tx.inbox.latest(friendId, LINES_IN_MIND)).map(({ text, receivedAt: at }) => ({
      text,
      at,
      by: "friend" as const,
    })),
  ].sort((a, b) => b.at - a.at);
  // "It" is whatever was said last, so it does not reach as far.
  for (const { text, by } of lines.slice(0, isIt ? LINES_IN_MIND / 2 : LINES_IN_MIND)) {
    const thing = thingsIn(text, things, by).find((one) => isIt || isAnimal(one) || /^\p{Lu}/u.test(one.name ?? ""));
    if (thing || (!isIt && PERSON.test(text))) return thing;
  }
  return undefined;
}

/** With no image model: a photo that is named as what they ask for, or whose caption has every word of it. */
async function photoOf(tx: Queries, friend: Friend, subject: string, things: Thing[]): Promise<number | undefined> {
  const unseen = await unseenPhotos(tx, friend);
  const named = thingsIn(subject, things, "friend").flatMap(({ photos }) => photos.map(({ id }) => id));
  const [fitting] = sharingWords(subject, unseen, wordsFor, Math.max(1, subjectWords(subject).size));
  return (fitting ?? unseen.find(({ id }) => named.includes(id)))?.id;
}
