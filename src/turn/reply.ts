// Has the persona answer a turn's talk, paid for in advance, and decides what picture goes with it.

import { contentsOf, ownWords } from "../delivery/inbox/contents.js";
import { classifyToday } from "../life/asks-of-day.js";
import { lookingBack, neverAsToday, unseenPhotos, wordsFor } from "../life/camera-roll.js";
import { momentNote } from "../life/day.js";
import { type DaysSoFar, freshMoment, waitForDiary, whatToTell } from "../life/diary.js";
import type { PhotoWish } from "../life/photo-request.js";
import type { Micros } from "../models/ports.js";
import { mayAskOwner } from "../people/questions.js";
import { composeReply, type Reply } from "../reply/compose.js";
import { loadContext } from "../reply/context.js";
import type { Spend } from "../reply/drafts.js";
import { addSteadyNote, mayConfideIn } from "../reply/read-ahead.js";
import type { ReplyContext } from "../reply/request.js";
import type { Job, Service } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Friend, Hint, Talk, Trace } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";
import type { TurnInput } from "./perceive.js";
import { mayStayQuiet } from "./quiet.js";

/** Money for a first bubble of this length, in any alphabet, is held before the model is called. */
export const ASSURED_LENGTH = 132;
const COSTLIEST_BUBBLE = { text: "ж".repeat(ASSURED_LENGTH) };

export type Answer =
  | (Reply & { intent: Trace["intent"]; asked: string; photo?: Pick<PhotoWish, "momentId" | "rollId" | "unasked"> })
  /** Today's diary is still being written. */
  | { kind: "waiting"; until: number }
  | { kind: "failed"; error: unknown };

/** What the persona is asked for. With `needsWords` it may neither react nor stay silent. */
export type Asking = Talk & { needsWords?: true };

/** Neither rejects. `isAffordable` is known as soon as the first call is paid for, so other work can start beside it. */
export function beginReply(service: Service, job: Job, input: TurnInput, talk: Asking, onWriting: () => void) {
  const { budget } = service;
  let onPaid: (isAffordable: boolean) => void;
  const isAffordable = new Promise<boolean>((resolve) => {
    onPaid = resolve;
  });
  const settling: Promise<void>[] = [];
  const spend: Spend = async (model, request) => {
    job.signal.throwIfAborted();
    onWriting();
    const chargeId = await job.commit(async (tx) =>
      reserveReply(service, tx, input, await budget.mostFor(tx, model, request)),
    );
    if (chargeId === undefined) return undefined;
    void job.yieldToWebhooks().then(() => {
      onPaid(true);
      service.threads.encode(input.turn.friendId, service.encoder);
    });
    const output = await budget.runReserved(chargeId, model, request, job.signal);
    // Beside the guards. If it fails, the larger sum that was reserved stands.
    settling.push(job.yieldToWebhooks().then(() => budget.settle(chargeId, output.cost).catch(() => {})));
    return output.askAgain ? Promise.all(settling).then(() => spend(model, request)) : output;
  };
  const answer = reply(service, job, input, talk, spend)
    .catch((error): Answer => ({ kind: "failed", error }))
    .finally(() => Promise.all(settling));
  void answer.then((given) => onPaid(!(given.kind === "nothing" && given.why === "over-budget")));
  return { answer, isAffordable };
}

async function reply(service: Service, job: Job, input: TurnInput, talk: Asking, spend: Spend): Promise<Answer> {
  const { store } = service;
  const texts = input.texts.filter(({ id }) => talk.textIds.includes(id));
  const asked = ownWords(texts).join("\n");
  // Read again, since a command may have changed them.
  const [friend, intent, quiet] = await Promise.all([
    store.friends.byId(input.turn.friendId),
    asked ? classifyToday(service.encoder, asked) : null,
    talk.needsWords ? undefined : mayStayQuiet(service, input, talk),
  ]);
  const isAboutDay = intent?.label === "today";
  const until = isAboutDay && (await waitForDiary(service));
  if (until) return { kind: "waiting", until };
  // A minor's reply needs moderation, so no further draft is paid for until that answers.
  if (friend.minor && job.failures > 0) await service.safety.isFlagged("hello");

  const shown = [...input.askedAbout, ...texts];
  const { context, days, steps, moment, older, isSerious } = await contextFor(service, friend, shown, {
    talk,
    isAboutDay,
    quiet,
  });
  const composed = await composeReply(service, context, {
    purpose: "reply",
    spend,
    // A small model also gives the mark for a bare photo, which asks nothing.
    mayAskOwner: async () => asked !== "" && mayAskOwner(service, store, friend.id),
  });
  steps.push({ label: "Moment", lines: moment ? [`${moment.time} ${moment.text}`] : [] }, ...composed.steps);
  const answer = { ...composed, intent, asked, steps };
  if (answer.kind !== "texts" || isSerious) return answer;
  if (older) answer.bubbles = await neverAsToday(service, friend, answer.bubbles, older);
  if (answer.isConfidential) return answer;
  if (!isAboutDay) return { ...answer, photo: await unaskedPhoto(service, friend, days, answer.bubbles) };
  const rollId = (older ?? moment?.photo)?.id;
  return { ...answer, photo: rollId ? { rollId } : { momentId: moment?.id } };
}

