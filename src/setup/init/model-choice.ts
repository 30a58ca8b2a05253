// Each way to a model, as the settings that it takes, and the trial that it must pass before they are saved.
import { Fault } from "../../errors.js";
import { LOCAL_ROLES, type Role } from "../../models/ports.js";
import type { Settings } from "../../settings/settings.js";
import { fillPrompt } from "../../text/prompts.js";
import { tryLocal } from "../doctor/local-model.js";

export type ModelChoice =
  | { kind: "file"; model: string }
  | { kind: "openai"; key: string }
  | { kind: "server"; url: string; model: string; visionModel?: string; key?: string; isFree: boolean };

const OF_A_ROLE = ["MODEL", "BASE_URL", "API_KEY", "PRICE_IN", "PRICE_OUT", "TIMEOUT_MS"];

/** What an earlier choice left for these roles is blanked, or its key or its prices would go with the new one. */
function forRoles(roles: readonly Role[], values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    roles.flatMap((role) => OF_A_ROLE.map((name) => [`${role.toUpperCase()}_${name}`, values[name] ?? ""])),
  );
}

/** The settings that have the persona alone speak with a file, in the manner that the file names. */
export function personaFromFile(model: string): Record<string, string> {
  return { ...forRoles(["persona"], { MODEL: model }), PERSONA_STYLE: "", HISTORY_TOKENS: "" };
}

export function settingsFor(choice: ModelChoice): Record<string, string> {
  const manner = { PERSONA_STYLE: "", HISTORY_TOKENS: "" };
  switch (choice.kind) {
    case "file":
      return { ...forRoles(LOCAL_ROLES, { MODEL: choice.model }), ...manner };
    case "openai":
      return { ...forRoles(LOCAL_ROLES, {}), ...manner, OPENAI_API_KEY: choice.key };
    case "server": {
      // The first text after a quiet spell waits for a local server to load its model.
      const free = choice.isFree && { PRICE_IN: "0", PRICE_OUT: "0", TIMEOUT_MS: "120000" };
      const server = { BASE_URL: choice.url, API_KEY: choice.key, ...free };
      return {
        ...forRoles(LOCAL_ROLES, { ...server, MODEL: choice.model }),
        ...(choice.visionModel && forRoles(["vision"], { ...server, MODEL: choice.visionModel })),
        ...manner,
      };
    }
  }
}

/** Says how the persona's model did, or throws why it cannot be used. OpenAI is asked only for its list, which is free. */
export async function tryModel({ roles, localRoles, hub }: Settings): Promise<string> {
  if (localRoles.persona) return (await tryLocal(localRoles.persona, hub)).words;
  if (!roles.persona) throw new Fault("PERSONA_MODEL is off.", { retryable: false });
  if (roles.persona.sources.baseUrl === "OPENAI_BASE_URL") {
    const { lookUpModel } = await import("../../models/listing.js");
    await lookUpModel({ ...roles.persona, timeoutMs: 10_000 });
    return "The key works.";
  }
  const { chatModel } = await import("../../models/chat.js");
  const servers = [roles.persona, roles.vision].filter((role) => role?.baseUrl === roles.persona?.baseUrl);
  const models = new Map(servers.flatMap((role) => (role ? [[role.model, role] as const] : [])));
  for (const role of models.values())
    await chatModel(role).run({ messages: [{ role: "user", content: fillPrompt("doctor") }], maxTokens: 16 });
  return `${[...models.keys()].join(" and ")} answered.`;
}
