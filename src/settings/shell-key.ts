// Many people have an OPENAI_API_KEY in their shell for other work. It must not send friends' words to OpenAI behind
// the back of an owner who has chosen another model.
import { downloadedModel, isLocalModel } from "../models/gguf/address.js";
import { ROLES } from "../models/ports.js";
import type { Environment } from "./env-file.js";
import { onOrOff, SettingsReader, text } from "./fields.js";
import { OPENAI_URL, readHub } from "./roles.js";

/** The shell's settings over those of `.env`, less a key that is in the shell alone and was not meant for this. */
export function mergeSettings(file: Environment, shell: Environment): Environment {
  const merged = { ...file, ...shell };
  const reader = new SettingsReader(merged);
  const read = (name: string): string | undefined => reader.read(name, text);
  const key = read("OPENAI_API_KEY");
  if (!key || file.OPENAI_API_KEY?.trim() || reader.read("USE_SHELL_KEY", onOrOff) || reader.problems.length > 0)
    return merged;
  const model = read("PERSONA_MODEL");
  const hasOwn = read("PERSONA_BASE_URL") || (model ? isLocalModel(model) : downloadedModel(readHub(reader).modelDir));
  if (!hasOwn) return merged;

  // A role that names a served model has no other way to it, and gets the key for itself alone.
  const named = ROLES.map((role) => role.toUpperCase()).filter((role) => {
    const name = read(`${role}_MODEL`);
    return name && name.toLowerCase() !== "off" && !isLocalModel(name) && !read(`${role}_BASE_URL`);
  });
  const own = named.flatMap((role) => [
    [`${role}_BASE_URL`, read("OPENAI_BASE_URL") ?? OPENAI_URL],
    [`${role}_API_KEY`, read(`${role}_API_KEY`) ?? key],
  ]);
  const unused = { OPENAI_API_KEY: undefined, OPENAI_BASE_URL: file.OPENAI_BASE_URL, USE_SHELL_KEY: "off" };
  return { ...merged, ...unused, ...Object.fromEntries(own) };
}