export function hintNote(hint: Hint): string {
  return fillPrompt(`notes/hints/${hint}`);
}

/** What the persona is told, to answer these texts. */
export async function contextFor(
  service: Service,
  friend: Friend,
  texts: TextWithAttachments[],
  { talk, isAboutDay, quiet }: { talk: Talk; isAboutDay: boolean; quiet: ReplyContext["mayStayQuiet"] },
) {
  const isGrave = talk.hints.includes("grave-news");
  const said = contentsOf(texts, service.modelProfile(), { withCommands: isGrave });
  const { context, days, steps } = await loadContext(service, friend, said);
  // The moment is picked first, so that the words and the picture tell of the same thing.
  const { moment, older } = isAboutDay ? await whatToTell(service, friend, days) : {};
  const isSerious = talk.hints.includes("passed-on") || talk.hints.includes("low");
  const back = older && !isSerious ? lookingBack(older) : undefined;
  const told = isAboutDay ? (back?.words ?? (moment ?? days.photographed[0] ?? days.askedAbout[0])?.text) : undefined;
  const kinds = texts.flatMap(({ attachments }) => attachments.map(({ kind }) => kind));
  for (const hint of talk.hints) {
    if (hint === "talk-only") addSteadyNote(context, hintNote(hint));
    else context.notes.push(hintNote(hint));
  }
  if (moment) context.notes.push(momentNote("tell", moment, service.today()));
  // A caption names no deed, and a small model would invent one that has nothing to do with it.
  if (moment?.photo) context.notes.push(fillPrompt("notes/own-photo", { shows: moment.text }));
  if (back) context.notes.push(back.note);
  context.mayConfide = mayConfideIn(friend);
  context.isPassedOn = talk.hints.includes("passed-on");
  context.mayStayQuiet = quiet;
  context.saidAt = texts.at(-1)?.receivedAt;
  context.readingSpeed = service.localModels.of("persona")?.readingSpeed();
  context.showsPhoto = kinds.includes("photo");
  Object.assign(context, { isSerious: isSerious || isGrave, hasToTell: isAboutDay });
  // With no model it does not guess at what it was sent, or at serious news.
  if (!isSerious && kinds.every((kind) => kind === "voice")) context.stock = { theDay: told ? [told] : undefined };
  return { context, days, steps, moment, older, isSerious };
}

/** Reserves the call and the first texts together, so that no reply is paid for that could not then be sent. */
async function reserveReply(
  { budget, outbox, channels }: Service,
  tx: Queries,
  { turn, to }: TurnInput,
  amount: Micros,
) {
  await tx.friends.lock(turn.friendId);
  if (!(await tx.turns.isOpen(turn))) return undefined;
  const owner = { friendId: turn.friendId, turnId: turn.id };
  const call = { kind: "reply", amount, ...owner } as const;
  if (await tx.ledger.isHeld(turn.id)) return (await budget.reserve(tx, [call]))?.[0];
  const held = channels.policy(to.address).price(COSTLIEST_BUBBLE) + (await outbox.priceOfDisclosure(tx, to));
  return (await budget.reserve(tx, [call, { kind: "held", amount: held, ...owner }]))?.[0];
}

/** A reply that tells of something done or seen earns a photo: that moment's, if it is one from the diary. */
async function unaskedPhoto(service: Service, friend: Friend, days: DaysSoFar, bubbles: string[]) {
  const words = bubbles.join("\n");
  if (!service.tellsOfDoing(words)) return undefined;
  const recent = (await unseenPhotos(service.store, friend)).filter(({ day }) => day && days.days.includes(day));
  const [own] = sharingWords(words, recent, wordsFor, 2);
  if (own) return { unasked: true, rollId: own.id };
  const [told] = sharingWords(words, days.moments.toReversed(), ({ text }) => text, 2);
  if (told && !(await freshMoment(service, friend.id, [told]))) return undefined;
  return { unasked: true, momentId: told?.id };
}
