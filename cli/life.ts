// `diary` and `friend`: show and edit what the stand-in knows. Both work while the service runs.

import { text as readAll } from "node:stream/consumers";
import { z } from "zod";
import { browserChannel } from "../src/channels/browser/channel.js";
import { localDay } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { momentsBetween } from "../src/life/camera-roll.js";
import { addDays } from "../src/life/day.js";
import { readMoments } from "../src/life/read-moments.js";
import { friendsCalled, LONGEST, labelOf, reachedAt } from "../src/people/naming.js";
import type { Uses } from "../src/service.js";
import { loadSettings } from "../src/settings/settings.js";
import { withStore } from "../src/setup/resources.js";
import { zoneNamed } from "../src/skills/when/zones.js";
import { fold } from "../src/text/normalise.js";
import { oneLine } from "../src/text/subjects.js";
import { openPersona } from "../src/voice/persona.js";
import { openChannels } from "../src/wiring.js";
import { printable } from "./voice-text.js";

export async function diary(which: string, flags: { replace?: boolean }): Promise<void> {
  const settings = loadSettings();
  const today = localDay(Date.now(), openPersona(settings.personaDir, console).profile.timezone);
  const named = new Map([
    ["today", today],
    ["yesterday", addDays(today, -1)],
  ]);
  const day = named.get(which.toLowerCase()) ?? z.iso.date().safeParse(which).data;
  if (!day) throw new UserError(`The day must be today, yesterday or a date such as ${today}.`);

  if (flags.replace && process.stdin.isTTY)
    console.error('One moment a line, such as "9:30 went swimming". End with Ctrl-D.');
  const account = flags.replace ? readMoments(await readAll(process.stdin)) : undefined;
  if (account?.length === 0) throw new UserError("No moments were given, so the day is as it was.");
  await withStore(settings, async (store) => {
    if (account) await store.transaction((tx) => tx.diary.replace(day, account, Date.now()));
    const moments = await momentsBetween(store, day, day);
    if (moments.length === 0)
      console.error(`Nothing is written for ${day}. A day is written when someone first texts.`);
    for (const { time, text } of moments) console.log(`${time} ${text}`);
  });
}

type FriendFlags = Partial<Record<"name" | "relationship" | "tone" | "timezone", string>> & { minor?: boolean };

export async function friend(who: string, { minor, timezone, ...words }: FriendFlags): Promise<void> {
  const settings = loadSettings();
  const channels = await openChannels(settings, [browserChannel()]);
  const zone = timezone && zoneNamed(timezone);
  if (timezone && !zone) throw new UserError("--timezone must be a zone or its city, such as Europe/Lisbon or Tokyo.");
  for (const key of ["name", "relationship", "tone"] as const) {
    if ((words[key]?.length ?? 0) > LONGEST[key])
      throw new UserError(`--${key} can be ${LONGEST[key]} characters long.`);
  }
  const given = Object.entries({ ...words, timezone: zone }).filter(([, value]) => value !== undefined);
  const changes = {
    ...Object.fromEntries(given.map(([key, value]) => [key, oneLine(String(value)) || null])),
    ...(minor !== undefined && { minor: minor ? (1 as const) : (0 as const) }),
  };

  await withStore(settings, async (store) => {
    const handle = channels.parseHandle(who) ?? (await handleOf({ channels, store }, who));
    if (Object.keys(changes).length > 0)
      await store.friends.updateJoined((await store.friends.ensure(handle)).id, changes);
    const known = await store.friends.byHandle(handle);
    if (!known) throw new UserError(`Nothing is known of ${handle}. Give them a name with --name.`);
    console.log(handle);
    for (const key of ["name", "relationship", "tone", "timezone"] as const)
      if (known[key]) console.log(`  ${key}: ${known[key]}`);
    if (known.minor) console.log("  a minor");
    for (const { text } of await store.memories.of(known.id)) console.log(`  remembers: ${text}`);
  });
}

async function handleOf(parts: Uses<"channels" | "store">, who: string): Promise<string> {
  const found = who.trim() ? friendsCalled(parts, await parts.store.records.friends(), who) : [];
  if (found[0] && found.length === 1) return found[0].handle;
  const listed = found.map((one) => printable(`  "#${one.id}"  ${labelOf(parts, one)}, ${reachedAt(parts, one)}`));
  if (found[0]) throw new UserError(`More than one friend fits "${who}". Give one of these:\n${listed.join("\n")}`);
  const isInvited = (await parts.store.invitations.open(Date.now())).some(
    ({ name }) => name && fold(name) === fold(who),
  );
  throw new UserError(
    isInvited
      ? `${who} has not opened their invitation yet.`
      : `No friend is called "${who}", and that is not a phone number such as +1 415 555 0123.`,
  );
}
