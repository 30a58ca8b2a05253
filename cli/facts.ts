import { join } from "node:path";
import { input, select } from "@inquirer/prompts";
import { localDay } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { loadSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { decide } from "../src/setup/publish.js";
import { type ModelParts, withModels } from "../src/setup/spending.js";
import { counted } from "../src/text/counted.js";
import { planDrafting } from "../src/tuning/facts/drafting.js";
import { needVoice } from "../src/voice/archive/edit.js";
import { readProfile } from "../src/voice/profile.js";
import { type Proposal, readProposals } from "../src/voice/proposals.js";
import { askYesOrNo, hasTerminal } from "./ask.js";
import { openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";
import { printable } from "./voice-text.js";

interface FactsFlags {
  approve?: string[];
  reject?: string[];
  as?: string;
  again?: boolean;
  model: boolean;
  yes?: boolean;
}

export async function facts({ approve = [], reject = [], ...flags }: FactsFlags): Promise<void> {
  const { personaDir } = loadSettings();
  needVoice(personaDir);
  const waiting = (): Proposal[] => readProposals(personaDir).waiting;
  if (flags.as !== undefined && (approve.length !== 1 || !flags.as.trim()))
    throw new UserError("--as gives new words to one --approve.");
  const unknown = [...approve, ...reject].find((id) => !waiting().some((one) => one.id === id));
  if (unknown) throw new UserError(`No draft has the id ${unknown}. \`understudy facts\` lists them.`);
  if (approve.length + reject.length > 0) {
    for (const { id, text } of waiting()) if (approve.includes(id)) decide(personaDir, id, flags.as ?? text);
    for (const id of reject) decide(personaDir, id);
    return console.log(`Approved ${approve.length} and rejected ${reject.length}, which leaves ${waiting().length}.`);
  }

  if (waiting().length === 0 || flags.again)
    await withModels(settingsFromEnvironment(), (parts) => draft(parts, flags));
  if (waiting().length === 0)
    return console.log("There is nothing new to propose. You can type facts into persona.yaml.");
  if (hasTerminal()) return review(personaDir, waiting());
  for (const one of waiting()) console.log(`${one.id}  ${describe(personaDir, one)}\n`);
  console.log(
    "No friend hears any of these until you run `understudy facts --approve ID`. After that, every friend may.",
  );
}

async function draft({ settings, models, budget }: ModelParts, flags: FactsFlags): Promise<void> {
  const persona = await openScreenedPersona(settings);
  const { asking, run } = planDrafting({ persona, settings, model: models.utility, budget });
  if (flags.model && asking) console.error(asking);
  const withModel = flags.model && (!asking || Boolean(flags.yes) || (await askYesOrNo("Go ahead?")));
  if (flags.model && !withModel) console.error("Nothing was sent. Drafting without a model; --again --yes uses it.");
  const added = await withProgress("Reading your messages", (onProgress) => run({ withModel, onProgress }));
  console.error(`Made ${counted(added, "draft")}.`);
}

async function review(personaDir: string, waiting: Proposal[]): Promise<void> {
  console.log("Every friend may hear what you approve. Ctrl-C keeps the rest for later.");
  try {
    for (const [index, one] of waiting.entries()) {
      console.log(`\n${describe(personaDir, one)}`);
      const choices = ["Skip", "Approve", "Edit, then approve", "Reject"];
      const choice = await select<string>({ message: `${index + 1} of ${waiting.length}`, choices });
      if (choice === "Skip") continue;
      const approved = choice === "Approve" ? one.text : undefined;
      const edit = { message: ">", default: one.text, prefill: "editable", required: true } as const;
      decide(personaDir, one.id, choice === "Edit, then approve" ? await input(edit) : approved);
    }
  } catch (error) {
    if ((error as Error).name !== "ExitPromptError") throw error;
  }
}

function describe(personaDir: string, { kind, text, evidence }: Proposal): string {
  const replaced =
    (kind === "bio" || kind === "routine") && readProfile(join(personaDir, "persona.yaml")).profile[kind];
  const sources = evidence
    .slice(0, 3)
    .map((said) => `    ${localDay(said.at, "local")}${said.text === text ? "" : `: ${said.text}`}`);
  return [`${kind}: ${text}`, ...sources, ...(replaced ? [`    It would replace: ${replaced}`] : [])]
    .map(printable)
    .join("\n");
}
