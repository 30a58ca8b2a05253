import { Fault, UserError } from "../src/errors.js";
import { defaultModelFor, downloadedModel } from "../src/models/gguf/address.js";
import type { Settings } from "../src/settings/settings.js";
import { SetupDraft } from "../src/setup/init/draft.js";
import { interview, mayReplace, WAYS_IN, wantsImport } from "../src/setup/init/interview.js";
import { findMessages } from "../src/setup/init/messages-app.js";
import { MODEL, PERSONA, type Question } from "../src/setup/init/questions.js";
import { showBytes } from "../src/text/counted.js";
import { hasVoice } from "../src/voice/current.js";
import type { ArchiveFlags } from "./archive-options.js";
import { askForImageServer, takeImageFlag } from "./init-image.js";
import { askForModel, askForSenses, type ModelFlags, takeModelFlags, tryOpenAiKey } from "./init-model.js";

interface InitFlags extends ArchiveFlags, ModelFlags {
  imageServer?: string;
  import?: string[];
  force?: boolean;
  yes?: boolean;
}

export async function init(flags: InitFlags, answers: Map<Question, string>): Promise<void> {
  const isGuided = Boolean(process.stdin.isTTY && process.stdout.isTTY && !flags.yes);
  const draft = new SetupDraft(process.env);
  let archives = flags.import ?? [];
  const messages = findMessages();
  try {
    await takeFlags(draft, answers, isGuided, Boolean(flags.force));
    if (!isGuided) needName(draft);
    const key = answers.get(MODEL);
    const hasModelFlags = Boolean(flags.model ?? flags.modelUrl ?? flags.modelKey ?? flags.visionModel);
    if (key && key === draft.value(MODEL) && key !== draft.present(MODEL)) await tryOpenAiKey(draft, key);
    if (hasModelFlags) await takeModelFlags(draft, flags);
    if (flags.imageServer) await takeImageFlag(draft, flags.imageServer, flags.force);
    const chooseModel = async (): Promise<void> => {
      if (!key && !hasModelFlags) await askForModel(draft);
      await askForSenses(draft);
      if (!flags.imageServer) await askForImageServer(draft);
    };
    if (isGuided) await interview(draft, new Set(answers.keys()), Boolean(flags.force), chooseModel);
    const isOffered = isGuided && archives.length === 0 && messages?.isReadable;
    if (isOffered && (await wantsImport(messages.path))) archives = [messages.path];
  } catch (error) {
    throw (error as Error).name === "ExitPromptError" ? new UserError("Stopped. Nothing was written.") : error;
  }

  const { settings, written } = draft.save();
  console.log(written.length > 0 ? `\nWrote ${written.join(" and ")}.` : "\nNothing needed changing.");
  for (const setting of draft.overridden())
    console.error(`${setting} is also set in the environment, which wins over .env.`);

  // An import fetches it for itself.
  if (archives.length === 0) (await (await import("./encoder.js")).tryEncoder(settings, 1))?.close();
  if (archives.length > 0)
    await (await import("./import.js")).runImport(archives, { me: flags.me, dateOrder: flags.dateOrder });
  else if (!hasVoice(settings.personaDir)) console.log(`\n${howToImport(messages)}`);
  if (!settings.roles.persona && !settings.localRoles.persona?.path && !downloadedModel(settings.hub.modelDir))
    console.log(`\n${howToGetModel()}`);
  if (settings.telegram) await pair(settings);
  else if (!isGuided && !settings.imessage) console.log(`\n${WAYS_IN}`);
  console.log(`\nNext: ${nextStep(settings)}`);
}

/** Runs after saving, so that a token that Telegram refuses costs no other answer. */
async function pair(settings: Settings): Promise<void> {
  await (await import("./invite.js")).offerPairing(settings).catch((error) => {
    if (!(error instanceof Fault)) throw error;
    if (!error.retryable) throw new UserError(`${error.message} The rest is saved.`);
    console.error(`\n${error.message} \`npx understudy invite --me\` pairs your phone later.`);
  });
}

function needName(draft: SetupDraft): void {
  const [name] = PERSONA;
  if (name && !draft.value(name))
    throw new UserError("A new persona needs a name. Add --name NAME, or run this on a terminal.");
}

function howToGetModel(): string {
  const model = defaultModelFor();
  return model
    ? `It has no model yet. \`npx understudy download persona\` fetches ${model.name} (${showBytes(model.bytes)}), which is private and free.`
    : "It has no model yet. Run this again on a terminal to choose a server.";
}

async function takeFlags(draft: SetupDraft, answers: Map<Question, string>, isGuided: boolean, force: boolean) {
  const refused: string[] = [];
  for (const [question, value] of answers) {
    const problem = draft.problemWith(question, value);
    if (problem) throw new UserError(`--${question.flag}: ${problem}`);
    const replaces = ![undefined, value].includes(draft.present(question));
    if (!replaces || force || (isGuided && (await mayReplace(question)))) draft.set(question, value);
    else if (!isGuided) refused.push(question.key);
  }
  if (refused.length > 0) {
    throw new UserError(`This would replace ${refused.join(", ")}, so nothing was written. Add --force to go ahead.`);
  }
}

function howToImport(messages: ReturnType<typeof findMessages>): string {
  if (!messages) return "To teach it your voice, export some chats and run `npx understudy import FILE`.";
  const first = messages.isReadable
    ? ""
    : "give your terminal Full Disk Access (System Settings, Privacy & Security), reopen it, and ";
  return `To teach it your voice from this Mac's messages, ${first}run \`npx understudy import ~/Library/Messages/chat.db\`.`;
}

function nextStep({ twilio, telegram, imessage }: Settings): string {
  const start = "run `npm start`, unless it is running";
  if (telegram && !twilio) return `\`npx understudy invite NAME\` prints a friend's link. Then ${start}.`;
  if (imessage && !twilio) return `check the Mac's permissions with \`npx understudy doctor\`, and ${start}.`;
  return twilio
    ? `${start}. Then, in another terminal, \`npx understudy connect\` and \`npx understudy doctor\`.`
    : `${start}, and text your stand-in at the link that it prints.`;
}
