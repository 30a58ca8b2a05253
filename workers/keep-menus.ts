// Keeps each app's menu of commands in step with the skills that are on, and with the owner's paired phone.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Channel, CommandMenu } from "../src/channels/channel.js";
import { MINUTE, pause, SECOND } from "../src/clock.js";
import { describeError, Fault } from "../src/errors.js";
import { packageFile } from "../src/package-files.js";
import { GROUP_SKILLS } from "../src/people/addressing.js";
import type { Uses } from "../src/service.js";
import { inLanguage } from "../src/skills/api/wording.js";
import { cut } from "../src/text/cut.js";
import { render } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";

const LOOK_AGAIN = 3 * SECOND;
/** A tap sends a command at once, and these destroy without asking. /help lists them. */
const NOT_BY_A_TAP = ["forget", "reset"];

type Parts = Uses<"channels" | "skills" | "persona" | "store" | "log">;
type Words = Record<string, Record<string, string>>;

/** Never throws. */
export async function keepMenus(service: Parts, stopping: AbortSignal): Promise<void> {
  const channels = service.channels.all.filter(({ showMenu }) => showMenu);
  if (channels.length === 0) return;
  const words: Words = parse(readFileSync(packageFile("prompts", "menus.yaml"), "utf8"));
  await Promise.all(channels.map((channel) => keepMenusOf(service, channel, words, stopping)));
}

async function keepMenusOf(service: Parts, channel: Channel, words: Words, stopping: AbortSignal): Promise<void> {
  const shown = new Map<string, CommandMenu>();
  const placeOf = ({ to, language }: CommandMenu): string => JSON.stringify([to, language]);
  async function show(menus: CommandMenu[]): Promise<void> {
    const wanted = new Map(menus.map((menu) => [placeOf(menu), menu]));
    // A phone that is the owner's no longer.
    for (const [place, menu] of shown) if (!wanted.has(place)) wanted.set(place, { ...menu, commands: [] });
    for (const [place, menu] of wanted) {
      if (stopping.aborted || JSON.stringify(shown.get(place)) === JSON.stringify(menu)) continue;
      await channel.showMenu?.(menu);
      shown.set(place, menu);
    }
  }
  let shownFor: unknown[] = [];
  while (!stopping.aborted) {
    let wait = LOOK_AGAIN;
    try {
      const phone = await ownersAddress(service, channel);
      const basis = [service.skills, service.persona().profile.name, phone];
      if (basis.some((part, at) => part !== shownFor[at])) await show(menusFor(service, phone, words));
      shownFor = basis;
    } catch (error) {
      shownFor = [];
      service.log.debug(`The menu of commands was not set. ${describeError(error)}`);
      wait = Math.max(MINUTE, error instanceof Fault ? error.retryAfterMs : 0);
    }
    await pause(wait, stopping);
  }
}

async function ownersAddress({ store, channels }: Parts, channel: Channel): Promise<string | undefined> {
  const paired = await store.friends.paired();
  return paired && (await store.friends.addresses(paired.id)).find((one) => channels.of(one) === channel)?.theirs;
}

function menusFor(service: Parts, phone: string | undefined, { owner = {}, ...languages }: Words): CommandMenu[] {
  const { skills } = service;
  const { name: ownerName } = service.persona().profile;
  const tappable = skills
    .list()
    .filter(({ key }) => /^[a-z\d_]{1,32}$/.test(key) && !NOT_BY_A_TAP.includes(key))
    .filter((skill) => skills.readSlash(`/${skill.key}`)?.skill === skill);
  const menus = Object.entries(languages).flatMap(([language, lines]): CommandMenu[] => {
    // A program's own skill has only its usage to go by.
    const commands = [...tappable, { key: "stop", slash: undefined }].map(({ key, slash }) => ({
      name: key,
      about: cut(
        oneLine(render(lines[key] ?? "", { name: ownerName }) || inLanguage(slash?.usage ?? "", language)) || key,
        256,
      ),
    }));
    const inGroups = commands.filter(({ name }) => [...GROUP_SKILLS, "help"].includes(name));
    const spoken = language === "en" ? undefined : language;
    return [
      { to: "friends", language: spoken, commands },
      { to: "groups", language: spoken, commands: inGroups },
    ];
  });
  const commands = Object.entries(owner).map(([name, about]) => ({ name, about }));
  return phone ? [...menus, { to: { address: phone }, commands }] : menus;
}
