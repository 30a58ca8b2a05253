import type { Models, Role, RoleSettings } from "./ports.js";

/** The models of the roles that are on. Nothing is called yet, and with every role off the SDK is not even loaded. */
export async function connectModels(roles: Partial<Record<Role, RoleSettings>>): Promise<Models> {
  if (!Object.values(roles).some(Boolean)) return {};
  const [{ chatModel }, { imageModel }, { speechModel }, { webSearchModel }, { moderationModel }] = await Promise.all([
    import("./chat.js"),
    import("./image.js"),
    import("./speech.js"),
    import("./web-search.js"),
    import("./moderation.js"),
  ]);
  const moderator = Object.values(roles).find(usesSharedEndpoint);
  return {
    ...(roles.persona && { persona: chatModel(roles.persona) }),
    ...(roles.vision && { vision: chatModel(roles.vision) }),
    ...(roles.utility && { utility: chatModel(roles.utility) }),
    ...(roles.image && { image: imageModel(roles.image) }),
    ...(roles.speech && { speech: speechModel(roles.speech) }),
    ...(roles.utility && isOpenAi(roles.utility) && { webSearch: webSearchModel(roles.utility) }),
    ...(moderator && { moderation: moderationModel(moderator) }),
  };
}

function isOpenAi({ baseUrl }: RoleSettings): boolean {
  return /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
}

function usesSharedEndpoint(role?: RoleSettings): boolean {
  return role?.sources.baseUrl === "OPENAI_BASE_URL" && Boolean(role.apiKey);
}
