import type { Chat } from "./collector.js";

const GROUP_CREATED =
  /(?:created (?:the )?group|die Gruppe|(?:el|o) grupo|le groupe|il gruppo|de groep) ["“„«](.+)["”“»]/;
const GROUP_NOTICE = /\b(?:added you|You were added|created this group|this group's|the group (?:name|description))/;
const NAME_IN_FILE_NAME = /WhatsApp[ -]Chat (?:with|mit|-) ([^/\\]+?)(?: \(\d+\))?\.(?:txt|zip)/;

/** An export does not say which chat it is, or whether that is a group, but its notices give hints. */
export function learnFromNotice(chat: Chat, notice: string): void {
  const created = GROUP_CREATED.exec(notice)?.[1];
  if (created || GROUP_NOTICE.test(notice)) chat.group = true;
  chat.name ??= created;
}

/** `title` is the sender of the opening notice, which on iOS is the chat's name. */
export function nameChat(chat: Chat, title: string | undefined, file: string): void {
  const names = [...chat.members].map((person) => person.name);
  const titleIsMember = title !== undefined && names.includes(title);
  if (names.length > 2 || (names.length === 2 && title !== undefined && !titleIsMember)) chat.group = true;
  chat.title = NAME_IN_FILE_NAME.exec(file)?.[1];
  // Between two people, a chat is called after whichever is not the owner, whatever the file has been renamed to.
  if (!chat.group && names.length === 2) return;
  chat.name ??= (chat.group && titleIsMember ? undefined : title) ?? chat.title;
}
