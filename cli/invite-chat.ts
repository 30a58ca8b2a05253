// Which chat of the archive is with the friend who is being invited.
import { UserError } from "../src/errors.js";
import { allClaims, type Claims, isUnconfirmed } from "../src/people/chats.js";
import { type LinkParts, NO_CHAT } from "../src/people/linking.js";
import { labelOf } from "../src/people/naming.js";
import type { Uses } from "../src/service.js";
import { counted } from "../src/text/counted.js";
import { fold } from "../src/text/normalise.js";
import { quotable } from "../src/text/quote.js";
import { askLine, hasTerminal } from "./ask.js";

const MOST_LISTED = 8;

type Parts = LinkParts & Uses<"store">;

interface Invited {
  name: string;
  /** Their number or address, if the owner gave it. */
  handle?: string;
}

/** `choice` is a chat's key or `NO_CHAT`, and is absent if it is left for later. `advice` is to be printed last. */
export async function chooseChat(
  service: Parts,
  { name, handle }: Invited,
  flag: string | false | undefined,
): Promise<{ choice?: string; advice?: string }> {
  if (flag === false) return { choice: NO_CHAT };
  const claims = await allClaims(service, service.store);
  if (!claims && flag !== undefined)
    throw new UserError("There is no chat to link yet. Import yours first, with `npx understudy import FILE`.");
  if (!claims) return {};
  const { directory } = claims;
  if (flag !== undefined) return { choice: directory.keyOf(chatNamed(service, claims, flag)) };

  if (await isSettled(service, claims, { name, handle })) return {};

  const matching = handle ? directory.matching(handle, service.settings.homeCountry) : [];
  const likely = [...new Set([...matching.filter((chat) => directory.spanOf(chat)), ...directory.called(name)])];
  if (directory.all().length + likely.length === 0) return {};
  if (hasTerminal()) return { choice: await ask(service, claims, name, likely) };

  const heading = likely.length > 0 ? "These may be theirs" : "None has that name. Your latest are";
  const listed = byNumber(service, claims, likely.length > 0 ? likely : directory.all());
  return {
    advice: `You chose no chat for ${name}. ${heading}:\n${listed}\nTo choose, run this again with --chat and its name or number, or with --no-chat.`,
  };
}

/** By their number, or by what the owner said when they invited them before. */
async function isSettled(service: Parts, claims: Claims, { name, handle }: Invited): Promise<boolean> {
  const isCalled = (one: { name: string | null }): boolean => fold(one.name ?? "") === fold(name);
  const known = claims.friends.find((one) => (handle ? one.handle === handle : isCalled(one)));
  if (known) return claims.of(known).length > 0 || claims.linksOf(known).some(isUnconfirmed);
  if (!handle) return (await service.store.invitations.open(service.clock())).some((one) => isCalled(one) && one.chat);
  const holders = claims.holders();
  return claims.directory
    .matching(handle, service.settings.homeCountry)
    .some((chat) => !holders.has(chat) && !claims.isOldNumber({ id: 0, handle, talkedBeforeUpgradeAt: 0 }, chat));
}

/** Only a whole name is taken, since a near one may be somebody else's. */
function chatNamed(service: Parts, claims: Claims, typed: string): number {
  const { directory } = claims;
  const [, number] = /^(?:#|chat )?(\d{1,6})$/i.exec(typed.trim()) ?? [];
  const handle = service.channels.parseHandle(typed);
  const exact = number
    ? [Number(number) - 1].filter((chat) => directory.spanOf(chat))
    : handle
      ? directory.matching(handle, service.settings.homeCountry)
      : directory.all().filter((chat) => fold(directory.nameOf(chat) ?? "") === fold(typed.trim()) && typed.trim());
  if (exact[0] !== undefined && exact.length === 1) return exact[0];
  const near = exact.length > 0 ? exact : directory.search(typed);
  const problem = `${exact.length > 0 ? "More than one chat" : "No chat with one person"} is called "${quotable(typed)}".`;
  const listed = byNumber(service, claims, near.length > 0 ? near : directory.all());
  throw new UserError(listed ? `${problem} Give --chat one of these numbers:\n${listed}` : problem);
}

async function ask(service: Parts, claims: Claims, name: string, likely: number[]): Promise<string | undefined> {
  const { directory } = claims;
  let chats = [...new Set([...likely, ...directory.all()])];
  console.error(`Which chat is with ${name}? It will remember that chat with them, and with nobody else.`);
  for (;;) {
    const shown = chats.slice(0, MOST_LISTED);
    for (const [place, chat] of shown.entries()) console.error(`  ${place + 1}. ${describe(service, claims, chat)}`);
    if (chats.length > shown.length) console.error(`  and ${chats.length - shown.length} more`);
    const reply = await askLine('Its number, a name to search for, "none", or Enter to decide later:');
    if (reply === undefined) throw new UserError("Nobody was invited.");
    if (reply === "") return undefined;
    if (/^none$/i.test(reply)) return NO_CHAT;
    const chosen = /^\d+$/.test(reply) ? shown[Number(reply) - 1] : undefined;
    if (chosen !== undefined) return directory.keyOf(chosen);
    const found = directory.search(reply);
    if (found.length > 0) chats = found;
    else console.error("No chat has that name or number.");
  }
}

/** By the numbers that `voice show` has for them. */
function byNumber(service: Parts, claims: Claims, chats: number[]): string {
  return chats
    .slice(0, MOST_LISTED)
    .map((chat) => `  ${chat + 1}  ${describe(service, claims, chat)}`)
    .join("\n");
}

function describe(service: Parts, claims: Claims, chat: number): string {
  const { first = 1, last = 0, until = 0 } = claims.directory.spanOf(chat) ?? {};
  const month = new Date(until).toLocaleDateString("en", { month: "long", year: "numeric" });
  const holder = claims.holders().get(chat)?.friend;
  const whose = holder ? `, linked to ${labelOf(service, holder)}` : "";
  const name = quotable(claims.directory.nameOf(chat) ?? `Chat ${chat + 1}`);
  return `${name} (${counted(last - first + 1, "message")}, until ${month}${whose})`;
}
