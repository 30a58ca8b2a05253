import { localDay } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { vectorOf } from "../src/models/encoder/closest.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { eraseLostNotes, eraseLostRounds } from "../src/setup/lost-notes.js";
import { withStore } from "../src/setup/resources.js";
import { counted } from "../src/text/counted.js";
import { editExclusions, needVoice } from "../src/voice/archive/edit.js";
import { describeHabits } from "../src/voice/habits.js";
import type { Message } from "../src/voice/messages.js";
import { passagesOf } from "../src/voice/recall.js";
import { SESSION_GAP } from "../src/voice/rounds.js";
import { openVoice, type Voice } from "../src/voice/voice.js";
import { finishScreening, hasDatabase, liveMessages } from "./encoder.js";
import { withProgress } from "./progress.js";
import {
  chatName,
  countLines,
  messageText,
  printable,
  SENSITIVE,
  sampleText,
  section,
  tallyMarks,
} from "./voice-text.js";

interface ExclusionFlags {
  person?: string[];
  word?: string[];
  dates?: string[];
  private?: boolean;
}

const TOKENS_SHOWN = 400;
const CHATS_DESCRIBED = 3;
const dayOf = (at: number): string => localDay(at, "local");

export async function showVoice({ all, like }: { all?: boolean; like?: string }): Promise<void> {
  const settings = loadSettings();
  needVoice(settings.personaDir);
  const voice = openVoice(settings.personaDir);
  try {
    if (like !== undefined) return await showPassages(settings, voice, like);
    const live = await liveMessages(settings, voice, { exit: "owner" });
    if (!all) return console.log(summaryOf(settings, voice, live.flat()));
    printMessages(voice.seenBy({ exit: "owner" }).all(), (chat) => chatName(voice, chat));
    printMessages(live.flat(), () => "Sent in person, through Understudy");
  } finally {
    voice.close();
  }
}

async function showPassages(settings: Settings, voice: Voice, text: string): Promise<void> {
  const encoder = new Encoder(settings);
  const vector = await vectorOf(encoder, text).finally(() => encoder.close());
  const { passages } = passagesOf(voice.seenBy({ exit: "owner" }).search({ text, vector }), TOKENS_SHOWN);
  const shown = passages.map((lines) => [dayOf(Number(lines[0]?.at)), ...lines.map(messageText)].join("\n"));
  console.log(shown.join("\n\n") || "That brings up nothing.");
}

function printMessages(messages: Iterable<Message>, nameOf: (chat: number) => string): void {
  let [lines, last]: [string[], Message | undefined] = [[], undefined];
  const flush = (): void => void (lines.length > 0 && console.log(`${lines.join("\n")}\n`));
  for (const message of messages) {
    if (message.chat !== last?.chat || message.at - last.at > SESSION_GAP) {
      flush();
      lines = [printable(`${dayOf(message.at)}  ${nameOf(message.chat)}`)];
    }
    lines.push(messageText(message));
    last = message;
  }
  flush();
}

function summaryOf(settings: Settings, voice: Voice, live: Message[]): string {
  const { spans } = voice.seenBy({ exit: "owner" });
  const total = spans.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const [since, until] = [Math.min(...spans.map(({ since }) => since)), Math.max(...spans.map(({ until }) => until))];
  const period = total > 0 ? `, from ${dayOf(since)} to ${dayOf(until)}` : "";
  const own = live.filter(({ by }) => by === "me").length;
  const largest = spans.toSorted((a, b) => b.last - b.first - (a.last - a.first)).slice(0, CHATS_DESCRIBED);
  const habitsWith = (chats: number[]): string[] => {
    const habits = voice.mannerWith(chats)?.habits;
    return habits ? describeHabits(habits).split("\n").map(printable) : [];
  };
  const waiting = settings.encoder ? voice.backlog.count() : 0;
  const { people, words, dates } = voice.manifest.excluded;
  return [
    `The voice in ${settings.personaDir} holds ${counted(total, "message")} in ${counted(spans.length, "chat")}${period}.`,
    ...(own > 0 ? [`It also has ${counted(own, "message")} that you sent in person, through Understudy.`] : []),
    ...(waiting > 0
      ? [`The running service has yet to screen ${waiting.toLocaleString("en")}, which count as sensitive until then.`]
      : []),
    ...section(
      "Sensitive (`voice remove --private` erases them):",
      countLines([...tallyMarks(voice)].map(([mark, count]) => [SENSITIVE[mark], count])),
    ),
    ...section("How you write to a friend who has no chat:", habitsWith([])),
    ...largest.flatMap(({ chat }) =>
      section(`How you write to ${printable(chatName(voice, chat))}:`, habitsWith([chat])),
    ),
    ...section("Excluded (names and words are stored only as hashes):", [
      ...(people.length > 0 ? [`- ${counted(people.length, "contact")}`] : []),
      ...(words.length > 0 ? [`- ${counted(words.length, "word")}`] : []),
      ...dates.map(({ label }) => `- ${label}`),
    ]),
    ...section(
      "Subjects that you have called ordinary:",
      [...new Set(voice.manifest.chats.flatMap(({ keptTopics }) => keptTopics))].map((topic) => `- ${topic}`),
    ),
    ...section("A sample (--all prints everything):", [sampleText(voice)]),
  ].join("\n\n");
}

export async function removeFromVoice(flags: ExclusionFlags): Promise<void> {
  if (flags.private) await findAllSensitive(loadSettings());
  const { removed, left, people } = await edit("exclude", flags);
  await purgeExamples();
  for (const { person, chats } of people) {
    if (chats > 0) console.log(`"${printable(person)}" is in ${counted(chats, "chat")}.`);
    else console.error(`No chat is with "${printable(person)}". Check the spelling, or give their number.`);
  }
  console.log(
    `Erased ${counted(removed, "message")}, which leaves ${left.toLocaleString("en")}. Later imports will leave the same out.`,
  );
  if (removed > 0) console.log("Datasets, tuned models and backups made before now still hold what was erased.");
}

/** Otherwise only those that an English phrase gives away would be erased. */
async function findAllSensitive(settings: Settings): Promise<void> {
  needVoice(settings.personaDir);
  const voice = openVoice(settings.personaDir);
  await finishScreening(settings, voice, settings.personaDir).finally(() => voice.close());
}

/** Past replies keep the passages that they were written from, and notes rest on messages. Either may be what has just been removed. */
export async function purgeExamples(): Promise<void> {
  const settings = loadSettings();
  if (!hasDatabase(settings)) return;
  await withStore(settings, async (store) => {
    await store.retention.dropArchiveWords();
    await eraseLostRounds(settings, store);
    await eraseLostNotes(settings, store);
  });
}

export async function allowInVoice(flags: ExclusionFlags): Promise<void> {
  if (!(await edit("allow", flags)).changed)
    throw new UserError("That was not excluded. Give it as you did when you excluded it.");
  console.log("No longer excluded. Import your archives again to bring it back.");
}

function edit(how: "exclude" | "allow", { person = [], word = [], dates = [], private: sensitive }: ExclusionFlags) {
  if (person.length + word.length + dates.length === 0 && !sensitive)
    throw new UserError("Say what, with --person, --word or --dates.");
  const exclusions = { people: person, words: word, dates, sensitive };
  return withProgress("Rewriting", (update) => editExclusions(loadSettings().personaDir, how, exclusions, update));
}
