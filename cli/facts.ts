import { input, select } from "@inquirer/prompts";
import { localDay } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { loadSettings } from "../src/settings/settings.js";
import { decide } from "../src/setup/publish.js";
import { counted } from "../src/text/counted.js";
import { needVoice } from "../src/voice/archive/edit.js";
import { type Proposal, readProposals } from "../src/voice/proposals.js";
import { hasTerminal } from "./ask.js";
import { isUnderConsole, tellConsole } from "./console-link.js";
import { type DraftFlags, draftFromChats, draftOwedBio, finishNotes, withDrafting } from "./facts-drafting.js";
import { printable } from "./voice-text.js";

interface FactsFlags extends DraftFlags {
  approve?: string[];
  reject?: string[];
  as?: string;
  again?: boolean;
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
    console.log(`Approved ${approve.length} and rejected ${reject.length}, which leaves ${waiting().length}.`);
    if (approve.length > 0 && flags.model && readProposals(personaDir).isBioOwed)
      await present(personaDir, await withDrafting((parts) => draftOwedBio(parts, flags)));
    return;
  }

  await withDrafting(async (parts) => {
    const readings = await draftFromChats(parts, {
      ...flags,
      withFacts: waiting().length === 0 || Boolean(flags.again),
    });
    const first = waiting();
    const isStopped = (await present(personaDir, first)) === "stopped";
    const bio = isStopped ? [] : await draftOwedBio(parts, flags);
    const count = first.length + bio.length;
    await tellConsole({
      summary: count > 0 ? `It has ${counted(count, "draft")} for you.` : "There is nothing new to propose.",
    });
    if (count === 0 && !isUnderConsole)
      console.log("There is nothing new to propose. You can type facts into persona.yaml.");
    if (!isStopped && (await present(personaDir, bio)) !== "stopped") await finishNotes(parts, readings);
  });
}

async function present(personaDir: string, drafts: Proposal[]): Promise<"stopped" | undefined> {
  // The console lists them itself.
  if (drafts.length === 0 || isUnderConsole) return;
  if (hasTerminal()) return review(personaDir, drafts);
  for (const one of drafts) console.log(`${one.id}  ${describe(one)}\n`);
  console.log(
    "No friend hears any of these until you run `understudy facts --approve ID`. After that, every friend may.",
  );
}

async function review(personaDir: string, waiting: Proposal[]): Promise<"stopped" | undefined> {
  console.log("Every friend may hear what you approve. Ctrl-C keeps the rest for later.");
  try {
    for (const [index, one] of waiting.entries()) {
      console.log(`\n${describe(one)}`);
      const choices = ["Skip", "Approve", "Edit, then approve", "Reject"];
      const choice = await select<string>({ message: `${index + 1} of ${waiting.length}`, choices });
      if (choice === "Skip") continue;
      const approved = choice === "Approve" ? one.text : undefined;
      const edit = { message: ">", default: one.text, prefill: "editable", required: true } as const;
      decide(personaDir, one.id, choice === "Edit, then approve" ? await input(edit) : approved);
    }
  } catch (error) {
    if ((error as Error).name !== "ExitPromptError") throw error;
    return "stopped";
  }
}

function describe({ kind, text, evidence }: Proposal): string {
  const sources = evidence
    .slice(0, 3)
    .flatMap(({ at, text: said, answers }) => [
      `    ${localDay(at, "local")}${said === text ? "" : `: ${said}`}`,
      ...(answers ? [`      in answer to: ${answers.text}`] : []),
    ]);
  return [`${kind}: ${text}`, ...sources].map(printable).join("\n");
}
