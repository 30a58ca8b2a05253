// What a skill is shown of a friend, and what it may change for them.

import { isGuest, OWNER_THREAD } from "../channels/browser/channel.js";
import { ownWords, wordsForOwner } from "../delivery/inbox/contents.js";
import { callOffMessages } from "../delivery/outbox/call-off.js";
import { canOpenLinks } from "../delivery/outbox/links.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { type PhotoParts, requestPhoto } from "../life/photo-request.js";
import { requestSubject } from "../life/subjects.js";
import { callOwner, takeMessage } from "../people/call-owner.js";
import { forget } from "../people/forget.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import { oneLine } from "../text/subjects.js";
import type { FriendInfo, Sender, SkillContext } from "./api/skill.js";
import { OWN_WORDING } from "./api/wording.js";
import { askForQuiz } from "./quiz/in-chat.js";
import { zoneOf } from "./when/zones.js";

const PHOTOS_OFF = "They have turned photos off.";

export type SenderParts = PhotoParts & Uses<"outbox" | "alerts" | "budget" | "channels" | "modelProfile">;

function friendInfo(service: Uses<"persona" | "channels" | "settings">, { friend, address }: Recipient): FriendInfo {
  const policy = service.channels.policy(address);
  const { replyWindow } = policy;
  return {
    id: friend.id,
    name: friend.name,
    nickname: friend.nickname,
    timezone: zoneOf(service, friend),
    language: friend.language ?? "en",
    hasOwnTimezone: friend.timezone !== null,
    isMinor: Boolean(friend.minor),
    photosOff: Boolean(friend.photosOff),
    knownBy: knownBy(friend.handle),
    carrier: service.channels.of(address)?.carrier?.name,
    canOpenLinks: canOpenLinks(service.settings, policy),
    replyWindow: replyWindow && { ...replyWindow, endsAt: address.lastTextAt + replyWindow.ms },
  };
}

function knownBy(handle: string): FriendInfo["knownBy"] {
  if (isGuest({ handle }) || handle === OWNER_THREAD) return "link";
  return handle.startsWith("+") ? "number" : handle.includes("@") ? "address" : "id";
}

export function skillContext(
  service: Uses<"persona" | "channels" | "clock" | "settings" | "outbox">,
  to: Recipient,
  texts: TextWithAttachments[],
): SkillContext {
  const wording = service.outbox.wordingFor(to.friend);
  return {
    friend: friendInfo(service, to),
    ownerName: wording.name,
    [OWN_WORDING]: wording,
    words: ownWords(texts).join("\n"),
    now: service.clock(),
  };
}

export function senderIn(
  service: SenderParts,
  tx: Queries,
  to: Recipient,
  turnId: number,
  texts: TextWithAttachments[],
): Sender {
  const friendId = to.friend.id;
  return {
    friend: friendInfo(service, to),
    setNickname: (nickname) => tx.friends.update(friendId, { nickname: oneLine(nickname) }),
    setTimezone: (timezone) => tx.friends.update(friendId, { timezone }),
    async setPhotos(wanted) {
      await tx.friends.update(friendId, { photosOff: wanted ? 0 : 1 });
      if (wanted) return;
      await tx.photos.dropUnfinished(friendId, PHOTOS_OFF);
      await callOffMessages(tx, friendId, PHOTOS_OFF, service.clock(), ({ pictureId }) => pictureId !== null);
    },
    async setCheckIns(wanted) {
      await tx.friends.update(friendId, { wantsCheckIns: wanted ? 1 : 0 });
      if (wanted && service.settings.checkIns) await tx.jobs.schedule("check-in", friendId, service.clock());
    },
    reminders: () => tx.reminders.of(friendId),
    async addReminder(text, dueAt) {
      await tx.reminders.add({ friendId, addressId: to.address.id, text, dueAt });
      await tx.jobs.schedule("remind", friendId, dueAt);
    },
    async cancelReminders(chosen) {
      for (const { id } of await tx.reminders.of(friendId))
        if (chosen.some((one) => one.id === id)) await tx.reminders.remove(id);
    },
    sendPhoto: async (subject) =>
      subject
        ? requestSubject(service, tx, to, turnId, subject)
        : !(await requestPhoto(service, tx, to, { turnId, scene: "" })),
    startQuiz: () => askForQuiz(service, tx, to),
    callOwner: (message) =>
      message ? takeMessage(service, tx, to.friend, message) : callOwner(service, tx, to.friend, wordsForOwner(texts)),
    startAfresh: () => tx.friends.update(friendId, { historyAfterTurnId: turnId }),
    erase: () => forget(service, tx, friendId, "friend"),
  };
}
