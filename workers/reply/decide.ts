// The order of the rules: trouble, then restraints, then the real person and slash commands, and only then the persona.
import { setTimeout as sleep } from "node:timers/promises";
import { isTalk, ownWords } from "../../src/conversation/history.js";
import { isSlashCommand } from "../../src/conversation/keywords.js";
import { waitForDiary } from "../../src/conversation/life/diary.js";
import { hasUnseen, perceive } from "../../src/conversation/perceive.js";
import { type BlockReason, machineStreak, whyBlocked } from "../../src/conversation/safeguards/restraint.js";
import { troubleByEndpoint } from "../../src/conversation/safeguards/trouble.js";
import type { Job } from "../../src/conversation/service.js";
import { canAffordNotice } from "../../src/conversation/spending.js";
import { gatherTurn } from "../../src/conversation/turns.js";
import { Fault } from "../../src/errors.js";
import { crisisIn } from "../../src/safety/crisis.js";
import { asksIfBot, needsRealPerson } from "../../src/safety/real-person.js";
import type { App } from "../../src/skills/api/skill.js";
import { isAlwaysOn } from "../../src/skills/run.js";
import type { Turn } from "../../src/store/tables.js";
import { converse, HEAD_START_MS } from "./converse.js";
import type { Decision, Outcome, TurnInput, Wait } from "./decision.js";

const YES = /^(y|yes|yeah|yep|yes please|confirm|s[ií]|sim|oui|ja)[\s.!]*$/i;

export async function decide(app: App, job: Job, turn: Turn): Promise<Decision | Wait> {
  const { store, settings } = app;
  let heard = await read(app, turn);
  const streak = await machineStreak(app, heard.to, heard.texts);
  const isBot = streak > 0 && streak >= settings.botTurns;
  const restraint =
    (await whyBlocked(app, store, heard.to.friend)) ?? (isBot ? "bot" : turn.overLimit ? "limit" : undefined);
  const wordsIn = (): string => ownWords(heard.texts).join("\n");

  // A photo that is slow to load must not hold up a helpline.
  if (!restraint && hasUnseen(heard.texts) && !crisisIn(wordsIn())) heard = await look(app, job, heard);
  const base = { heard, machineStreak: streak };
  if (restraint === "opted-out" || restraint === "unwelcome")
    return { ...base, ...(await respond(app, job, heard, restraint)) };
  const byPhrase = crisisIn(wordsIn());
  if (byPhrase) return { ...base, trouble: byPhrase };
  const waitUntil = !restraint && app.classifyToday(talkIn(heard)).label === "today" && (await waitForDiary(app));
  if (waitUntil) return { waitUntil };

  // The endpoint is asked beside the persona. If it finds trouble the draft is dropped, whether it is ready, late or failed.
  const responding = respond(app, job, heard, restraint);
  const settled = responding.catch(() => {});
  if (app.models.moderation) await Promise.race([settled, sleep(HEAD_START_MS)]);
  const trouble = await troubleByEndpoint(app, wordsIn());
  return trouble ? { ...base, trouble } : { ...base, ...(await responding) };
}

async function respond(app: App, job: Job, heard: TurnInput, restraint: BlockReason | undefined): Promise<Outcome> {
  const { awaitingYes, awaitingYesUntil } = heard.to.friend;
  const said = ownWords(heard.texts);
  const confirmed = awaitingYes && app.clock() < awaitingYesUntil && said.length === 1 && YES.test(said.join(""));
  const slashes = confirmed ? [awaitingYes] : said.filter(isSlashCommand);
  const calls = slashes.flatMap((text) => app.skills.readSlash(text) ?? []);
  const talk = talkIn(heard);
  const wantsOwner = needsRealPerson(talk) && !calls.some(({ skill }) => skill.key === "human");
  const asksWhatItIs = asksIfBot(talk);

  // A reply reserves its own money. A command must not take effect if it could not be confirmed.
  const isUnpaid = (slashes.length > 0 || asksWhatItIs) && !(await canAffordNotice(app, heard.to));
  if (restraint || isUnpaid) return { restraint: restraint ?? "budget", wantsOwner, calls: calls.filter(isAlwaysOn) };
  if (wantsOwner || confirmed) return { wantsOwner, calls };
  if (asksWhatItIs) return { calls, notice: "is-a-bot" };
  const notice = calls.length < slashes.length ? "unknown-command" : undefined;
  const isExclusive = calls.some(({ skill }) => "handle" in skill && skill.exclusive);
  if (isExclusive || !heard.texts.some(isTalk)) return { calls, notice };

  const outcome = await converse(app, job, heard, talk).catch((error): Outcome => {
    // A slash command needs no model, so it does not wait for one to come back.
    const canGoAhead = error instanceof Fault && heard.texts.some((text) => !isTalk(text));
    if (canGoAhead) return { putsOffTalk: true };
    throw error;
  });
  return { notice, ...outcome, calls: [...calls, ...(outcome.calls ?? [])] };
}

function talkIn({ texts }: TurnInput): string {
  return ownWords(texts)
    .filter((text) => !isSlashCommand(text))
    .join("\n");
}

async function read({ store }: App, turn: Turn): Promise<TurnInput> {
  const [friend, texts] = await Promise.all([store.friends.byId(turn.friendId), store.inbox.ofTurns([turn.id])]);
  // With no texts the turn has just been erased, and any address will do to find that out.
  const addressId = texts.at(-1)?.addressId ?? (await store.friends.addresses(friend.id))[0]?.id;
  return { turn, texts, to: { friend, address: await store.friends.address(Number(addressId)) } };
}

async function look(app: App, job: Job, { turn, texts }: TurnInput): Promise<TurnInput> {
  await perceive(app, job, turn, texts);
  // Looking takes a while, and a caption that came meanwhile belongs to the same answer.
  await job.commit(async (tx) => {
    await tx.friends.lock(turn.friendId);
    if ((await tx.turns.open(turn.friendId))?.id === turn.id) await gatherTurn(app, tx, turn.friendId);
  });
  await perceive(app, job, turn, (await read(app, turn)).texts.slice(texts.length));
  return read(app, turn);
}
