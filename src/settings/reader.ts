import type { z } from "zod";
import type { SettingValues } from "./fields.js";
import { type Setting, TABLE, type Table } from "./table.js";

export type SettingName = keyof Table & string;

type ValueOf<Row> = Row extends { schema: z.ZodType<infer Value> }
  ? Value | (Row extends { default: string } ? never : undefined)
  : never;

/** Reads the table's settings one by one and collects every problem, so that the owner hears of them all at once. */
export class SettingsReader {
  readonly problems: string[] = [];

  constructor(private readonly environment: SettingValues) {}

  has(name: SettingName): boolean {
    return this.raw(name) !== undefined;
  }

  /** The value, or its default if it is blank or wrong. */
  get<Name extends SettingName>(name: Name): ValueOf<Table[Name]> {
    const { schema, default: usual } = TABLE.get(name) as Setting;
    return (this.read(name, schema) ?? (usual && schema.parse(usual))) as ValueOf<Table[Name]>;
  }

  /** For a value whose meaning depends on other settings. A problem never quotes the value, which may be a secret. */
  read<Value>(name: SettingName, schema: z.ZodType<Value>): Value | undefined {
    if (!this.has(name)) return undefined;
    const result = schema.safeParse(this.raw(name));
    if (!result.success) this.problems.push(`${name} ${result.error.issues[0]?.message}.`);
    return result.data;
  }

  private raw(name: string): string | undefined {
    return String(this.environment[name] ?? "").trim() || undefined;
  }
}
