// Carries out the calls of one turn, inside the transaction that ends it.
import { z } from "zod";
import { MINUTE } from "../clock.js";
import { enqueue, notice } from "../conversation/outbox.js";
import { tellPastLimits } from "../conversation/safeguards/restraint.js";
import { type Call, lacking } from "./api/registry.js";
import type { CommandContext, Skill } from "./api/skill.js";

const TIME_TO_CONFIRM = 10 * MINUTE;

/** Gives true if one of them is a search, which the persona will answer later. */
export async function runCalls(context: CommandContext, calls: Call<Skill>[]): Promise<boolean> {
  const { app, tx, address, turnId } = context;
  const alone = calls.find(({ skill, bySlash }) => "handle" in skill && skill.exclusive && bySlash);
  let searches = false;

  for (const call of alone ? [alone] : calls) {
    // Read again, since the last command may have changed them.
    const friend = await tx.friends.lock(context.friend.id);
    const { text, started } = await runCall({ ...context, friend }, call);
    const line = text && { text, turnId: alone ? null : turnId };
    if (line && isAlwaysOn(call)) await tellPastLimits(app, tx, { friend, address }, line);
    else if (line) await enqueue(app, tx, { friend, address }, { ...line, kind: "notice" });
    searches ||= Boolean(started);
  }
  return searches;
}

export function isAlwaysOn({ skill, values }: Call<Skill>): boolean {
  if (!("handle" in skill)) return false;
  return typeof skill.alwaysOn === "function" ? skill.alwaysOn(values) : Boolean(skill.alwaysOn);
}

async function runCall(context: CommandContext, call: Call<Skill>): Promise<{ text?: string; started?: true }> {
  const { app, tx, friend, address, turnId } = context;
  const { skill, values, bySlash } = call;
  const [missing] = lacking(call);
  if (missing) {
    const question = z.globalRegistry.get(skill.variables.shape[missing])?.question;
    return { text: notice(app, "missing", { question, usage: bySlash || !question ? skill.slash?.usage : undefined }) };
  }
  if ("find" in skill) {
    const task = { friendId: friend.id, addressId: address.id, turnId, skill: skill.key, state: "open" } as const;
    await tx.jobs.schedule("task", await tx.tasks.add({ ...task, variables: JSON.stringify(values) }), app.clock());
    return { text: skill.meanwhile, started: true };
  }
  if (skill.confirm && !bySlash) {
    await tx.friends.update(friend.id, {
      awaitingYes: `/${skill.key}`,
      awaitingYesUntil: app.clock() + TIME_TO_CONFIRM,
    });
    return { text: skill.confirm };
  }
  return { text: await skill.handle(skill.variables.parse(values), context) };
}
