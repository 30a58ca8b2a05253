import type { Models, Role, RoleSettings } from "./ports.js";

/** The models of the roles that are on. Nothing is called yet, and with every role off the SDK is not even loaded. */
export async function connectModels(roles: Partial<Record<Role, RoleSettings>>): Promise<Models> {
  if (!Object.values(roles).some(Boolean)) return {};
  const [{ chatModel }, { imageModel }, { speechModel }] = await Promise.all([
    import("./chat.js"),
    import("./image.js"),
    import("./speech.js"),
  ]);
  return {
    ...(roles.persona && { persona: chatModel(roles.persona) }),
    ...(roles.vision && { vision: chatModel(roles.vision) }),
    ...(roles.utility && { utility: chatModel(roles.utility) }),
    ...(roles.image && { image: imageModel(roles.image) }),
    ...(roles.speech && { speech: speechModel(roles.speech) }),
  };
}
