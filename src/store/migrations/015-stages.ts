import { sql } from "kysely";
import { addColumns, type Migration } from "./columns.js";

interface Row {
  id: number;
  friendId: number;
  turnId: number | null;
  receivedAt: number;
  answered: number;
  remainder: string | null;
}

/** What an unfinished turn had done moves from flags on its texts to the turn's own stage. */
export const stages: Migration = async (db) => {
  await addColumns(db, "turns", [["stage", "text"]]);
  await sql`update inbox set answered = handled where reason = 'command'`.execute(db);

  const { rows } = await sql<Row>`select id, "friendId", "turnId", "receivedAt", answered, remainder from inbox
    where handled = 1 and (state = 'waiting' or "turnId" in (select id from turns where state in ('open', 'failed')))
    order by id`.execute(db);
  // Those that the owner had put back to be answered again need a turn to hold their stage.
  for (const row of rows.filter(({ turnId }) => turnId === null)) {
    const open = sql<{ id: number }>`select id from turns where "friendId" = ${row.friendId} and state = 'open'`;
    const start = sql<{ id: number }>`insert into turns ("friendId", state, "startedAt")
      values (${row.friendId}, 'open', ${row.receivedAt}) returning id`;
    row.turnId = Number(((await open.execute(db)).rows[0] ?? (await start.execute(db)).rows[0])?.id);
    await sql`update inbox set state = 'taken', "turnId" = ${row.turnId} where id = ${row.id}`.execute(db);
  }

  for (const turnId of new Set(rows.map((row) => row.turnId))) {
    const idsOf = (holds: (row: Row) => boolean): number[] =>
      rows.flatMap((row) => (row.turnId === turnId && holds(row) ? row.id : []));
    const textIds = idsOf(({ answered }) => !answered);
    // Words were left over only if a request had been taken out of them.
    const { rows: cut } = await sql`select 1 from inbox
      where "turnId" = ${turnId} and remainder <> '' and remainder <> trim(text)`.execute(db);
    const talk = textIds.length > 0 ? { textIds, hints: cut.length > 0 ? ["request-handled"] : [] } : undefined;
    const toMatch = idsOf(({ remainder }) => remainder === null);
    const stage = { textIds: idsOf(() => true), calls: [], toMatch, talk, footer: [] };
    await sql`update turns set stage = ${JSON.stringify(stage)} where id = ${turnId}`.execute(db);
  }
  for (const column of ["handled", "remainder"]) await db.schema.alterTable("inbox").dropColumn(column).execute();
};
