// A picture whose subject a friend chose. It is theirs alone: it has no source, and no moment of the diary.

import { z } from "zod";
import { askUtility } from "../../src/delivery/ask-utility.js";
import { Fault } from "../../src/errors.js";
import { NO_PICTURE, whyNoPhoto } from "../../src/life/photo-request.js";
import { SOMEBODY } from "../../src/life/subjects.js";
import { knownThings, withoutNames } from "../../src/life/things.js";
import { blocksOn } from "../../src/people/blocks.js";
import { speakUnasked } from "../../src/reply/unasked.js";
import type { Job, Service } from "../../src/service.js";
import type { Friend, Photo } from "../../src/store/tables.js";
import { cut } from "../../src/text/cut.js";
import { fillPrompt } from "../../src/text/prompts.js";
import { reserveImageCall, runImageCall } from "./generate.js";
import { type Found, referencesFor, sayOf } from "./library.js";

const SUBJECT_LENGTH = 200;

const verdictShape = z.object({ verdict: z.enum(["unsure", "fine", "person", "indecent"]) });

const refusal = (problem: string): Fault => new Fault(problem, { retryable: false });

/** Throws a non-retryable `Fault` if it may not be made. Returns nothing if it has been cancelled. */
export async function makeAsked(
  service: Service,
  job: Job,
  wanted: Photo,
  subject: string,
): Promise<Found | undefined> {
  const { store, models, safety } = service;
  const friend = await store.friends.byId(wanted.friendId);
  // On a retry it has already been counted against their daily limit.
  const limit = wanted.prompt === null && (await whyNoPhoto(service, store, friend));
  if (limit || !models.image) throw refusal(limit || NO_PICTURE);
  const { shown, unnamed } = withoutNames(subject, await knownThings(service, store, friend), "friend");
  const isSomebody = !wanted.baseId && SOMEBODY.test(subject);
  if (isSomebody || subject.length > SUBJECT_LENGTH || !(await mayShow(service, job, friend, wanted, unnamed)))
    throw refusal("Its subject is a person, too long, or not decent.");

  const base = wanted.baseId ? await baseOf(service, job, wanted, wanted.baseId) : undefined;
  const known = await referencesFor(service, base ? undefined : subject, shown);
  const references = [...(base ? [base] : []), ...known.references.map(({ jpeg }) => jpeg)];
  const values = { subject: subject.replace(/["“”]/g, "'"), isEdit: Boolean(base), ...known.values };
  const prompt = fillPrompt("photo-asked", { ...service.persona().profile, ...values });
  if (await safety.isFlagged(prompt)) throw refusal("Moderation flagged its prompt.");

  const [model, request] = [models.image, { prompt, references, isEdit: values.isEdit }];
  const chargeId = await job.commit(async (tx) => {
    const locked = await tx.friends.lock(friend.id);
    const problem = wanted.prompt === null && (await whyNoPhoto(service, tx, locked));
    if (problem) throw refusal(problem);
    const id = await reserveImageCall(service, tx, { wanted }, model, request);
    if (id !== undefined && wanted.prompt === null)
      await tx.friends.addUse({ friendId: friend.id, kind: "photo", count: 1, at: service.clock() });
    return id;
  });
  if (chargeId === undefined) return undefined;
  const before = wanted.baseId && (await store.pictures.descriptions([wanted.baseId])).get(wanted.baseId);
  const description = before ? `${cut(before, SUBJECT_LENGTH)}, ${subject}` : subject;
  const [jpeg, caption] = await Promise.all([
    runImageCall(service, job, wanted, chargeId, model, request),
    sayOf(service, job, wanted, description),
  ]);
  return {
    picture: { jpeg, description },
    caption,
    origin: `${base ? "Changed" : "Made"} as they asked, for them alone.`,
  };
}

async function mayShow(
  service: Service,
  job: Job,
  friend: Friend,
  { turnId }: Photo,
  subject: string,
): Promise<boolean> {
  const { safety } = service;
  const isToMinor = Boolean(friend.minor);
  if (await safety.checkReply({ text: subject, asked: "", isToMinor, isQuoted: true })) return false;
  const names = [service.persona().profile.name, friend.name, friend.nickname].flatMap((name) => name ?? []);
  const suspicion = await safety.namesSomebody(subject, names);
  if (suspicion === "no") return true;
  // The rule is English, so it is sure of nothing in another language.
  if (suspicion === "surely" && (friend.language ?? "en") === "en") return false;
  const question = { name: "subject", shape: verdictShape, instructions: fillPrompt("subject-check"), maxTokens: 40 };
  const charge = { kind: "commands", friendId: friend.id, turnId } as const;
  const answer = await askUtility(service, charge, { ...question, material: subject }, job.signal);
  const verdict = answer?.verdict ?? "unsure";
  return verdict === "fine" || (verdict === "unsure" && suspicion === "perhaps");
}

/** The picture to edit. Unless we generated it without faces, the vision model must confirm that it shows nobody. */
async function baseOf(service: Service, job: Job, { friendId, turnId }: Photo, id: number): Promise<Buffer> {
  const { store, models, budget, safety } = service;
  const [jpeg, made] = [await store.pictures.jpeg(id), await store.photos.ofPicture(friendId, id)];
  if (!jpeg) throw refusal("The picture to start from is no longer stored.");
  if (made?.rollId) throw refusal("Your own photos are not given to a model to change.");
  const isOwnPhoto = made?.source?.startsWith("own ");
  if (made && !isOwnPhoto && !(made.momentId && service.persona().profile.photo_faces)) return jpeg;

  const request = { messages: [{ role: "user" as const, content: fillPrompt("see-people"), jpeg }], maxTokens: 120 };
  const charge = { kind: "vision", friendId, turnId } as const;
  // A small model on this machine ignores the question, so its silence on people would prove nothing.
  const seen =
    models.vision && !models.vision.isLocal && (await budget.spend(charge, models.vision, request, job.signal));
  if (await safety.showsPeople(seen ? seen.text : "")) throw refusal("The picture to start from may show people.");
  return jpeg;
}

/** The persona's own way of saying no, or else a fixed one. */
export async function refuse(service: Service, job: Job, wanted: Photo): Promise<{ kind: "reply"; text: string }> {
  const friend = await service.store.friends.byId(wanted.friendId);
  const fixed = service.outbox.notice(friend, "not-that-photo");
  if ((await blocksOn(service, service.store, friend)).length > 0) return { kind: "reply", text: fixed };
  // Not its subject, which may be nothing to show a model.
  const occasion = {
    purpose: "refusal",
    friend,
    turnId: wanted.turnId,
    note: fillPrompt("notes/refusing-photo"),
  } as const;
  const bubbles = await speakUnasked(service, job, occasion).catch(() => undefined);
  return { kind: "reply", text: bubbles?.[0] ?? fixed };
}
