import { renderUnicodeCompact } from "uqr";
import { browserChannel } from "../src/channels/browser/channel.js";
import { UserError } from "../src/errors.js";
import { byLink, invite as inviteFriend, type WayIn } from "../src/people/invitations.js";
import { LONGEST } from "../src/people/naming.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { withStore } from "../src/setup/resources.js";
import { oneLine } from "../src/text/subjects.js";
import { openPersona, type Persona } from "../src/voice/persona.js";
import { openChannels } from "../src/wiring.js";
import { chooseChat } from "./invite-chat.js";
import { useRunningTunnel } from "./tunnel.js";

export async function invite(
  words: string[],
  flags: { guest?: boolean; number?: string; me?: boolean; chat?: string | false },
): Promise<void> {
  const name = oneLine(words.join(" "));
  if (Boolean(flags.me) === Boolean(name))
    throw new UserError("Give the friend's name, or --me to pair your own phone.");
  if (name.length > LONGEST.name) throw new UserError(`A name can be ${LONGEST.name} characters long.`);
  if (flags.me && flags.chat) throw new UserError("--chat is for a friend's invitation, and --me for your own phone.");
  useRunningTunnel();
  await showWayIn(loadSettings(), async (parts) => {
    if (flags.me) return byLink(parts, null);
    const handle = flags.guest ? undefined : parts.channels.parseHandle(flags.number ?? name);
    const { choice, advice } = await chooseChat(parts, { name, handle }, flags.chat);
    const way = await inviteFriend(parts, name, { ...flags, chat: choice });
    return advice ? { ...way, words: `${way.words}\n\n${advice}` } : way;
  });
}

/** Shows the link that pairs the owner's phone, unless one is paired. */
export function offerPairing(settings: Settings): Promise<void> {
  return showWayIn(settings, async (parts) => ((await parts.store.friends.paired()) ? undefined : byLink(parts, null)));
}

async function showWayIn(
  settings: Settings,
  make: (parts: Parameters<typeof byLink>[0]) => Promise<WayIn | undefined>,
): Promise<void> {
  const channels = await openChannels(settings, [browserChannel()]);
  let opened: Persona | undefined;
  const persona = (): Persona => {
    opened ??= openPersona(settings.personaDir, { warn() {} });
    return opened;
  };
  const way = await withStore(settings, (store) =>
    make({ settings, channels, store, persona, clock: Date.now }),
  ).finally(() => opened?.voice?.close());
  if (way?.url) console.log(`\n${qrOf(way.url)}\n\n${way.url}\n`);
  if (way) console.log(way.words);
}

/** White on black whatever the terminal's own colours, since some cameras cannot read the reverse. */
function qrOf(url: string): string {
  const qr = renderUnicodeCompact(url, { border: 2 });
  return process.stdout.isTTY ? qr.replace(/.+/g, "\x1b[97;40m$&\x1b[0m") : qr;
}
