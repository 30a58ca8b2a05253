// Many people have an OPENAI_API_KEY in their shell for other work. It must not send friends' words to OpenAI behind
// the back of an owner who has chosen another model.
import { downloadedModel, isLocalModel } from "../models/gguf/address.js";
import { ROLES } from "../models/ports.js";
import type { Environment } from "./env-file.js";
import { SettingsReader } from "./reader.js";
import { readHub } from "./roles.js";
import { OPENAI_URL } from "./table.js";

/** gpt-oss is one that people run themselves. */
const OPENAI_MODEL = /^(?:gpt-(?!oss)|chatgpt-|o\d|ft:|whisper-1|dall-e)(?!.*\.gguf$)/i;

/** The shell's settings over those of `.env`, less a key that is in the shell alone and was not meant for this. */
export function mergeSettings(file: Environment, shell: Environment): Environment {
  const merged = { ...withoutStalePrivacy(file, shell), ...shell };
  const reader = new SettingsReader(merged);
  const read = (name: string): string | undefined => merged[name]?.trim() || undefined;
  const key = read("OPENAI_API_KEY");
  const isWanted = reader.get("USE_SHELL_KEY");
  if (!key || file.OPENAI_API_KEY?.trim() || isWanted || reader.problems.length > 0) return merged;
  const model = read("PERSONA_MODEL");
  const hasOwn = read("PERSONA_BASE_URL") || (model ? isLocalModel(model) : downloadedModel(readHub(reader).modelDir));
  if (!hasOwn && isWanted === undefined) return merged;

  // A role that names a model of that service has no other way to it, and gets the key for itself alone.
  const isTheirs = (name = "off"): boolean =>
    read("OPENAI_BASE_URL") ? name.toLowerCase() !== "off" && !isLocalModel(name) : OPENAI_MODEL.test(name);
  const named = ROLES.map((role) => role.toUpperCase()).filter(
    (role) => isTheirs(read(`${role}_MODEL`)) && !read(`${role}_BASE_URL`),
  );
  const own = named.flatMap((role) => [
    [`${role}_BASE_URL`, read("OPENAI_BASE_URL") ?? OPENAI_URL],
    [`${role}_API_KEY`, read(`${role}_API_KEY`) ?? key],
  ]);
  const unused = { OPENAI_API_KEY: undefined, OPENAI_BASE_URL: file.OPENAI_BASE_URL, USE_SHELL_KEY: "off" };
  return { ...merged, ...unused, ...Object.fromEntries(own) };
}

/** What `.env` says of its own server does not cover another that the shell puts in its place. */
function withoutStalePrivacy(file: Environment, shell: Environment): Environment {
  const kept = { ...file };
  for (const role of ROLES.map((name) => name.toUpperCase())) {
    const [saved, used] = [file, { ...file, ...shell }].map(
      (values) => values[`${role}_BASE_URL`]?.trim() || values.OPENAI_BASE_URL?.trim(),
    );
    if (saved && saved !== used) delete kept[`${role}_PRIVATE`];
  }
  return kept;
}
