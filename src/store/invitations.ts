import type { Db, Invitation } from "./tables.js";

export class Invitations {
  constructor(private readonly db: Db) {}

  /** One for the owner's own phone ends any other. */
  async add(invitation: Omit<Invitation, "id">): Promise<void> {
    if (invitation.name === null) await this.db.deleteFrom("invitations").where("name", "is", null).execute();
    await this.db.insertInto("invitations").values(invitation).execute();
  }

  /** Those that can still be used, newest first. */
  open(now: number): Promise<Invitation[]> {
    return this.db.selectFrom("invitations").selectAll().where("expiresAt", ">", now).orderBy("id", "desc").execute();
  }

  /** Of all who bring one token, one gets its invitation. */
  use(token: string, now: number): Promise<Invitation | undefined> {
    const query = this.db.deleteFrom("invitations").where("token", "=", token).where("expiresAt", ">", now);
    return query.returningAll().executeTakeFirst();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom("invitations").where("id", "=", id).execute();
  }
}
