// The guided set-up. A step is done when what it is for is there, however it came to be.
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { OWNER_THREAD } from "../../channels/browser/channel.js";
import { UserError } from "../../errors.js";
import { byLink } from "../../people/invitations.js";
import type { Service } from "../../service.js";
import { tryBot } from "../../setup/init/bot.js";
import type { SetupDraft } from "../../setup/init/draft.js";
import { findImageServers, settingsForImages } from "../../setup/init/image-servers.js";
import { findLocalServers } from "../../setup/init/local-servers.js";
import {
  asSetting,
  choiceAt,
  defaultAddress,
  type ModelChoice,
  settingsFor,
  tryModel,
  usesOpenAi,
} from "../../setup/init/model-choice.js";
import type { Installation } from "../../setup/installation.js";
import { showBytes } from "../../text/counted.js";
import { UNNAMED } from "../../voice/archive/import.js";
import { read } from "../console/input.js";
import { viewOffer } from "../phone.js";
import type { GuideView, ServersView, StepKey } from "./views.js";

const STEPS = ["name", "model", "archive", "learned", "chat", "bot", "invite"] as const satisfies StepKey[];
/** As they are stored, under "setup STEP". The guide itself is "setup all". */
const MARKS = { open: 0, skipped: 1, done: 2 };

const FIELDS = { API_KEY: "key", BASE_URL: "address", MODEL: "model’s name", BOT_TOKEN: "token" };

const typed = (what: string) => z.string().trim().min(1, `Fill in ${what}.`).max(2000);
const optional = z.string().trim().max(2000).optional();
const chosen = z.discriminatedUnion("way", [
  z.object({ way: z.literal("download") }),
  z.object({ way: z.literal("openai"), key: typed("the key") }),
  z.object({ way: z.literal("file"), path: typed("the file") }),
  z.object({ way: z.literal("found"), url: z.string(), model: typed("the model"), visionModel: optional }),
  z.object({
    ...{ way: z.literal("server"), url: typed("its address"), model: typed("the model’s name") },
    ...{ key: optional, isFree: z.boolean().default(false) },
  }),
]);

export function guideRoutes(app: FastifyInstance, service: Service, installation: () => Installation): void {
  const environment = () => installation().draft().merged();

  app.get("/setup", () => viewGuide(service));

  app.put("/setup/steps/:key", async ({ params, body }) => {
    const { key } = read(z.object({ key: z.enum([...STEPS, "all"]) }), params);
    const { state } = read(z.object({ state: z.enum(["open", "skipped", "done"]) }), body);
    await service.store.keyValues.begin("setup all", MARKS.open);
    await service.store.keyValues.set(`setup ${key}`, MARKS[state]);
    return {};
  });

  app.get("/setup/servers", async (): Promise<ServersView> => {
    const [chat, images] = await Promise.all([findLocalServers(environment()), findImageServers(environment())]);
    return { chat: chat.filter(({ models }) => models.length > 0), images };
  });

  async function choiceOf(given: z.infer<typeof chosen>): Promise<ModelChoice> {
    if (given.way === "download") return { kind: "file", model: defaultAddress() };
    if (given.way === "file") return { kind: "file", model: asSetting(given.path) };
    if (given.way === "openai") return { kind: "openai", key: given.key };
    if (given.way === "server") return { kind: "server", ...given };
    const server = (await findLocalServers(environment())).find(({ url }) => url === given.url);
    if (!server) throw new UserError("That server no longer answers. Start it, and try again.");
    return choiceAt(server, given.model, given.visionModel);
  }

  app.put("/setup/model", async ({ body }) => {
    const values = settingsFor(await choiceOf(read(chosen, body)));
    const words = await tryChoice(installation().draft(), values).catch(byItsFields);
    installation().save(values);
    return { words };
  });

  app.put("/setup/images", async ({ body }) => {
    const { url } = read(z.object({ url: z.string() }), body);
    const server = (await findImageServers(environment())).find((one) => one.url === url);
    if (!server) throw new UserError("That server no longer answers. Start it, and try again.");
    installation().save(settingsForImages(server));
    return {};
  });

  app.put("/setup/bot", async ({ body }) => {
    const { token, takeOver } = read(
      z.object({ token: typed("the token"), takeOver: z.boolean().default(false) }),
      body,
    );
    const webhookHost = await tryBot(installation().draft(), token, takeOver).catch(byItsFields);
    if (!webhookHost) installation().save({ TELEGRAM_BOT_TOKEN: token });
    return { webhookHost };
  });

  app.post("/setup/pairing", () => byLink(service, null));
}

async function tryChoice(draft: SetupDraft, values: Record<string, string>): Promise<string> {
  // The other roles would only repeat the persona's problem.
  draft.settingsWith(values, /^(PERSONA|OPENAI)_/);
  const settings = draft.settingsWith(values);
  // The service fetches a download, and the page shows how that goes.
  return settings.localRoles.persona?.address ? "" : tryModel(settings);
}

/** A step's problem names what was typed there, and not the setting that it would have become. */
function byItsFields(error: unknown): never {
  if (error instanceof Error)
    error.message = error.message.replace(
      /\b(?:PERSONA|VISION|OPENAI|TELEGRAM)_(API_KEY|BASE_URL|MODEL|BOT_TOKEN)\b/g,
      (_, field: keyof typeof FIELDS, at: number, all: string) =>
        `${/(^|[.:])\s*$/.test(all.slice(0, at)) ? "The" : "the"} ${FIELDS[field]}`,
    );
  throw error;
}

async function viewGuide(service: Service): Promise<GuideView> {
  const { store, settings, models, channels, localModels } = service;
  const { isSample, profile, voice } = service.persona();
  const friends = await store.records.friends();
  const offers = (["persona", "vision", "speech"] as const).flatMap((role) => viewOffer(service, role) ?? []);
  const isThere: Record<StepKey, unknown> = {
    name: !isSample && profile.name !== UNNAMED,
    model:
      models.persona ??
      offers.some(({ role, fraction, problem }) => role === "persona" && fraction !== null && !problem),
    archive: voice,
    learned: voice && (await store.keyValues.get("setup learned")) === MARKS.done,
    chat: !isSample && friends.some(({ handle, lastTextAt }) => handle === OWNER_THREAD && lastTextAt > 0),
    bot: settings.telegram,
    invite:
      friends.some((friend) => channels.isWelcome(friend) && !channels.isOwner(friend)) ||
      (await store.invitations.open(service.clock())).some(({ name }) => name),
  };
  const steps: GuideView["steps"] = [];
  for (const key of STEPS)
    steps.push({
      key,
      state: isThere[key] ? "done" : (await store.keyValues.get(`setup ${key}`)) ? "skipped" : "open",
    });
  const mark = await store.keyValues.get("setup all");
  const download = localModels.defaultFor("persona");
  return {
    steps,
    // Somebody who has made their persona another way is not led through it again.
    isFirstPage: mark === undefined ? isSample : mark === MARKS.open && steps.some(({ state }) => state === "open"),
    model: {
      name: models.persona?.name ?? null,
      hosts: [...new Set(Object.values(settings.roles).map(({ baseUrl }) => new URL(baseUrl).host))],
      download: download ? { name: download.name, size: showBytes(download.bytes) } : null,
      offers,
      painter: models.image?.name ?? null,
      hasSpareKey: usesOpenAi(settings) && settings.roles.persona?.sources.apiKey !== "OPENAI_API_KEY",
    },
    bot: { isOn: Boolean(settings.telegram), isPaired: friends.some(({ isPaired }) => isPaired) },
  };
}
