// The table of settings as the console shows and changes it. No secret leaves this file.
import { UserError } from "../errors.js";
import type { SettingValues } from "../settings/fields.js";
import { GROUPS, labelOf, ROLE_TABLE, type Setting, TABLE } from "../settings/table.js";
import type { Installation } from "./installation.js";

export interface SettingView {
  name: string;
  label: string;
  about: string;
  /** Always empty for a secret. */
  value: string;
  isSet: boolean;
  isSecret: boolean;
  /** What holds while it is empty. */
  usually: string;
  choices: string[] | null;
  /** Why it cannot be changed here. */
  locked: "file" | "environment" | null;
}

/** What the Settings page calls each setting that it can change. */
export const LABELS: Record<string, string> = Object.fromEntries(
  [...TABLE].flatMap(([name, row]) => (row.isFileOnly ? [] : [[name, labelOf(row)]])),
);

const shown = (values: SettingValues, name: string): string => String(values[name] ?? "").trim();

export function viewSettings({ values, host }: Installation): { title: string; settings: SettingView[] }[] {
  function view([name, row]: [string, Setting]): SettingView {
    const role = row.role && ROLE_TABLE[row.role];
    const byRole = role && (name.endsWith("_MODEL") ? `${role.model}, or the download` : undefined);
    return {
      name,
      label: labelOf(row),
      about: row.about ?? "",
      value: row.isSecret ? "" : shown(values, name),
      isSet: shown(values, name) !== "",
      isSecret: Boolean(row.isSecret),
      usually: row.default ?? row.usually ?? byRole ?? "",
      choices: (row.schema.meta()?.choices as string[] | undefined) ?? null,
      locked: row.isFileOnly ? "file" : host.environment[name] === undefined ? null : "environment",
    };
  }
  return Object.entries(GROUPS).map(([title, rows]) => ({ title, settings: Object.entries<Setting>(rows).map(view) }));
}

/** Gives all that must be written for these changes, or refuses them. */
export function checkChanges(present: SettingValues, changes: Record<string, string>): Record<string, string> {
  for (const name of Object.keys(changes)) {
    if (!TABLE.has(name)) throw new UserError("There is no such setting.");
    if (TABLE.get(name)?.isFileOnly) throw new UserError(`${name} can be changed only in .env.`);
  }
  const after = { ...present, ...changes };
  const moves = (sentTo: readonly string[]): boolean => {
    const [from, to] = [present, after].map((values) => sentTo.map((name) => shown(values, name)).find(Boolean));
    return from !== to;
  };
  const all = { ...changes };
  for (const [name, { sentTo, role }] of TABLE) {
    if (name in changes || !shown(present, name)) continue;
    if (sentTo && moves(sentTo))
      throw new UserError(`${name} would go to the new address. Type it again, or remove it, in the same change.`);
    // The owner's word was given for the other server.
    if (role && name.endsWith("_PRIVATE") && moves([`${role.toUpperCase()}_BASE_URL`, "OPENAI_BASE_URL"]))
      all[name] = "";
  }
  return all;
}

/** A message for the page: each setting by its label, and with no secret in it. */
export function inOwnersWords(message: string, values: SettingValues): string {
  return withoutSecrets(message, values)
    .replace(/^These settings need fixing.*\n\s*/, "")
    .replace(/\b[A-Z][A-Z\d_]{3,}\b/g, (name) => (LABELS[name] ? `“${LABELS[name]}”` : name));
}

export function withoutSecrets(text: string, values: SettingValues): string {
  const secrets = [...TABLE].flatMap(([name, { isSecret }]) => (isSecret ? shown(values, name) : []));
  // A short one would take ordinary words with it.
  return secrets.reduce((rest, secret) => (secret.length < 8 ? rest : rest.replaceAll(secret, "…")), text);
}
