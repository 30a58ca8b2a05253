// The part of `init` that chooses a model, by questions or by flags. Nothing is kept that has not been tried.

import { confirm, input, password, select } from "@inquirer/prompts";
import { describeError, Fault, UserError } from "../src/errors.js";
import { defaultModelFor, downloadedModel, isLocalModel } from "../src/models/gguf/address.js";
import { LocalModels } from "../src/models/local/local-models.js";
import type { SetupDraft } from "../src/setup/init/draft.js";
import { findLmStudio, findLocalServers, findOllama, type LocalServer } from "../src/setup/init/local-servers.js";
import {
  asSetting,
  choiceAt,
  defaultAddress,
  isAmong,
  isHere,
  type ModelChoice,
  namesIn,
  privateIn,
  settingsFor,
  tryModel,
  usesOpenAi,
} from "../src/setup/init/model-choice.js";
import { showBytes } from "../src/text/counted.js";
import { downloadSense, fetchModel } from "./download.js";

export interface ModelFlags {
  model?: string;
  modelUrl?: string;
  modelKey?: string;
  visionModel?: string;
  force?: boolean;
}

export async function takeModelFlags(draft: SetupDraft, flags: ModelFlags): Promise<void> {
  const { model, modelUrl, modelKey: key, visionModel } = flags;
  if (!model) throw new UserError("--model-url, --model-key and --vision-model go with --model NAME.");
  if (!modelUrl && model !== "download" && !isLocalModel(model))
    throw new UserError(
      '--model must be "download", a .gguf file or an hf: address, unless --model-url names a server.',
    );

  let choice: ModelChoice;
  if (modelUrl) {
    const find = { ollama: findOllama, "lm-studio": findLmStudio }[modelUrl.toLowerCase()];
    const found = await find?.(draft.merged()).catch(() => {
      throw new UserError(`No ${modelUrl} answers on this machine. Start it, or give --model-url its address.`);
    });
    const url = found?.url ?? modelUrl;
    // A proxy on this machine may well stand for a paid service, and then it wants a key.
    const isFree = found ? isAmong(namesIn(found), model) : isHere(url) && !key;
    choice = { kind: "server", url, model, key, visionModel, isFree, privateModels: found && privateIn(found) };
  } else choice = { kind: "file", model: model === "download" ? defaultAddress() : asSetting(model) };

  const replaced = draft.replacedBy(settingsFor(choice));
  if (replaced.length > 0 && !flags.force)
    throw new UserError(`This would replace ${replaced.join(", ")}, so nothing was written. Add --force to go ahead.`);
  await adopt(draft, choice);
}

/** A refused key is an error. A network failure only warns, since a script may be setting up another machine. */
export async function tryOpenAiKey(draft: SetupDraft, key: string): Promise<void> {
  await tryModel(draft.settingsWith(settingsFor({ kind: "openai", key }))).catch((error) => {
    if (!(error instanceof Fault && error.retryable))
      throw new UserError(`${describeError(error)} Nothing was written.`);
    console.error(`The key could not be tried. ${error.message}`);
  });
}

export async function askForModel(draft: SetupDraft): Promise<void> {
  const servers = (await findLocalServers(draft.merged())).filter(({ models }) => models.length > 0);
  for (;;) {
    try {
      const choice = await ask(draft, servers);
      return choice && (await adopt(draft, choice, true));
    } catch (error) {
      if (!(error instanceof Fault || error instanceof UserError)) throw error;
      console.log(`\nThat did not work. ${error.message}\n`);
    }
  }
}

/** Only where the persona has a model, and these have none. A download that fails costs no other answer. */
export async function askForSenses(draft: SetupDraft): Promise<void> {
  const settings = draft.settingsWith();
  const local = new LocalModels(settings.localRoles, settings.hub);
  if (!settings.roles.persona && !local.hosted("persona")) return;
  for (const [role, what] of [
    ["vision", "see photos"],
    ["speech", "hear voice notes"],
  ] as const) {
    const offer = local.offerFor(role);
    if (
      offer &&
      (await confirm({ message: `Download ${offer.name}, ${showBytes(offer.bytes)}, so that it can ${what}?` }))
    )
      await downloadSense(role, settings).catch((error) =>
        console.log(`\nThat did not work. ${describeError(error)}\n`),
      );
  }
}

