import { join } from "node:path";
import { loadSettings } from "../src/settings/settings.js";
import { counted } from "../src/text/counted.js";
import { writeDataset } from "../src/tuning/dataset.js";
import { needVoice } from "../src/voice/archive/edit.js";
import { liveMessages, openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";

const ENOUGH_TO_LEARN_FROM = 200;

/** Gives the number of exchanges that it held out. */
export async function runDataset({ out }: { out: string }, personaDir = loadSettings().personaDir): Promise<number> {
  needVoice(personaDir);
  const persona = await openScreenedPersona(loadSettings(), personaDir);
  const live = persona.voice && (await liveMessages(loadSettings(), persona.voice, { exit: "dataset" }));
  const summary = await withProgress("Writing", (onProgress) => writeDataset(persona, out, { live, onProgress }));
  console.log(
    `Wrote ${counted(summary.train, "row")} with ${summary.replies.toLocaleString("en")} of your turns to ${join(out, "train.jsonl")}.`,
  );
  console.log(`Wrote ${counted(summary.valid, "row")} to ${join(out, "valid.jsonl")}.`);
  console.log(`Held out the latest ${counted(summary.heldOut, "exchange")} for \`understudy likeness\`.`);
  if (summary.replies < ENOUGH_TO_LEARN_FROM)
    console.error("That is few to train on. Import more messages if you can.");
  return summary.heldOut;
}
