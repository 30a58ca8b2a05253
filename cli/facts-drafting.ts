// The drafting behind `facts`: one question for all that a hosted model would read, and then the work.
import { browserChannel } from "../src/channels/browser/channel.js";
import { describeError, UserError } from "../src/errors.js";
import { labelOf } from "../src/people/naming.js";
import type { Uses } from "../src/service.js";
import { settingsFromEnvironment } from "../src/settings/settings.js";
import { withModels } from "../src/setup/spending.js";
import type { ChatReading } from "../src/store/tables.js";
import { counted } from "../src/text/counted.js";
import { draftBio, quoteBio } from "../src/tuning/facts/bio.js";
import { agreeTo, type Drafter, drafterOf, type Quote, questionFor } from "../src/tuning/facts/consent.js";
import { planDrafting, rangesToScreen } from "../src/tuning/facts/drafting.js";
import {
  beginReading,
  chatsAwaitingNotes,
  type NoteParts,
  type NotesPlan,
  planNotes,
  quoteNotes,
  readNextBatch,
  unscreenedOf,
} from "../src/tuning/facts/notes.js";
import { type Range, screenRanges } from "../src/tuning/facts/sample.js";
import { watchPersona } from "../src/voice/persona.js";
import { type Proposal, readProposals } from "../src/voice/proposals.js";
import { openChannels } from "../src/wiring.js";
import { askYesOrNo } from "./ask.js";
import { isUnderConsole } from "./console-link.js";
import { openEncoder } from "./encoder.js";
import { withProgress } from "./progress.js";
import { printable } from "./voice-text.js";

export interface DraftFlags {
  model: boolean;
  yes?: boolean;
}

type Parts = NoteParts & Uses<"channels">;

export function withDrafting<Result>(work: (parts: Parts) => Promise<Result>): Promise<Result> {
  return withModels(settingsFromEnvironment(), async (parts) => {
    const { settings } = parts;
    const persona = watchPersona(settings.personaDir, { warn: console.error }, settings.encoder !== undefined);
    return work({ ...parts, persona, clock: Date.now, channels: await openChannels(settings, [browserChannel()]) });
  });
}

/** Drafts facts, and begins the notes of each linked friend who has had none. Gives those readings. */
export async function draftFromChats(parts: Parts, flags: DraftFlags & { withFacts: boolean }): Promise<ChatReading[]> {
  const drafter = flags.model ? drafterOf(parts) : undefined;
  const chats = drafter ? await chatsAwaitingNotes(parts) : [];
  await screen(parts, [
    ...(flags.withFacts ? rangesToScreen(parts) : []),
    ...chats.flatMap(({ chat }) => unscreenedOf(parts, chat)),
  ]);
  const facts = flags.withFacts ? await planDrafting(parts) : undefined;
  const notes: NotesPlan[] = [];
  if (drafter) for (const chat of chats) notes.push(await planNotes(parts, drafter, chat));

  const who = [...new Set(notes.map(({ friend }) => labelOf(parts, friend)))].join(", ");
  const quotes = [facts?.quote, drafter && quoteNotes(parts, drafter, notes, who)];
  const wanted = quotes.flatMap((quote) => (quote?.messages ? quote : []));
  const withModel = drafter !== undefined && (await agrees(drafter, wanted, flags));
  const advice = facts ? "Drafting without a model; --again --yes uses it" : "--yes sends it";
  if (drafter && !withModel)
    console.error(isUnderConsole ? "Nothing was sent to the model." : `Nothing was sent. ${advice}.`);

  if (facts) {
    if (withModel && facts.quote && !drafter.isOwn) agreeTo(parts.settings.personaDir, drafter, facts.quote);
    const added = await withProgress("Reading your messages", (onProgress) => facts.run({ withModel, onProgress }));
    console.error(`Made ${counted(added, "draft")}.`);
  }
  const readings: ChatReading[] = [];
  for (const plan of withModel ? notes : []) {
    const reading = drafter && (await beginReading(parts, drafter, plan));
    if (reading) readings.push(reading);
  }
  return readings;
}

/** If the command is cut off, the service finishes them. */
export async function finishNotes(parts: Parts, readings: ChatReading[]): Promise<void> {
  const { store } = parts;
  for (const { id, friendId, chatKey, batches } of readings) {
    const name = printable(labelOf(parts, await store.friends.byId(friendId)));
    const problem = await withProgress(`Reading your chat with ${name}`, async (update) => {
      for (;;) {
        const reading = await store.chatReadings.byId(id);
        if (reading?.state !== "reading") return reading?.problem;
        update(reading.next / (JSON.parse(batches).length || 1));
        await readNextBatch(parts, reading);
      }
    });
    const notes = (await store.memories.fromChats(friendId)).filter((note) => note.chatKey === chatKey);
    console.error(`Drafted ${counted(notes.length, "note")} on ${name}, which their page in the console shows.`);
    if (problem) console.error(problem);
  }
}

/** Gives the new bio and routine, if a fact has been approved since the last. A failure loses no approval, so it only warns. */
export async function draftOwedBio(parts: Parts, flags: DraftFlags): Promise<Proposal[]> {
  const { personaDir } = parts.settings;
  const drafter = flags.model ? drafterOf(parts) : undefined;
  const quote = drafter && quoteBio(drafter, parts.persona());
  if (!drafter || !quote) return [];
  const draft = () =>
    withProgress("Drafting a bio", () => draftBio(parts)).catch((error) =>
      console.error(`No bio was drafted. ${describeError(error)} \`understudy facts\` tries again.`),
    );
  let outcome = await draft();
  if (outcome === "not-agreed" && (await agrees(drafter, [quote], flags))) {
    agreeTo(personaDir, drafter, quote);
    outcome = await draft();
  }
  if (outcome === "not-agreed") console.error("No bio was drafted. --yes drafts it.");
  const { waiting } = readProposals(personaDir);
  return outcome === "drafted" ? waiting.filter(({ kind }) => kind === "bio" || kind === "routine") : [];
}

async function agrees(drafter: Drafter, quotes: Quote[], { yes }: DraftFlags): Promise<boolean> {
  const question = questionFor(drafter, quotes);
  if (question && isUnderConsole) return askYesOrNo(`${question} Go ahead?`);
  if (question) console.error(printable(question));
  return !question || Boolean(yes) || askYesOrNo("Go ahead?");
}

async function screen({ settings, persona }: Parts, ranges: Range[]): Promise<void> {
  const { voice, folder } = persona();
  if (!voice || ranges.length === 0) return;
  const refusal = (cause: string): UserError =>
    new UserError(
      `Your messages must first be screened for sensitive subjects. ${cause} ENCODER_MODEL=off goes by English phrases alone.`,
    );
  const encoder = await openEncoder(settings).catch((error) => Promise.reject(refusal(describeError(error))));
  const isDone = await withProgress("Screening", (onProgress) =>
    screenRanges(encoder, { voice, folder }, ranges, { onProgress }),
  ).finally(() => encoder.close());
  if (!isDone) throw refusal("The encoder stopped.");
}
