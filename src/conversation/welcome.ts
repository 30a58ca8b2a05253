import type { Settings } from "../settings/settings.js";
import type { Friend } from "../store/tables.js";

/** Whether the owner lets this friend in: in the console, or else by ALLOWED_NUMBERS. */
export function isWelcome({ allowed }: Settings, { handle, standing }: Pick<Friend, "handle" | "standing">): boolean {
  if (standing) return standing === "allowed";
  return handle.startsWith("browser:") || allowed === "everyone" || allowed.has(handle);
}
