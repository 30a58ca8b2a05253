import { moderatorOf } from "../models/models.js";
import type { Settings } from "../settings/settings.js";

/** One line for start-up and `doctor`. `given` are the roles that a program fills itself. */
export function whereWordsGo({ roles, usesShellKey }: Pick<Settings, "roles" | "usesShellKey">, given: string[] = []) {
  const moderator = moderatorOf(roles);
  const uses = [...Object.values(roles), ...(moderator ? [{ ...moderator, role: "moderation" }] : [])];
  const hostOf = ({ baseUrl }: { baseUrl: string }): string => new URL(baseUrl).host;
  const places = [...new Set(uses.map(hostOf))].map(
    (host) => `${host} (${uses.flatMap((use) => (hostOf(use) === host ? use.role : [])).join(", ")})`,
  );
  if (given.length > 0) places.push(`this program's own models (${given.join(", ")})`);
  const line =
    places.length > 0
      ? `Friends' words go to ${places.join(" and ")}.`
      : "Friends' words go to no model server: they stay on this machine.";
  return usesShellKey === false
    ? `${line} The shell's OPENAI_API_KEY serves only a role that names an OpenAI model. Put it in .env to use it for all.`
    : line;
}
