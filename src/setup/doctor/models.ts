import { DAY, SECOND } from "../../clock.js";
import { imageServerOf } from "../../models/hosts.js";
import { lookUpModel } from "../../models/listing.js";
import { connectModels } from "../../models/models.js";
import type { Micros, Model, Role, RoleSettings } from "../../models/ports.js";
import type { Settings } from "../../settings/settings.js";
import { fillPrompt } from "../../text/prompts.js";
import { imageServerAt } from "../init/image-servers.js";
import { type Check, fail, type Outcome, ok, skip, warn } from "./check.js";
import { greySquare, localChecker } from "./local-model.js";

/** With less notice than this, a shutdown fails the check. */
const NOTICE = 14 * DAY;
const LISTING_DEADLINE = 15 * SECOND;

/** Makes a call out of the day's budget. */
export type Pay = <Request, Result>(
  model: Model<Request, Result>,
  request: Request,
) => Promise<Result & { cost: Micros }>;

interface Options {
  pay?: Pay;
  now: number;
  checkLocal?: ReturnType<typeof localChecker>;
}

function localRole({ localRoles }: Settings, role: Role) {
  return Object.values(localRoles).find((one) => one.role === role);
}

/** Only with `pay` is anything spent. */
export function modelCheck(role: Role, { pay, now, checkLocal = localChecker() }: Options): Check {
  const spend = pay !== undefined;
  const prefix = role.toUpperCase();
  return {
    name: `Model: ${role}`,
    reads: new RegExp(`^(OPENAI|HF|MODEL|XDG|${prefix})_`),
    suspect: `${prefix}_BASE_URL or OPENAI_BASE_URL`,
    // Two roles may take turns at one model.
    extraMs: (all) => (spend && all.roles[role]?.timeoutMs) || 2 * (localRole(all, role)?.timeoutMs ?? 0),
    async run(all) {
      const own = localRole(all, role);
      if (own) return checkLocal(own, all.hub);
      const settings = all.roles[role];
      if (!settings) return skip(`Off. OPENAI_API_KEY in .env, or ${prefix}_BASE_URL, turns it on.`);
      const { model, sources, timeoutMs } = settings;
      const ofImageServer = role === "image" && (await checkImageServer(settings, pay));
      if (ofImageServer) return ofImageServer;
      const { listed, shutdown } = await lookUpModel({ ...settings, timeoutMs: Math.min(timeoutMs, LISTING_DEADLINE) });

      const timeLeft = shutdown ? Date.parse(shutdown) - now : Number.POSITIVE_INFINITY;
      const ending = `${model} ${timeLeft > 0 ? "shuts" : "was shut"} down on ${shutdown}. Set ${prefix}_MODEL to a current model.`;
      if (timeLeft <= NOTICE) return fail(ending);
      if (!spend && !listed) {
        return fail(
          `The server does not list ${model}. Check ${prefix}_MODEL and ${sources.baseUrl}, or try it with --spend.`,
        );
      }
      const cost = pay && (await tryOnce(settings, pay));
      if (shutdown) return warn(ending);
      if (cost !== undefined) return ok(`${model} answered, for about $${(cost / 1e6).toFixed(4)}.`);
      if (listed === true) return ok(`${model} is listed. Only --spend tries it.`);
      return warn(`The server lists no models. Check that ${sources.baseUrl} ends in /v1, or try it with --spend.`);
    },
  };
}

/** Undefined if the role has some other kind of server. */
async function checkImageServer(settings: RoleSettings, pay?: Pay): Promise<Outcome | undefined> {
  const { baseUrl, apiKey, sources, timeoutMs } = settings;
  const kind = imageServerOf(settings);
  if (!kind && sources.baseUrl !== "IMAGE_BASE_URL") return undefined;
  const found = await imageServerAt(baseUrl, apiKey);
  if (!found) return kind && fail(`No image server answers at ${sources.baseUrl}. Start it, with its HTTP API on.`);
  if (!kind || (kind === "sd-server" && found.url !== baseUrl))
    return fail(`That is ${found.name}. Run \`npx understudy init --force --image-server ${found.url}\` to set it up.`);
  if (!pay) return ok(`Found ${found.name}. Only --spend makes a picture.`);
  const began = Date.now();
  await tryOnce(settings, pay);
  return ok(`Made a picture in ${Math.ceil((Date.now() - began) / SECOND)} s, of the ${timeoutMs / SECOND} s allowed.`);
}

/** The smallest real call that the role can be given. */
async function tryOnce(settings: RoleSettings, pay: Pay): Promise<Micros> {
  const { role } = settings;
  const { image, speech, persona, vision, utility } = await connectModels({ [role]: settings });
  const content = fillPrompt("doctor", { wantsPicture: role === "image" });
  if (image) return (await pay(image, { prompt: content })).cost;
  if (speech)
    return (await pay(speech, { audio: silence(), format: { ext: "wav", mime: "audio/wav" }, seconds: 1 })).cost;
  const jpeg = role === "vision" ? await greySquare() : undefined;
  const chat = persona ?? vision ?? utility;
  return chat ? (await pay(chat, { messages: [{ role: "user", content, jpeg }], maxTokens: 16 })).cost : 0;
}

/** One second, as a WAV file: 16-bit mono at 8,000 samples a second. */
function silence(): Buffer {
  const wav = Buffer.alloc(44 + 16_000);
  wav.write("RIFF....WAVEfmt ");
  wav.write("data", 36);
  // By offset: the file's size, the format's size, PCM and mono, the two rates, the sample's two sizes, the data's size.
  const fields = { 4: wav.length - 8, 16: 16, 20: 0x1_0001, 24: 8000, 28: 16_000, 32: 0x10_0002, 40: 16_000 };
  for (const [offset, value] of Object.entries(fields)) wav.writeUInt32LE(value, Number(offset));
  return wav;
}
