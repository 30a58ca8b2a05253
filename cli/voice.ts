import { existsSync } from "node:fs";
import { join } from "node:path";
import { localDay } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { vectorOf } from "../src/models/encoder/closest.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { loadSettings } from "../src/settings/settings.js";
import { withStore } from "../src/setup/resources.js";
import { counted } from "../src/text/counted.js";
import { editExclusions, existingVoice } from "../src/voice/archive/edit.js";
import { LEFT_OUT } from "../src/voice/archive/protect/screen.js";
import type { ManifestData } from "../src/voice/archive/store/manifest.js";
import { openVoiceFile, readMetadata } from "../src/voice/file.js";
import { openVoice, toExchange } from "../src/voice/voice.js";
import { withProgress } from "./progress.js";
import { exchangeText, printable, sampleText, section } from "./voice-text.js";

interface ExclusionFlags {
  person?: string[];
  word?: string[];
  dates?: string[];
  private?: boolean;
}

const EXAMPLES_SHOWN = 6;
const dayOf = (at: number): string => localDay(at, "local");

export async function showVoice({ all, like }: { all?: boolean; like?: string }): Promise<void> {
  const settings = loadSettings();
  const path = existingVoice(settings.personaDir);
  const voice = openVoice(path);
  const sessions = voice.sessions();
  const screening = voice.screening();
  if (like !== undefined) {
    const encoder = new Encoder(settings);
    const vector = screening.unscreened().length > 0 ? undefined : await vectorOf(encoder, like);
    encoder.close();
    console.log(
      voice.examples({ text: like, vector }, "owner", EXAMPLES_SHOWN).map(exchangeText).join("\n\n") ||
        "That brings up no examples.",
    );
  } else if (all) {
    for (const { id, at } of sessions) {
      const rows = voice.storedRowsOf(id).map((row) => {
        const reason = screening.whyAside(row.id);
        return `${reason ? `  (set aside: ${LEFT_OUT[reason]})\n` : ""}${exchangeText(toExchange(row))}`;
      });
      console.log(`${dayOf(at)}\n${rows.join("\n")}\n`);
    }
  } else {
    const total = sessions.reduce((sum, { size }) => sum + size, 0);
    const [first, last] = [sessions[0], sessions.at(-1)];
    const span = first && last ? `, from ${dayOf(first.at)} to ${dayOf(last.at)}` : "";
    const [aside, waiting] = [screening.countAside(), settings.encoder ? screening.unscreened().length : 0];
    const sections = [
      `${path} holds ${counted(total, "exchange")} in ${counted(sessions.length, "session")}${span}.`,
      ...section("Not used:", [
        ...(aside > 0 ? [`- ${aside} on or beside a private subject. \`voice remove --private\` erases them.`] : []),
        ...(waiting > 0 ? [`- ${waiting} that the running service has yet to screen.`] : []),
      ]),
      ...section("How you write:", [voice.habits ?? ""]),
      ...rulesOf(path),
      ...section("A sample (--all prints everything):", [sampleText(voice)]),
    ];
    console.log(sections.join("\n\n"));
  }
  voice.close();
}

function rulesOf(path: string): string[] {
  const file = openVoiceFile(path);
  const { people, words, dates } = readMetadata<ManifestData>(file, "ledger").excluded;
  const topics = readMetadata<string[]>(file, "topics");
  file.close();
  return [
    ...section("Excluded (names and words are stored only as hashes):", [
      ...(people.length > 0 ? [`- ${counted(people.length, "contact")}`] : []),
      ...(words.length > 0 ? [`- ${counted(words.length, "word")}`] : []),
      ...dates.map(({ label }) => `- ${label}`),
    ]),
    ...section(
      "Private subjects that you chose to keep:",
      topics.map((topic) => `- ${topic}`),
    ),
  ];
}

export async function removeFromVoice(flags: ExclusionFlags): Promise<void> {
  const { removed, left, people } = await edit("exclude", flags);
  await purgeExamples();
  for (const { person, chats } of people) {
    if (chats > 0) console.log(`"${printable(person)}" is in ${counted(chats, "chat")}.`);
    else console.error(`No chat is with "${printable(person)}". Check the spelling, or give their number.`);
  }
  console.log(
    `Erased ${counted(removed, "exchange")}, which leaves ${left.toLocaleString("en")}. Later imports will leave the same out.`,
  );
  if (removed > 0) console.log("Datasets, tuned models and backups made before now still hold what was erased.");
}

/** Past replies keep the examples that they were written from, which may be what has just been removed. */
export async function purgeExamples(): Promise<void> {
  const settings = loadSettings();
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, "understudy.db"))) return;
  await withStore(settings, (store) => store.retention.dropArchiveWords());
}

export async function allowInVoice(flags: ExclusionFlags): Promise<void> {
  if (!(await edit("allow", flags)).changed)
    throw new UserError("That was not excluded. Give it as you did when you excluded it.");
  console.log("No longer excluded. Import your archives again to bring it back.");
}

function edit(how: "exclude" | "allow", { person = [], word = [], dates = [], private: setAside }: ExclusionFlags) {
  if (person.length + word.length + dates.length === 0 && !setAside)
    throw new UserError("Say what, with --person, --word or --dates.");
  const exclusions = { people: person, words: word, dates, setAside };
  return withProgress("Rewriting", (update) => editExclusions(loadSettings().personaDir, how, exclusions, update));
}
