// Looks for a crisis in a friend's texts, for their turn and for the screen job, whichever gets to them first.

import { type Detection, inCommand } from "../care/crisis.js";
import { gravest, isCrisis, type Verdict } from "../care/judge.js";
import { hasUnseen, wordsToScreen } from "../delivery/inbox/contents.js";
import { recallHistory } from "../reply/history.js";
import type { Uses } from "../service.js";
import { isPlea } from "../skills/api/skill.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend } from "../store/tables.js";

type Parts = Uses<"store" | "safety" | "judge" | "skills" | "encoder" | "modelProfile" | "persona">;

/** What the detectors make of one person's texts. */
export interface Hit {
  texts: TextWithAttachments[];
  detection: Detection;
}

const GROUP_TEXTS_READ = 40;

/** In a group, each member's words are read apart. */
export function detect({ safety, skills }: Parts, given: TextWithAttachments[]): Promise<Hit[]> {
  const all = given.filter(({ verdict }) => verdict !== "false-alarm");
  return Promise.all(
    [...new Set(all.map(({ speaker }) => speaker))].map(async (speaker) => {
      const texts = all.filter((text) => text.speaker === speaker);
      const detection = await safety.detectCrisis(wordsToScreen(texts).join("\n"));
      const calls = wordsToScreen(texts).map((words) => skills.readSlash(words));
      return { texts, detection: calls.every((call) => call && !isPlea(call)) ? inCommand(detection) : detection };
    }),
  );
}

/** A verdict, and the member of a group in whose words it was found. */
interface Finding {
  verdict: Verdict;
  speaker?: string | null;
}

/** The gravest verdict on these hits. The second look and the moderation endpoint are asked side by side. */
export function lookAgain(
  service: Parts,
  friend: Friend,
  hits: Hit[],
  { withModeration = false } = {},
): Promise<Finding> {
  const asking = hits.flatMap((hit) => {
    const { texts, detection } = hit;
    const found = (verdict: Verdict): Finding => ({ verdict, speaker: texts[0]?.speaker });
    if (detection.level === "certain") return Promise.resolve(found(detection.crisis));
    if (texts.every(({ crisis }) => crisis)) return [];
    const own = verdictOn(service, friend, hit);
    const looks = [own, ...(withModeration ? [moderate(service, friend, hit, own)] : [])];
    return looks.map((look) => look.then(found));
  });
  // A crisis that one of them has found does not wait for the others.
  return new Promise((resolve, reject) => {
    for (const one of asking) one.then((finding) => isCrisis(finding.verdict) && resolve(finding), reject);
    Promise.all(asking).then((all) => resolve({ verdict: gravest(all.map(({ verdict }) => verdict)) }), reject);
  });
}

/** A "low" that only moderation led to is stored too, after `own` has stored its verdict. */
async function moderate(service: Parts, friend: Friend, hit: Hit, own: Promise<Verdict>): Promise<Verdict> {
  const { texts } = hit;
  const detection = await service.safety.askAboutCrisis(wordsToScreen(texts).join("\n"));
  const verdict = await judge(service, friend, { texts, detection });
  const isSettled = !hasUnseen(texts) && (hit.detection.isRead || !service.encoder.isOn);
  if (verdict === "low" && isSettled && (await own) === "none") await service.store.inbox.update(texts, { verdict });
  return verdict;
}

async function judge(service: Parts, friend: Friend, { texts, detection }: Hit): Promise<Verdict> {
  if (detection.level !== "possible") return detection.level === "certain" ? detection.crisis : "none";
  const text = wordsToScreen(texts).join("\n");
  return service.judge.verdictOn(friend.id, { text, detection }, () => earlierTurns(service, friend, texts));
}

/** It is stored with the texts, so that they are paid for once. */
async function verdictOn(service: Parts, friend: Friend, hit: Hit): Promise<Verdict> {
  const { texts, detection } = hit;
  const verdict = (await standingVerdict(service, hit)) ?? (await judge(service, friend, hit));
  // A voice note that has yet to be heard may change it.
  const isSettled = detection.level === "possible" && !isCrisis(verdict) && !hasUnseen(texts);
  const stored = !detection.isRead && service.encoder.isOn ? "unread" : isSettled ? verdict : null;
  const stale = texts.filter((text) => text.verdict !== stored && (stored || text.verdict === "unread"));
  await service.store.inbox.update(stale, { verdict: stored });
  return verdict;
}

/** The verdict on the start of a burst stands, unless what has come since is a hit itself or makes the whole look worse. */
async function standingVerdict({ safety }: Parts, { texts, detection }: Hit): Promise<Verdict | undefined> {
  const judged = texts.filter(({ verdict }) => verdict === "none" || verdict === "low");
  const verdict = gravest(judged.map((text) => text.verdict as Verdict));
  if (judged.length === 0 || detection.level !== "possible") return undefined;
  if (judged.length === texts.length) return verdict;
  const [before, since] = await Promise.all(
    [judged, texts.filter((text) => !judged.includes(text))].map((some) =>
      safety.detectCrisis(wordsToScreen(some).join("\n")),
    ),
  );
  return since?.level === "none" && before?.level === "possible" && before.score >= detection.score
    ? verdict
    : undefined;
}

async function earlierTurns(service: Parts, friend: Friend, [first]: TextWithAttachments[]) {
  if (!friend.isGroup) return (await recallHistory(service, friend, first?.turnId ?? undefined)).conversation;
  const latest = await service.store.inbox.latest(friend.id, GROUP_TEXTS_READ);
  const own = latest.filter(({ id, speaker }) => speaker === first?.speaker && id < first.id);
  return wordsToScreen(own).map((text) => ({ by: "friend" as const, text }));
}
