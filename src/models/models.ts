import type { Log } from "../log.js";
import type { GivenModels } from "./given.js";
import { imageServerOf, isOpenAi } from "./hosts.js";
import { LocalModels } from "./local/local-models.js";
import type { HubSettings, LocalRole, LocalRoleSettings, Models, Role, RoleSettings } from "./ports.js";

interface ModelSettings {
  roles: Partial<Record<Role, RoleSettings>>;
  localRoles: Partial<Record<LocalRole, LocalRoleSettings>>;
  hub: HubSettings;
}

/** Every role's model, wherever it runs. Close `local` when done with them. */
export async function openModels({ roles, localRoles, hub }: ModelSettings, given: GivenModels = {}, log?: Log) {
  const local = new LocalModels(localRoles, hub, log);
  const others = { ...(await connectModels(roles)), ...given };
  const models: Models = {
    ...others,
    // Looked up on use, so that a download takes effect with no restart.
    get persona() {
      return others.persona ?? local.of("persona");
    },
    get utility() {
      return others.utility ?? local.of("utility");
    },
    get vision() {
      return others.vision ?? local.of("vision");
    },
    get speech() {
      return others.speech ?? local.of("speech");
    },
  };
  return { models, local };
}

/** The models that servers run. Nothing is called yet, and with every role off the SDK is not even loaded. */
export async function connectModels(roles: Partial<Record<Role, RoleSettings>>): Promise<Models> {
  if (!Object.values(roles).some(Boolean)) return {};
  const [{ chatModel }, { imageModel }, { speechModel }, { webSearchModel }, { moderationModel }] = await Promise.all([
    import("./chat.js"),
    import("./image.js"),
    import("./speech.js"),
    import("./web-search.js"),
    import("./moderation.js"),
  ]);
  const moderator = moderatorOf(roles);
  const isOwnServer = roles.image && imageServerOf(roles.image);
  const makeImageModel = isOwnServer ? (await import("./image-server.js")).imageServerModel : imageModel;
  return {
    ...(roles.persona && { persona: chatModel(roles.persona) }),
    ...(roles.vision && { vision: chatModel(roles.vision) }),
    ...(roles.utility && { utility: chatModel(roles.utility) }),
    ...(roles.image && { image: makeImageModel(roles.image) }),
    ...(roles.speech && { speech: speechModel(roles.speech) }),
    ...(roles.utility && isOpenAi(roles.utility) && { webSearch: webSearchModel(roles.utility) }),
    ...(moderator && { moderation: moderationModel(moderator) }),
  };
}

/** Moderation is asked of the shared endpoint, if any role uses that with a key. */
export function moderatorOf(roles: Partial<Record<Role, RoleSettings>>): RoleSettings | undefined {
  return Object.values(roles).find((role) => role?.sources.baseUrl === "OPENAI_BASE_URL" && role.apiKey);
}
