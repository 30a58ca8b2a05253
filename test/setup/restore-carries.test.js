import { join } from "node:path";
import { expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { ANA, BEN, idlePort } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { workplace } from "../voice/support.js";

test.for(STORES)(
  "on %s, a restore keeps later blocks, revoked links, erasures and spending, and says so",
  async (store, context) => {
    const archive = workplace(context).write(
      csvOf([
        [ANA, ["how was the gig", ">so loud"]],
        [BEN, ["any good films", ">the whale one"]],
      ]),
    );
    const world = await startConsole(context, {
      store,
      now: new Date().toISOString(),
      env: { PORT: await idlePort(context) },
      before: ({ personaDir }) => importArchives(personaDir, [archive], { me: OWNER }),
    });
    const env = {
      ...world.env,
      PUBLIC_URL: "https://bot.example.com",
      DATABASE_URL: world.service.settings.databaseUrl,
    };
    const run = async (...args) => {
      const { code, stdout, stderr } = await runCommand(args, { cwd: world.folder, env });
      expect(code, stderr).toBe(0);
      return stdout;
    };
    const file = join(world.folder, "one.backup");
    await world.text("a secret of Ana's");
    await world.text("hi", { from: BEN });
    await world.store.reminders.add({ friendId: 2, addressId: 2, text: "held up", dueAt: 1 });
    const guest = await world.invite("Sam");
    await run("backup", file);

    await world.text("more", { from: BEN });
    await world.owner.done("POST", "friends/1/erase");
    await world.owner.done("PUT", "friends/2/standing", { standing: "blocked" });
    await world.owner.done("DELETE", `friends/${guest.id}/guest-link`);
    await run("voice", "remove", "--person", BEN);
    const spent = await world.service.budget.spentToday();

    expect(await run("restore", file, "--force")).toMatch(
      /Carried over.*1 block, 1 revoked link, 1 erasure, the removal of 2 messages from the voice, \$0\.01 of spending/,
    );
    expect((await world.owner.conversation(1)).messages).toEqual([]);
    expect(await world.store.friends.byId(2)).toMatchObject({ standing: "blocked" });
    expect(await world.store.reminders.of(2)).toHaveLength(1);
    expect(await guest.status()).toBe(404);
    expect(await world.service.budget.spentToday()).toBe(spent);
    expect(await run("voice", "show", "--all")).not.toContain("whale");
  },
);
