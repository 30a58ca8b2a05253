import { joinedWith } from "./friends.js";
import { Table } from "./table.js";
import type { Alarm, Crisis, Friend, Text } from "./tables.js";

export class Alarms extends Table<"alarms"> {
  /** A friend's, or with `joined` those of all their handles. Newest first. */
  of(friendId: number, { joined = false } = {}): Promise<Alarm[]> {
    const query = this.all().where("friendId", "in", joined ? joinedWith(friendId) : [friendId]);
    return query.orderBy("at", "desc").orderBy("id", "desc").execute();
  }

  /** Adds an alarm, or renews the one with this id, and gives its id. `friend` is as they were before it. */
  async raise(friend: Friend, alarm: { crisis: Crisis; at: number; asideUntil: number }, id?: number | null) {
    const { id: friendId, troubleAt, asideUntil } = friend;
    const standing = (await this.of(friendId)).filter(({ isFalse }) => !isFalse);
    // An erasure or a restore can leave an earlier crisis with no row, and a false alarm must not undo that one either.
    if (troubleAt > (standing[0]?.at ?? 0)) await this.add({ friendId, at: troubleAt, asideUntil });
    if (alarm.at >= asideUntil)
      await this.db.updateTable("alarms").set({ asideUntil: 0 }).where("friendId", "=", friendId).execute();
    const renewed = standing.find((one) => one.id === id);
    if (renewed) await this.update(renewed.id, alarm);
    return (renewed ?? (await this.add({ friendId, ...alarm }))).id;
  }

  texts({ id, friendId }: Alarm): Promise<Text[]> {
    const query = this.db.selectFrom("inbox").selectAll().where("friendId", "=", friendId);
    return query.where("alarmId", "=", id).orderBy("id").execute();
  }

  /** With its texts, the lines that were sent for it, and its alerts. */
  async markFalse({ id, friendId }: Alarm, now: number): Promise<void> {
    await this.update(id, { isFalse: 1 });
    for (const [table, changes] of [
      ["alerts", { crisis: null, seenAt: now }],
      ["inbox", { crisis: null, verdict: "false-alarm" }],
      ["outbox", { dealtWith: "false-alarm" }],
    ] as const) {
      const rows = this.db.updateTable(table).where("friendId", "=", friendId).where("alarmId", "=", id);
      await rows.set({ ...changes, alarmId: null }).execute();
    }
  }
}
