// What 0.2.0 found by reading its own wording gets columns. That wording is read here for the last time.
import { type Kysely, sql } from "kysely";
import { addColumns, type Migration, zero } from "./columns.js";

type Db = Kysely<unknown>;
type Row = { id: number } & Record<"kind" | "key" | "text" | "token" | "awaitingYes", string>;

const BATCH = 1000;
const IN_PERSON = /^\(.*?, (?:in person|en persona|em pessoa|persönlich|en personne|di persona)\) |^\(.*?\) /;

export const typedData: Migration = async (db) => {
  await addColumns(db, "outbox", [
    ["words", "text"],
    ["awaitsAnswer", "integer", zero],
    ["mayHaveGone", "integer", zero],
  ]);
  await addColumns(db, "turns", [["overBudget", "integer", zero]]);
  await addColumns(db, "alerts", [
    ["summary", "text", (column) => column.notNull().defaultTo("")],
    ["quote", "text"],
    ["crisis", "text"],
    ["member", "text"],
    ["isOverheard", "integer", zero],
  ]);

  await sql`update outbox set "mayHaveGone" = 1 where problem like 'It may or may not have been sent,%'`.execute(db);
  await sql`update turns set "overBudget" = 1 where state = 'skipped' and problem like 'Today''s budget %'`.execute(db);
  await fill(db, "outbox", "kind = 'owner'", ({ text }) => ({ words: text.replace(IN_PERSON, "") }));
  await fill(db, "outbox", "kind = 'link'", ({ text, token }) => ({
    words: text.replace(new RegExp(`\\s*\\S*/media/${token}\\.jpg$`), ""),
  }));
  await fill(db, "outbox", "kind = 'notice' and (text like '%?%' or text like '%cancels%')", ({ text }) => ({
    awaitsAnswer: Number(/\?|cancels/.test(text.replace(/".*"|\nElsewhere\?.*/g, ""))),
  }));
  await fill(db, "friends", `"awaitingYes" is not null`, ({ awaitingYes }) => {
    const [, key = "", values = "{}"] = /^\/(\S+)(?: (\{.*\}))?$/s.exec(awaitingYes) ?? [];
    return { awaitingYes: `{"key":${JSON.stringify(key)},"values":${values}}` };
  });
  await fill(db, "alerts", "true", partsOfAlert);
};

function partsOfAlert({ kind, key, text }: Row): object {
  const whole = text.replace(/^Understudy: /, "");
  const quoting =
    (kind === "question" && /^(.*?)(?: You can answer in the console\.)?\n"(.*)"$/s.exec(whole)) ||
    (key.startsWith("message ") && /^(.*? left you a message): "(.*)"$/s.exec(whole));
  if (quoting) return { summary: quoting[1], quote: quoting[2] };
  if (kind !== "trouble") return { summary: whole };
  const overheard = /^(.*?) may be in trouble \([\w-]+\), by what they said in /.exec(whole)?.[1];
  return {
    summary: whole,
    crisis: /^(self-harm|abuse|emergency) /.exec(key)?.[1] ?? null,
    member: overheard ?? /^(.*?) in .* \(group\) may be in trouble/.exec(whole)?.[1] ?? null,
    isOverheard: overheard ? 1 : 0,
  };
}

/** Sets the columns that `read` gives on each row that matches. */
async function fill(db: Db, table: string, condition: string, read: (row: Row) => object): Promise<void> {
  for (let after = 0; ; ) {
    const { rows } = await sql<Row>`select * from ${sql.table(table)}
      where id > ${after} and ${sql.raw(condition)} order by id limit ${BATCH}`.execute(db);
    if (rows.length === 0) return;
    for (const row of rows) {
      const changes = Object.entries(read(row)).map(([column, value]) => sql`${sql.id(column)} = ${value}`);
      await sql`update ${sql.table(table)} set ${sql.join(changes)} where id = ${row.id}`.execute(db);
      after = row.id;
    }
  }
}
