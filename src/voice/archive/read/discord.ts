import { z } from "zod";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { ArchiveInfo, Collector, Person } from "./collector.js";
import { readJson, validated } from "./json.js";
import { comparable } from "./names.js";
import { guessOwner } from "./owner.js";
import type { Reaction } from "./sorter.js";
import type { Source } from "./source.js";
import { readTimestamp } from "./timestamps.js";

const Id = z.union([z.string(), z.number()]).transform(String);
const Text = z.string().nullish();
const User = z.object({ id: Id, name: z.string(), discriminator: Text, nickname: Text, isBot: z.boolean().nullish() });
const Reactions = z.array(z.object({ emoji: z.object({ name: Text }), users: z.array(User).optional() }));
const Message = z.object({
  type: Id.optional(),
  timestamp: Text,
  content: Text,
  author: User,
  reference: z.object({ type: Text }).nullish(),
  forwardedMessage: z.unknown().optional(),
  mentions: z.array(User).optional().catch(undefined),
  reactions: Reactions.optional().catch(undefined),
});
const Outline = z.object({ guild: z.object({ name: Text }), channel: z.object({ id: Id, type: Text, name: Text }) });

export function isDiscord(head: string): boolean {
  return /^\s*\{/.test(head) && /"guild"\s*:\s*\{/.test(head) && /"channel"\s*:\s*\{/.test(head);
}

/** Reads DiscordChatExporter's JSON: a file for each channel, or for each part of one. */
export async function readDiscord(sources: Source[], collector: Collector): Promise<ArchiveInfo> {
  const byId = new Map<string, Person>();
  const notTheFriend = new Set<Person>();
  // By their username, so that --me takes that as well as the name that they show.
  function personOf({ id, name, discriminator, nickname }: z.infer<typeof User>): Person {
    const username = Number(discriminator) ? `${name}#${discriminator}` : name;
    const person = byId.get(id) ?? collector.person(collector.people.has(username) ? id : username, nickname || name);
    byId.set(id, person);
    return person;
  }

  for (const source of sources) {
    const chat = collector.chat(source.name);
    const bots = new Set<Person>();
    const rest = await readJson(source, (entry) => {
      const message = validated(source, Message, entry);
      const sender = personOf(message.author);
      if (message.author.isBot) bots.add(sender);
      else chat.members.add(sender);
      const reason = whyNotTyped(message);
      const at = readTimestamp(message.timestamp ?? "", collector.calendar);
      if (reason || at === undefined) return collector.skip(reason ?? SKIPPED.undated);
      const reactions = message.reactions?.flatMap(({ emoji, users = [] }) =>
        users.map((user): Reaction => [personOf(user).key, emoji.name ?? ""]),
      );
      collector.add(chat, at, sender, asShown(message), reactions);
    });

    const { guild, channel } = validated(source, Outline, rest);
    const title = channel.name ?? "";
    const isTitle = ({ key, name }: Person): boolean =>
      [name, key, key.split("#")[0] as string].some((one) => comparable(one) === comparable(title));
    chat.group = channel.type !== "DirectTextChat";
    chat.identity = channel.id;
    chat.name = channel.type?.startsWith("Direct") ? title : `${guild.name} #${title}`;
    // Everybody whose account is gone has this name, and the next import may bring another.
    if (/^deleted[ _]user/i.test(title)) chat.name = `${title} (${channel.id})`;
    if (chat.group) continue;
    if ([...bots].some(isTitle)) chat.leftOut = SKIPPED.notAChat;
    // A direct chat has the friend's name as its title.
    const others = [...chat.members].filter((person) => !isTitle(person));
    if (chat.members.size === 2 && others.length === 1) notTheFriend.add(others[0] as Person);
  }
  return { format: "Discord", owner: guessOwner(collector, notTheFriend), hasDuplicates: sources.length > 1 };
}

/** A kind that the exporter has no name for is written as its number. */
function whyNotTyped(message: z.infer<typeof Message>): SkipReason | undefined {
  const { type = "Default" } = message;
  if (type === "Call") return SKIPPED.call;
  if (message.author.isBot) return SKIPPED.app;
  if (!/^(?:Default|Reply|0|19)$/.test(type)) return SKIPPED.notice;
  if (message.forwardedMessage || message.reference?.type === "Forward") return SKIPPED.forwarded;
  return message.content ? undefined : SKIPPED.media;
}

/** With `--markdown false`, mentions and a server's own emoji are left as Discord's codes. */
function asShown({ content, mentions = [] }: z.infer<typeof Message>): string {
  return (content ?? "").replace(/<a?(:\w{1,32}:)\d+>/g, "$1").replace(/<@!?(\d+)>/g, (_, id) => {
    const user = mentions.find((one) => one.id === id);
    return `@${user?.nickname || user?.name || "Unknown"}`;
  });
}
