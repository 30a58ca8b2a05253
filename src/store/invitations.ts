import { Table } from "./table.js";
import type { Invitation } from "./tables.js";

export class Invitations extends Table<"invitations"> {
  /** One for the owner's own phone ends any other. */
  override async add(invitation: Omit<Invitation, "id">): Promise<Invitation> {
    if (invitation.name === null) await this.db.deleteFrom("invitations").where("name", "is", null).execute();
    return super.add(invitation);
  }

  /** Those that can still be used, newest first. */
  open(now: number): Promise<Invitation[]> {
    return this.all().where("expiresAt", ">", now).orderBy("id", "desc").execute();
  }

  /** Of all who bring one token, one gets its invitation. */
  use(token: string, now: number): Promise<Invitation | undefined> {
    const query = this.db.deleteFrom("invitations").where("token", "=", token).where("expiresAt", ">", now);
    return query.returningAll().executeTakeFirst();
  }
}
