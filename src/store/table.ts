import { type Insertable, type RawBuilder, type Selectable, type SelectQueryBuilder, sql } from "kysely";
import type { Db, Engine, Tables } from "./tables.js";

type Row<Name extends keyof Tables> = Selectable<Tables[Name]>;
type Column<Name extends keyof Tables> = keyof Row<Name> & string;

/** For `where(column, "in", …)`, as one parameter: a history has 150 ids, and each length would be a new statement to prepare. */
export function idList(engine: Engine, ids: number[]): RawBuilder<number> {
  return engine === "sqlite"
    ? sql`(select value from json_each(${JSON.stringify(ids)}))`
    : sql`(select unnest(${ids}::bigint[]))`;
}

/** The queries that tables with an `id` share. Kysely cannot type a table that is a type parameter, hence the casts. */
export class Table<Name extends keyof Tables> {
  constructor(
    protected readonly db: Db,
    protected readonly engine: Engine,
    private readonly name: Name,
  ) {}

  async add(row: Insertable<Tables[Name]>): Promise<Row<Name>> {
    const insert = this.db.insertInto(this.name as "turns").values(row as never);
    return (await insert.returningAll().executeTakeFirstOrThrow()) as Row<Name>;
  }

  byId(id: number): Promise<Row<Name> | undefined> {
    return this.by("id" as Column<Name>, id);
  }

  async update(id: number, changes: Partial<Row<Name>>): Promise<void> {
    await this.updating(id, changes).execute();
  }

  /** Changes a row only if it is in one of the given states, and says whether it was. */
  async move(id: number, from: Row<Name>["state" & Column<Name>][], changes: Partial<Row<Name>>): Promise<boolean> {
    const query = this.updating(id, changes).where("state", "in", from as never);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  async remove(id: number): Promise<void> {
    await this.db
      .deleteFrom(this.name as "turns")
      .where("id", "=", id)
      .execute();
  }

  protected all(): SelectQueryBuilder<Tables, Name, Row<Name>> {
    return this.db.selectFrom(this.name as "turns").selectAll() as never;
  }

  protected by(column: Column<Name>, value: string | number): Promise<Row<Name> | undefined> {
    return this.all().where(sql.ref(column), "=", value).executeTakeFirst() as never;
  }

  /** The rows whose column holds one of these ids, oldest first. */
  protected async among(column: Column<Name>, ids: number[]): Promise<Row<Name>[]> {
    if (ids.length === 0) return [];
    return this.all().where(sql.ref(column), "in", idList(this.engine, ids)).orderBy(sql`id`).execute() as never;
  }

  private updating(id: number, changes: object) {
    return this.db
      .updateTable(this.name as "turns")
      .set(changes)
      .where("id", "=", id);
  }
}
