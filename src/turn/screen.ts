// Looks for a crisis in a friend's texts, for their turn and for the screen job, whichever gets to them first.
import type { Detection } from "../care/crisis.js";
import { gravest, isCrisis, type Verdict } from "../care/judge.js";
import { ownWords } from "../delivery/inbox/contents.js";
import { recallHistory } from "../reply/history.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend } from "../store/tables.js";

type Parts = Uses<"store" | "safety" | "judge" | "encoder" | "modelProfile" | "persona">;

/** What the detectors make of one person's texts. */
export interface Hit {
  texts: TextWithAttachments[];
  detection: Detection;
}

const GROUP_TEXTS = 40;

/** In a group, each member's words are read apart. Texts that have all had a helpline are read only for an emergency. */
export function detect({ safety }: Parts, given: TextWithAttachments[]): Promise<Hit[]> {
  const all = given.filter(({ verdict }) => verdict !== "false-alarm");
  return Promise.all(
    [...new Set(all.map(({ speaker }) => speaker))].map(async (speaker) => {
      const texts = all.filter((text) => text.speaker === speaker);
      return { texts, detection: await safety.detectCrisis(ownWords(texts).join("\n")) };
    }),
  );
}

/** The gravest verdict on these hits. The second look and the moderation endpoint are asked side by side. */
export async function lookAgain(
  service: Parts,
  friend: Friend,
  hits: Hit[],
  { withModeration = false } = {},
): Promise<Verdict> {
  const certain = hits.flatMap(({ detection }) => (detection.level === "certain" ? detection.crisis : []));
  const open = hits.filter(({ texts }) => texts.some(({ crisis }) => !crisis));
  if (certain.length > 0 || open.length === 0) return gravest(certain);
  const words = ownWords(open.flatMap(({ texts }) => texts)).join("\n");
  const asking: Promise<Verdict>[] = open.map((hit) => verdictOn(service, friend, hit));
  if (withModeration) asking.push(service.safety.askAboutCrisis(words).then((crisis) => crisis ?? "none"));
  // A crisis that one of them has found does not wait for the other.
  const first = asking.map(async (one) => (isCrisis(await one) ? one : new Promise<never>(() => {})));
  return Promise.race([...first, Promise.all(asking).then(gravest)]);
}

/** The same, with the member of a group in whose words a crisis was found. */
export function lookAtEach(
  service: Parts,
  friend: Friend,
  hits: Hit[],
): Promise<{ verdict: Verdict; speaker?: string | null }> {
  const asking = hits.map(async (hit) => ({
    verdict: await lookAgain(service, friend, [hit], { withModeration: true }),
    speaker: hit.texts[0]?.speaker,
  }));
  return new Promise((resolve, reject) => {
    for (const one of asking) one.then((found) => isCrisis(found.verdict) && resolve(found), reject);
    Promise.all(asking).then((all) => resolve({ verdict: gravest(all.map(({ verdict }) => verdict)) }), reject);
  });
}

/** It is stored with the texts, so that they are paid for once. */
async function verdictOn(service: Parts, friend: Friend, { texts, detection }: Hit): Promise<Verdict> {
  const { store, judge, encoder } = service;
  const isUnread = !detection.isRead && encoder.isOn;
  const known = texts.flatMap(({ verdict }) => (verdict === "none" || verdict === "low" ? verdict : []));
  if (known.length === texts.length) return gravest(known);

  const about = { friendId: friend.id, textIds: texts.map(({ id }) => id) };
  const verdict =
    detection.level === "possible"
      ? await judge.verdictOn(about, async () => ({
          earlier: await earlierTurns(service, friend, texts),
          text: ownWords(texts).join("\n"),
          detection,
        }))
      : "none";
  const stored = isUnread ? "unread" : detection.level === "possible" && !isCrisis(verdict) ? verdict : null;
  const stale = texts.filter((text) => text.verdict !== stored && (stored || text.verdict === "unread"));
  await store.inbox.update(stale, { verdict: stored });
  return verdict;
}

async function earlierTurns(service: Parts, friend: Friend, [first]: TextWithAttachments[]) {
  if (!friend.isGroup) return (await recallHistory(service, friend, first?.turnId ?? undefined)).conversation;
  const latest = await service.store.inbox.latest(friend.id, GROUP_TEXTS);
  const own = latest.filter(({ id, speaker }) => speaker === first?.speaker && id < first.id);
  return ownWords(own).map((text) => ({ by: "friend" as const, text }));
}
