// A friend asking for a picture of something, or for a change to the last one. These wordings need no model.

import { HOUR, MINUTE } from "../clock.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Queries } from "../store/store.js";
import { oneLine } from "../text/subjects.js";

/** How long after a picture a bare "now at night" is about it, and how long "/pic now at night" is. */
const FOLLOWS = { inPlainWords: 30 * MINUTE, byCommand: 24 * HOUR };
const ROWS_LOOKED_AT = 12;

const POLITELY = "(?:(?:hey|ok|okay|and|ooh|lol|haha|nice|please|pls|(?:can|could|will|would) (?:you|u)),? ){0,3}";
const ASKS = new RegExp(
  `^${POLITELY}(?:send|show|text|draw|make)(?: me| us)? (?:an? |another )(?:pic|picture|photo|image|snap) of (?<subject>[^.!?\\n]+?)(?:,? (?:please|pls))?[\\s.!?]*$`,
  "i",
);
// "Can you make it tonight?" and "now on holiday" are talk, so these list what only a picture can be. The matcher gets the rest.
const ART = "(?:an? )?(?:\\w+ )?(?:painting|drawing|cartoon|sketch|comic|watercolou?r|poster|anime|pixel art)";
const LOOK =
  "(?:black and white|sepia|red|orange|yellow|green|blue|purple|pink|gold|night(?: ?time)?|day ?time|winter|summer|snowy?|sunny|rainy|foggy|underwater|(?:bigg|small|dark|bright|cut|scari|funni|fluffi|spooki)er)";
const SETTING =
  "(?:at (?:night|dawn|dusk|sunset|sunrise|midnight)|in (?:space|winter|summer|autumn|spring|black and white|the (?:snow|rain|fog|dark|desert|jungle|style of .+))|on (?:the moon|mars|fire)|from (?:above|below|behind))";
const THING =
  "(?!(?:rest|go|try|shot|miss|chance|while|minute|sec|second|day|week|break|friend|mate|client|cold)\\b)\\w+(?: \\w+)?";
const whole = (words: string): RegExp => new RegExp(`^${POLITELY}(?:${words})(?:,? (?:please|pls))?$`, "i");
const CHANGES = whole(
  `(?:now )?(?:(?:make|turn) (?:it|this) (?:(?:look|into) .+|${ART}|${LOOK}|${SETTING})|add (?:an?|some) .+ to (?:it|this))`,
);
/** After a picture of ours. */
const FOLLOWS_UP = whole(
  `(?:now|(?:now |the )?(?:same|again)(?: again| thing)?,? but) (?:${SETTING}|${LOOK}|as ${ART}|(?:with|without|wearing) (?:an?|more) ${THING}|without the \\w+)|(?:now )?(?:add (?:an?|some|more)|remove the|give it an?) ${THING}`,
);
/** Once it is known to be about a picture, by its command or by the matcher. */
const POINTS_BACK =
  /^(?:now|same|again|add|remove|(?:make|turn|give|put) (?:it|this|them))\b|\bthis(?:$| (?:pic|picture|photo|one|as|but|in|into|with|at)\b)/i;

/** The subject of a text that is wholly a request for a picture. */
export async function subjectAskedFor(words: string, inView: () => Promise<InView>): Promise<string | undefined> {
  const asked = ASKS.exec(words)?.groups?.subject;
  if (asked || words.length > 120 || /[.!?]\s+\S|\n/.test(words)) return asked;
  const change = words.replace(/[\s.!?]+$/, "");
  if (CHANGES.test(change)) return (await inView()) && change;
  return FOLLOWS_UP.test(change) && (await inView()) === "ours" ? change : undefined;
}

type InView = "attached" | "theirs" | "ours" | undefined;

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
  { clock }: Uses<"clock">,
  tx: Queries,
  { friend, address }: Recipient,
  turnId: number,
  asked: string,
): Promise<boolean> {
  const subject = oneLine(asked);
  const last = await lastPicture(tx, friend.id, clock() - FOLLOWS.byCommand);
  const isAttached = last && !last.isOurs && last.turnId === turnId && !/^(?:your|ur)\b/i.test(subject);
  const isPlainChange = CHANGES.test(subject) || FOLLOWS_UP.test(subject);
  if (isPlainChange && !last) return false;
  const isChange = isAttached || isPlainChange || POINTS_BACK.test(subject);
  const photo = await tx.photos.add({
    ...{ friendId: friend.id, addressId: address.id, turnId, scene: "", subject },
    baseId: isChange ? last?.id : undefined,
    state: "wanted",
    createdAt: clock(),
  });
  await tx.jobs.schedule("photo", photo.id, clock());
  return true;
}
