import { plainSql } from "./plain-sql.js";
import type { Day, Db, Moment } from "./tables.js";

export type NewMoment = Pick<Moment, "time" | "text">;

export class Diary {
  constructor(private readonly db: Db) {}

  async day(day: string): Promise<Day | undefined> {
    return (await plainSql<Day>(this.db)`select * from days where day = ${day}`)[0];
  }

  /** Marks a day as wanted if it is new, or failed before `retryBefore`. Of all who ask at once, one gets true. */
  async want(day: string, now: number, retryBefore: number): Promise<boolean> {
    const wanted = { state: "wanted", changedAt: now } as const;
    const row = await this.db
      .insertInto("days")
      .values({ day, ...wanted })
      .onConflict((conflict) =>
        conflict
          .column("day")
          .doUpdateSet(wanted)
          .where("days.state", "=", "failed")
          .where("days.changedAt", "<", retryBefore),
      )
      .returning("day")
      .executeTakeFirst();
    return row !== undefined;
  }

  /** Ends the wait for a day, unless the owner has written it meanwhile. */
  async finish(day: string, moments: NewMoment[], now: number): Promise<void> {
    const { numUpdatedRows } = await this.db
      .updateTable("days")
      .set({ state: moments.length > 0 ? "made" : "failed", changedAt: now })
      .where("day", "=", day)
      .where("state", "=", "wanted")
      .executeTakeFirst();
    if (numUpdatedRows > 0) await this.add(day, moments);
  }

  /** Puts the owner's account in place of a day's. A moment whose words stay the same keeps its picture. */
  async replace(day: string, moments: NewMoment[], now: number): Promise<void> {
    const written = { state: "owner", changedAt: now } as const;
    const insert = this.db.insertInto("days").values({ day, ...written });
    await insert.onConflict((conflict) => conflict.column("day").doUpdateSet(written)).execute();

    const old = new Set(await this.between(day, day));
    const take = (isIt: (moment: Moment) => boolean): Moment | undefined => {
      const found = [...old].find(isIt);
      if (found) old.delete(found);
      return found;
    };
    const changed = moments.filter(({ time, text }) => !take((one) => one.time === time && one.text === text));
    for (const moment of changed) {
      const moved = take(({ text }) => text === moment.text);
      if (moved) await this.db.updateTable("moments").set({ time: moment.time }).where("id", "=", moved.id).execute();
      else await this.add(day, [moment]);
    }
    for (const { id } of old) await this.remove(id);
  }

  /** Adds to a day, and gives the moment's id. A day that has yet to be made up becomes the owner's. */
  async addReal(day: string, moment: NewMoment, now: number): Promise<number> {
    const written = { state: "owner", changedAt: now } as const;
    await this.db
      .insertInto("days")
      .values({ day, ...written })
      .onConflict((conflict) => conflict.column("day").doUpdateSet(written).where("days.state", "!=", "made"))
      .execute();
    const insert = this.db.insertInto("moments").values({ day, ...moment, isReal: 1 });
    return (await insert.returning("id").executeTakeFirstOrThrow()).id;
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom("moments").where("id", "=", id).execute();
  }

  /** Puts a day back as it was read, with whichever of its pictures are still kept. */
  async restore(day: string, was: { day: Day | undefined; moments: Moment[] }): Promise<void> {
    await this.db.deleteFrom("moments").where("day", "=", day).execute();
    await this.db.deleteFrom("days").where("day", "=", day).execute();
    if (was.day && was.day.state !== "wanted") await this.db.insertInto("days").values(was.day).execute();
    for (const moment of was.moments) {
      const pictureId = this.db
        .selectFrom("pictures")
        .select("id")
        .where("id", "=", moment.pictureId ?? 0);
      await this.db
        .insertInto("moments")
        .values({ ...moment, pictureId, makerId: null })
        .execute();
    }
  }

  /** Erases every day that a model made up. */
  async dropInvented(): Promise<void> {
    const invented = this.db.selectFrom("days").select("day").where("state", "!=", "owner");
    await this.db.deleteFrom("moments").where("day", "in", invented).execute();
    await this.db.deleteFrom("days").where("state", "!=", "owner").execute();
  }

  /** The moments of these days and the days between, in order. */
  between(first: string, last: string): Promise<Moment[]> {
    const query = this.db.selectFrom("moments").selectAll().where("day", ">=", first).where("day", "<=", last);
    return query.orderBy("day").orderBy("time").orderBy("id").execute();
  }

  moment(id: number): Promise<Moment | undefined> {
    return this.db.selectFrom("moments").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Makes a photo the one that pays for a moment's picture, unless another has become so since the moment was read. */
  async becomeMaker({ id, makerId }: Moment, photoId: number): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable("moments")
      .set({ makerId: photoId })
      .where("id", "=", id)
      .where("pictureId", "is", null)
      .where("makerId", makerId === null ? "is" : "=", makerId)
      .executeTakeFirst();
    return numUpdatedRows > 0;
  }

  async setPicture(id: number, pictureId: number): Promise<void> {
    await this.db.updateTable("moments").set({ pictureId }).where("id", "=", id).execute();
  }

  private async add(day: string, moments: NewMoment[]): Promise<void> {
    if (moments.length === 0) return;
    await this.db
      .insertInto("moments")
      .values(moments.map(({ time, text }) => ({ day, time, text })))
      .execute();
  }
}
