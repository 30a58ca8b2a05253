import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { plainSql } from "./plain-sql.js";
import type { Db, JobKind } from "./tables.js";

/** An urgent wake-up goes by a lane of its own, where it waits behind no ordinary job. */
export type Wake = (kind: JobKind, key: string, at: number, isUrgent?: boolean) => void;

/** The right to run one job, for as long as it is renewed. */
export interface Lease {
  kind: JobKind;
  key: string;
  token: string;
  /** How often in a row the job has failed before. */
  failures: number;
}

/** Work that is owed: one row for each kind and key, however often it is asked for. */
export class Jobs {
  constructor(
    private readonly db: Db,
    private readonly wake: Wake,
  ) {}

  /** Has the job run by `at`. If it is running now, it runs again afterwards. New work gets a full set of retries. */
  async schedule(kind: JobKind, id: number | string, at: number, isUrgent = false): Promise<void> {
    const key = String(id);
    const [job] = await plainSql<{ dueAt: number; leaseToken: string | null }>(this.db)`
      insert into jobs (kind, key, "dueAt") values (${kind}, ${key}, ${at}) on conflict (kind, key) do update
      set "dueAt" = case when jobs."dueAt" < ${at} then jobs."dueAt" else ${at} end, failures = 0 returning "dueAt", "leaseToken"`;
    // A job that is running, or due sooner, will be looked at anyway.
    if ((job?.dueAt === at || isUrgent) && !job?.leaseToken) this.wake(kind, key, at, isUrgent);
  }

  /** The same, but only if it is owed already. */
  async hurry(kind: JobKind, id: number | string, at: number): Promise<void> {
    if (await this.isOwed(kind, id)) await this.schedule(kind, id, at);
  }

  /** Has the job start over now. A run in progress loses its lease, so nothing that it decided is committed. */
  async restart(kind: JobKind, id: number | string, now: number): Promise<void> {
    const query = this.db.updateTable("jobs").set({ leaseToken: null, leaseUntil: null, dueAt: null });
    await query.where(isJob(kind, id)).execute();
    await this.schedule(kind, id, now);
  }

  /** Leases the job if it is due, or if its last holder has stopped renewing. */
  async claim(kind: JobKind, key: string, now: number, until: number): Promise<Lease | undefined> {
    const token = randomUUID();
    const job = await this.db
      .updateTable("jobs")
      .set((row) => ({
        dueAt: null,
        leaseToken: token,
        leaseUntil: until,
        // A job that kills its process must run out of tries too.
        failures: sql`${row.ref("failures")} + case when ${row.ref("leaseToken")} is null then 0 else 1 end`,
      }))
      .where(isJob(kind, key))
      .where(lookAt, "<=", now)
      .returning("failures")
      .executeTakeFirst();
    return job && { kind, key, token, failures: job.failures };
  }

  /** False if the lease has passed to somebody else. */
  async renew(lease: Lease, until: number): Promise<boolean> {
    return (await this.held(lease).set({ leaseUntil: until }).executeTakeFirst()).numUpdatedRows > 0;
  }

  /** Gives the lease up. Returns when the job is next due, if it is. */
  async release(lease: Lease, next: { at?: number; failed?: boolean }): Promise<number | undefined> {
    if (next.at === undefined && (await this.deleteIfNotWanted(lease))) return undefined;
    const job = await this.held(lease)
      .set((row) => ({
        leaseToken: null,
        leaseUntil: null,
        failures: next.failed ? row("failures", "+", 1) : 0,
        ...(next.at !== undefined && { dueAt: sql`case when "dueAt" < ${next.at} then "dueAt" else ${next.at} end` }),
      }))
      .returning("dueAt")
      .executeTakeFirst();
    return job?.dueAt ?? undefined;
  }

  /** Jobs that need a worker by `time`, the longest overdue first. */
  dueBy(time: number, count: number): Promise<{ kind: JobKind; key: string; at: number }[]> {
    const query = this.db.selectFrom("jobs").select(["kind", "key", lookAt.as("at")]);
    return query.where(lookAt, "<=", time).orderBy(lookAt).limit(count).execute();
  }

  async isOwed(kind: JobKind, id: number | string): Promise<boolean> {
    const query = this.db.selectFrom("jobs").select("key").where(isJob(kind, id));
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Whether any job of this kind is running, or due by `time`. */
  async anyBusy(kind: JobKind, time: number): Promise<boolean> {
    const query = this.db.selectFrom("jobs").select("key").where("kind", "=", kind).limit(1);
    const busy = query.where((row) => row.or([row("dueAt", "<=", time), row("leaseToken", "is not", null)]));
    return (await busy.executeTakeFirst()) !== undefined;
  }

  private held({ kind, key, token }: Lease) {
    return this.db.updateTable("jobs").where(isJob(kind, key)).where("leaseToken", "=", token);
  }

  private async deleteIfNotWanted({ kind, key, token }: Lease): Promise<boolean> {
    const query = this.db.deleteFrom("jobs").where(isJob(kind, key)).where("leaseToken", "=", token);
    return (await query.where("dueAt", "is", null).executeTakeFirst()).numDeletedRows > 0;
  }
}

/** When a worker should next look at a job: at the end of its lease if it has one, or else when it is due. */
const lookAt = sql<number>`coalesce("leaseUntil", "dueAt")`;

const isJob = (kind: JobKind, key: number | string) => sql<boolean>`kind = ${kind} and key = ${String(key)}`;
