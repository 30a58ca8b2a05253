// An ordinary turn: the persona drafts a reply while the utility model looks for a command in the same words.
import { setTimeout as sleep } from "node:timers/promises";
import { beginReply } from "../../src/conversation/compose.js";
import { wordsOf } from "../../src/conversation/history.js";
import { loadContext, type Recollection } from "../../src/conversation/life/cue.js";
import { freshMoment } from "../../src/conversation/life/diary.js";
import { flagsOn } from "../../src/conversation/safeguards/moderation.js";
import type { Job } from "../../src/conversation/service.js";
import { today } from "../../src/conversation/spending.js";
import { describeError } from "../../src/errors.js";
import { soundsToLooks } from "../../src/persona/bubbles.js";
import { momentNote } from "../../src/persona/day.js";
import { sharingWords } from "../../src/persona/words.js";
import type { Call } from "../../src/skills/api/registry.js";
import type { App, Skill } from "../../src/skills/api/skill.js";
import { matchSkills } from "../../src/skills/match.js";
import { reaches } from "../../src/store/outbox.js";
import type { Outcome, TurnInput } from "./decision.js";

/** How long a finished draft waits for the match. */
const GRACE_MS = 1500;
/** Calls made beside the persona's wait up to this long, so that preparing them does not delay its request. */
export const HEAD_START_MS = 30;
const TRIES_TO_MATCH = 2;
const LINES_FOR_MATCHING = 4;

/** `talk` is the friend's own words, without descriptions of what they attached. */
export async function converse(app: App, job: Job, heard: TurnInput, talk: string): Promise<Outcome> {
  const { turn, to, texts } = heard;
  const { style } = app.settings.replies;
  const intent = talk ? app.classifyToday(talk) : null;
  const asksOfDay = intent?.label === "today";
  // A minor's reply needs moderation, so no further draft is paid for until that answers.
  if (to.friend.minor && job.failures > 0) await flagsOn(app, { text: talk || "hello" });

  const known = await loadContext(app, to.friend, wordsOf(texts, style));
  // The moment is picked first, so that the words and the picture tell of the same thing.
  const fresh = asksOfDay ? await freshMoment(app, to.friend.id, known.days.askedAbout) : undefined;
  const toTell = fresh ? [momentNote("tell", fresh, today(app))] : [];
  const cue = { ...known.cue, notes: [...known.cue.notes, ...toTell] };

  const draft = await beginReply(app, job, { turn, to, cue });
  if (!draft) return { intent, restraint: "budget" };
  // The same words are not paid for again and again while the persona model is down.
  const calls = await matchWithinGrace(app, heard, job.failures < TRIES_TO_MATCH ? talk : "", draft.words);
  if (calls.length > 0) return { intent, calls };

  const words = await draft.words;
  if (!words) return { intent, restraint: "budget" };
  const steps = [
    ...known.steps,
    { label: "Moment", lines: fresh ? [`${fresh.time} ${fresh.text}`] : [] },
    ...words.steps,
  ];
  if (words.breach) {
    const held = { label: "Held back", lines: [`The draft broke the rule on ${words.breach}:`, ...words.bubbles] };
    return { intent, notice: `instead-of/${words.breach}`, steps: [...steps, held] };
  }
  const reactsToPhoto =
    style === "tuned" && texts.some(({ attachments }) => attachments.some(({ kind }) => kind === "photo"));
  const bubbles = reactsToPhoto ? words.bubbles.map(soundsToLooks) : words.bubbles;
  const photo = asksOfDay ? { momentId: fresh?.id } : await unaskedPhoto(app, heard, known, bubbles.join("\n"));
  return { intent, bubbles, photo, steps };
}

/** Gives no calls if the match fails, or has found nothing a little after the draft is ready. */
async function matchWithinGrace(
  app: App,
  { turn, to }: TurnInput,
  talk: string,
  draft: Promise<unknown>,
): Promise<Call<Skill>[]> {
  const settled = draft.catch(() => {});
  const graceOver = settled.then(() => sleep(GRACE_MS, undefined, { ref: false }));
  if (!talk || !app.models.utility) return [];
  let hasMatched = false;
  const match = async (): Promise<Call<Skill>[]> => {
    await Promise.race([settled, sleep(HEAD_START_MS)]);
    const charge = { kind: "commands", friendId: to.friend.id, turnId: turn.id } as const;
    const said = { text: talk, earlier: await earlierLines(app, to.friend.id, turn.id) };
    return matchSkills(app, charge, app.skills.list(), said, () => {
      hasMatched = true;
    });
  };
  const matching = match().catch((error) => {
    app.log.warn({ friend: to.friend.id }, `Answering without looking for commands. ${describeError(error)}`);
    return [];
  });
  return Promise.race([matching, graceOver.then(() => (hasMatched ? matching : []))]);
}

/** With the service's own questions, which the persona's history leaves out. */
async function earlierLines({ store }: App, friendId: number, turnId: number): Promise<string[]> {
  const [theirs, ours] = await Promise.all([
    store.inbox.latest(friendId, LINES_FOR_MATCHING),
    store.outbox.latest(friendId, LINES_FOR_MATCHING),
  ]);
  return [
    ...theirs
      .filter((text) => text.turnId && text.turnId < turnId)
      .map((text) => ({ turnId: text.turnId, line: `Them: ${text.text}` })),
    ...ours
      .filter((row) => row.turnId && row.kind !== "disclosure" && reaches(row))
      .map((row) => ({ turnId: row.turnId, line: `Stand-in: ${row.text}` })),
  ]
    .sort((a, b) => Number(a.turnId) - Number(b.turnId))
    .slice(-LINES_FOR_MATCHING)
    .map(({ line }) => line.slice(0, 300));
}

/** A reply that tells of something done or seen earns a photo: that moment's, if it is one from the diary. */
async function unaskedPhoto(
  app: App,
  { to }: TurnInput,
  { days }: Recollection,
  reply: string,
): Promise<Outcome["photo"]> {
  if (!app.tellsOfDoing(reply)) return undefined;
  const [told] = sharingWords(reply, days.moments.toReversed(), ({ text }) => text, 2);
  if (told && !(await freshMoment(app, to.friend.id, [told]))) return undefined;
  return { unasked: true, momentId: told?.id };
}
