// A group is one thread, whose texts each have a speaker. Nothing from it is kept until the owner has let it in.

import type { GroupDetails } from "../channels/channel.js";
import type { ReceivedMessage } from "../channels/channels.js";
import { DAY, HOUR } from "../clock.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import { closeTurn, putBack, reopen, stageOf } from "../delivery/inbox/turns.js";
import { callOff } from "../delivery/outbox/call-off.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Friend, Text } from "../store/tables.js";
import { bothEnds, cut } from "../text/cut.js";
import { quotable } from "../text/quote.js";
import { oneLine } from "../text/subjects.js";
import { asksToForgetOwnWords, groupKeyword, isADisclosure, namesUs, withoutOurName } from "./addressing.js";
import { blocksOn } from "./blocks.js";
import { QUOTE_LENGTH } from "./crisis.js";
import { labelOf } from "./naming.js";

const NAME_LENGTH = 24;

export interface GroupText {
  text: string;
  speaker: string;
  speakerName: string;
  asks: "talk" | "stop" | "start" | "help" | "forget" | "overheard" | "program";
}

export async function readGroupText(
  { persona, clock }: Uses<"persona" | "clock">,
  tx: Queries,
  group: Friend,
  { text }: ReceivedMessage,
  details: GroupDetails,
): Promise<GroupText> {
  const { name } = persona().profile;
  const { speaker, repliesTo } = details;
  const who = {
    speaker,
    speakerName: (await tx.members.nameOf(group.id, speaker)) ?? (await newName(tx, group, details, name)),
  };
  const words = withoutOurName(cut(text, 500), name);
  const isAddressed =
    details.isAddressed ||
    namesUs(text, name) ||
    (repliesTo && (await tx.outbox.byExternalId(repliesTo))?.friendId === group.id);

  if (details.isProgram || isADisclosure(text)) return { ...who, text, asks: "program" };
  // A stand-in may write from its owner's own account, so the mark lapses, and their STOP and /forget always count.
  if (isAddressed && asksToForgetOwnWords(words)) return { ...who, text, asks: "forget" };
  const wasProgram = (await tx.members.saidAsProgram(group.id, speaker, clock() - DAY)).some(isADisclosure);
  if (wasProgram && !groupKeyword(words)) return { ...who, text, asks: "overheard" };
  if (!isAddressed) return { ...who, text, asks: "overheard" };
  return { ...who, text: isSlashCommand(words) ? words : text, asks: groupKeyword(words) ?? "talk" };
}

/** Members choose their own names, so none may pass for another, or for the persona. */
async function newName(tx: Queries, group: Friend, { speakerName = "" }: GroupDetails, ours: string): Promise<string> {
  const wanted = cut(oneLine(speakerName.replace(/[:：]/g, " ")), NAME_LENGTH) || "Friend";
  const taken = [ours, ours.split(" ")[0], "me", ...(await tx.members.names(group.id))].map((one) =>
    one?.toLowerCase(),
  );
  for (let count = 1; ; count++) {
    const name = count === 1 ? wanted : `${wanted} ${count}`;
    if (!taken.includes(name.toLowerCase())) return name;
  }
}

/** It was not spoken to, so it says nothing there. The owner can. */
export async function reportOverheard(
  service: Uses<"alerts" | "channels" | "clock">,
  tx: Queries,
  group: Friend,
  said: Pick<Text, "speakerName" | "text">,
  crisis: Crisis,
): Promise<void> {
  const member = said.speakerName;
  const summary = `${quotable(member ?? "Somebody")} may be in trouble (${crisis}), by what they said in ${labelOf(service, group)}. The stand-in was not spoken to, and said nothing.`;
  const earlier = await tx.alerts.about(group.id, service.clock() - HOUR);
  if (earlier.some((alert) => alert.isOverheard && alert.member === member && alert.crisis === crisis)) return;
  const quote = bothEnds(said.text, QUOTE_LENGTH);
  await service.alerts.raise(tx, {
    kind: "trouble",
    friendId: group.id,
    summary,
    quote,
    crisis,
    member,
    isOverheard: 1,
  });
}

/** From when it is let in, a group's talk is kept, so its members are told then. */
export async function introduce(
  service: Uses<"outbox" | "channels" | "clock" | "persona">,
  tx: Queries,
  group: Friend,
) {
  if (await tx.outbox.hasTriedToDisclose(group.id)) return;
  const [address] = await tx.friends.addresses(group.id);
  if (address && (await blocksOn(service, tx, group)).length === 0)
    await service.outbox.enqueue(tx, { friend: group, address }, service.outbox.disclosure(group));
}

/** An answer to a keyword counts against the group's limit like any other. */
export function hasRoom({ settings, clock }: Uses<"settings" | "clock">, tx: Queries, groupId: number) {
  return tx.friends.tryUse(groupId, "text", clock(), [settings.groupTextsPerHour, clock() - HOUR]);
}

/** Erases what one member has said in a group, which must be locked. What the others were waiting for is answered afresh. */
export async function forgetMember(tx: Queries, groupId: number, speaker: string, now: number): Promise<void> {
  await tx.erasure.quotingAlerts(groupId, (await tx.members.nameOf(groupId, speaker)) ?? "");
  const open = await tx.turns.open(groupId);
  if (open) {
    // Its trace may hold their words, so a new turn goes on from its stage.
    const [stage, texts] = [stageOf(open), await tx.inbox.ofTurns([open.id])];
    const seenTo = texts.filter((text) => stage.textIds.includes(text.id) && text.speaker !== speaker);
    await putBack(
      tx,
      texts.filter((text) => !seenTo.includes(text)),
      now,
    );
    await closeTurn(tx, open, { state: "skipped" }, now);
    await reopen(tx, seenTo, stage, now);
    await tx.jobs.restart("reply", groupId, now);
  }
  await callOff(tx, groupId, "A member asked to be forgotten.", now, isInCharacter);
  await tx.members.erase(groupId, speaker, now);
  await tx.friends.update(groupId, { memberForgottenAt: now });
  await tx.jobs.schedule("tidy", "all", now);
}
