import { Table } from "./table.js";
import type { Invitation } from "./tables.js";

/** One that is used or revoked keeps only its token, until it would have expired, so that no restore brings it back. */
const ENDED = { url: "", name: null, chat: null };

export class Invitations extends Table<"invitations"> {
  /** One for the owner's own phone ends any other. */
  override async add(invitation: Omit<Invitation, "id">): Promise<Invitation> {
    if (invitation.name === null) await this.ending().where("name", "is", null).execute();
    return super.add(invitation);
  }

  /** Those that can still be used, newest first. */
  open(now: number): Promise<Invitation[]> {
    return this.all().where("url", "!=", "").where("expiresAt", ">", now).orderBy("id", "desc").execute();
  }

  /** Of all who bring one token, one gets true. */
  async use(token: string, now: number): Promise<boolean> {
    const query = this.ending().where("token", "=", token).where("expiresAt", ">", now);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  override async remove(id: number): Promise<void> {
    await this.ending().where("id", "=", id).execute();
  }

  /** After a restore: those of the database that was replaced, ended or not, go over the backup's. */
  async carryOver(current: Invitation[], { dropOthers }: { dropOthers: boolean }): Promise<void> {
    if (dropOthers) await this.ending().execute();
    for (const { id: _, ...invitation } of current) {
      await this.db.deleteFrom("invitations").where("token", "=", invitation.token).execute();
      await (invitation.url ? this.add(invitation) : super.add(invitation));
    }
  }

  private ending() {
    return this.db.updateTable("invitations").set(ENDED).where("url", "!=", "");
  }
}