async function adopt(draft: SetupDraft, choice: ModelChoice, isAsking = false): Promise<void> {
  const values = settingsFor(choice);
  const settings = draft.settingsWith(values);
  const address = settings.localRoles.persona?.address;
  if (address) await fetchModel(settings.hub, address);
  console.log("Trying it…");
  console.log(await tryModel(settings));
  draft.setAll(values);
  const isLocal = choice.kind === "file" || (choice.kind === "server" && choice.isFree);
  if (!isLocal || !usesOpenAi(settings)) return;
  console.log("OPENAI_API_KEY is still set, so OpenAI moderates every text, and is paid for photos and voice notes.");
  if (isAsking && (await confirm({ message: "Remove the key, to keep everything on this machine?" })))
    draft.setAll({ OPENAI_API_KEY: "" });
}

async function ask(draft: SetupDraft, servers: LocalServer[]): Promise<ModelChoice | undefined> {
  const { roles, localRoles, hub } = draft.settingsWith();
  const present =
    roles.persona?.model ?? localRoles.persona?.path ?? (localRoles.persona && downloadedModel(hub.modelDir));
  const fitting = defaultModelFor();
  const way = await select<LocalServer | "keep" | "download" | "openai" | "server" | "file">({
    message: "Which model should write the replies?",
    choices: [
      ...(present ? [{ value: "keep" as const, name: `Keep ${present}` }] : []),
      ...(fitting
        ? [
            {
              value: "download" as const,
              name: `Download ${fitting.name}, ${showBytes(fitting.bytes)}: private and free`,
            },
          ]
        : []),
      ...servers.map((server) => ({
        value: server,
        name: isHere(server.url)
          ? `${server.name}, on this machine: private and free`
          : `${server.name}, at ${server.url}`,
      })),
      { value: "openai", name: "OpenAI, with an API key: paid, and it also sees and makes photos" },
      { value: "server", name: "Another OpenAI-compatible server" },
      { value: "file", name: "A GGUF file of my own" },
      ...(present ? [] : [{ value: "keep" as const, name: "None for now: friends get no replies until there is one" }]),
    ],
    pageSize: 10,
  });
  const typed = async (message: string): Promise<string> => (await input({ message, required: true })).trim();
  switch (way) {
    case "keep":
      return undefined;
    case "download":
      return { kind: "file", model: defaultAddress() };
    case "file":
      return { kind: "file", model: asSetting(await typed("Its path, or its hf: address:")) };
    case "openai": {
      const validate = (key: string) => key.trim() !== "" || "This one is needed.";
      return { kind: "openai", key: (await password({ message: "Your OpenAI API key:", validate })).trim() };
    }
    case "server": {
      const url = await typed("Its address, usually ending in /v1:");
      const model = await typed("The model's name:");
      const key = (await password({ message: "Its API key, if it needs one:" })).trim() || undefined;
      const isFree = await confirm({ message: "Is it free to use?", default: isHere(url) && !key });
      return { kind: "server", url, model, key, isFree };
    }
    default:
      return askWhichOf(way);
  }
}

async function askWhichOf(server: LocalServer): Promise<ModelChoice> {
  const { models } = server;
  const model = await select({
    message: "Which of its models?",
    choices: models.map(({ name, sees }) => ({ value: name, name: sees ? `${name} (sees photos)` : name })),
  });
  const seeing = models.filter(({ sees }) => sees).map(({ name }) => name);
  const visionModel =
    seeing.length === 0 || seeing.includes(model)
      ? seeing.find((name) => name === model)
      : await select<string | undefined>({
          message: "Which one should look at friends' photos?",
          choices: [...seeing.map((name) => ({ value: name, name })), { value: undefined, name: "None" }],
        });
  return choiceAt(server, model, visionModel);
}
