import { moderatorOf } from "../models/models.js";
import type { Role, RoleSettings } from "../models/ports.js";
import type { Settings } from "../settings/settings.js";

/** One line for start-up and `doctor`. `given` are the roles that a program fills itself. */
export function whereWordsGo(
  { roles, isPrivate, usesShellKey }: Pick<Settings, "roles" | "isPrivate" | "usesShellKey">,
  given: string[] = [],
): string {
  const serverOf = ({ role, baseUrl }: RoleSettings): string =>
    `${isPrivate[role] ? "your private server " : ""}${new URL(baseUrl).host}`;
  const moderator = moderatorOf(roles);
  const uses = [
    ...Object.values(roles).map((server) => ({ place: serverOf(server), use: server.role })),
    ...(moderator ? [{ place: serverOf(moderator), use: "moderation" }] : []),
    ...given.map((use) => ({ place: `this program's own ${isPrivate[use as Role] ? "private " : ""}models`, use })),
  ];
  const places = [...new Set(uses.map(({ place }) => place))].map(
    (name) => `${name} (${uses.flatMap(({ place, use }) => (place === name ? use : [])).join(", ")})`,
  );
  const line =
    places.length > 0
      ? `Friends' words go to ${places.join(" and ")}.`
      : "Friends' words go to no model server: they stay on this machine.";
  return usesShellKey === false
    ? `${line} The shell's OPENAI_API_KEY serves only a role that names an OpenAI model. Put it in .env to use it for all.`
    : line;
}
