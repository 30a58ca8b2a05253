// The task job, one for each search: runs the skill, has the persona word what it found, and adds the links itself.

import { randomBytes } from "node:crypto";
import { DAY } from "../src/clock.js";
import { withoutCommand } from "../src/delivery/inbox/keywords.js";
import { canOpenLinks, publicLink } from "../src/delivery/outbox/links.js";
import type { NewMessage } from "../src/delivery/outbox/outbox.js";
import { Fault } from "../src/errors.js";
import { blocksOn, tellOfLimit } from "../src/people/blocks.js";
import { recallHistory } from "../src/reply/history.js";
import { speakUnasked } from "../src/reply/unasked.js";
import type { Job, Service } from "../src/service.js";
import { orOutcome } from "../src/skills/api/search-error.js";
import type { Finding } from "../src/skills/api/skill.js";
import { skillContext } from "../src/skills/sender.js";
import type { Friend, Task } from "../src/store/tables.js";
import { cutAtWord } from "../src/text/cut.js";
import { fillPrompt } from "../src/text/prompts.js";
import { oneLine } from "../src/text/subjects.js";
import type { Worker } from "./runner.js";

/** Each run is paid for, and a search has retried what it could already. */
const MOST_RUNS = 3;
const NOTE_LENGTH = 480;
const VERBATIM_LENGTH = 1400;
const REPORT_LIFETIME = 30 * DAY;

export const task: Worker = {
  async run(service, job) {
    const { store } = service;
    const open = await store.tasks.byId(Number(job.key));
    if (open?.state !== "open") return undefined;
    const skill = service.skills.get(open.skill);
    if (!skill || !("find" in skill) || job.failures >= MOST_RUNS)
      throw new Fault(`The ${open.skill} skill could not be run.`, { retryable: false });

    const to = {
      friend: await store.friends.byId(open.friendId),
      address: await store.friends.address(open.addressId),
    };
    const { conversation } = await recallHistory(service, to.friend, open.turnId);
    const context = {
      ...skillContext(service, to, await store.inbox.ofTurns([open.turnId])),
      session: (await import("../src/skills/web/session.js")).startSearch(service, open),
      lastSaid: conversation.flatMap(({ by, text }) => (by === "me" ? text : [])).slice(-6),
    };
    const found = await orOutcome(
      context.session,
      skill.find(skill.variables.parse(JSON.parse(open.variables)), context),
    );
    // A STOP or an erasure may have come meanwhile, and then nothing more is spent or shown to a model.
    if ((await store.tasks.byId(open.id))?.state !== "open") return undefined;

    const finding =
      "outcome" in found ? { verbatim: service.outbox.notice(to.friend, `search/${found.outcome}`) } : found;
    await finish(
      service,
      job,
      open,
      await putInWords(service, job, to.friend, open, context.words, finding),
      context.session.steps,
    );
    await service.budget.watch();
    return undefined;
  },

  async giveUp(service, job, problem) {
    const open = await service.store.tasks.byId(Number(job.key));
    if (!open) return undefined;
    const verbatim = service.outbox.notice(await service.store.friends.byId(open.friendId), "search/unreachable");
    await finish(service, job, open, { bubbles: [], verbatim }, [problem]);
    return undefined;
  },
};

type Answer = Omit<Finding, "note"> & { bubbles: string[] };

async function putInWords(
  service: Service,
  job: Job,
  friend: Friend,
  open: Task,
  asked: string,
  { note, ...rest }: Finding,
): Promise<Answer> {
  if (!note) return { ...rest, bubbles: [] };
  const text = `${note}\n${rest.verbatim ?? ""}`;
  if (await service.safety.checkReply({ text, asked, isToMinor: Boolean(friend.minor), isQuoted: true })) {
    return { bubbles: [], verbatim: service.outbox.notice(friend, "instead-of/content") };
  }
  const { withoutLinks } = await import("../src/skills/web/links.js");
  const spoken = await speakUnasked(service, job, {
    ...{ purpose: "finding", friend, turnId: open.turnId, asked: withoutCommand(asked) || asked },
    note: fillPrompt("notes/finding", { note: oneLine(note) }),
    // Only code adds links, since a page may have put one in the note.
    tidy: (bubble) => withoutLinks(bubble, NOTE_LENGTH),
  }).catch(() => undefined);
  return { ...rest, bubbles: spoken ?? [cutAtWord(note, NOTE_LENGTH)] };
}

function finish(
  service: Service,
  job: Job,
  { id, friendId, addressId, turnId }: Task,
  { bubbles, verbatim, report }: Answer,
  steps: string[],
): Promise<void> {
  return job.commit(async (tx) => {
    const to = { friend: await tx.friends.lock(friendId), address: await tx.friends.address(addressId) };
    if (!(await tx.tasks.move(id, ["open"], { state: "done", finding: JSON.stringify(steps) }))) return;
    if ((await blocksOn(service, tx, to.friend)).length > 0) return;

    const token = randomBytes(16).toString("hex");
    if (report) await tx.reports.add({ token, friendId, html: report, expiresAt: service.clock() + REPORT_LIFETIME });
    const link = canOpenLinks(service.settings, service.channels.policy(to.address))
      ? publicLink(service.settings, `/reports/${token}`)
      : service.outbox.notice(to.friend, "search/no-link");
    const last = cutAtWord([verbatim, report && link].filter(Boolean).join(" "), VERBATIM_LENGTH);
    const messages: NewMessage[] = bubbles.map((text) => ({ kind: "reply", text }));
    for (const message of last ? [...messages, { kind: "notice" as const, text: last }] : messages) {
      // The search may have used up the budget, and they are waiting for an answer.
      if (!(await service.outbox.enqueue(tx, to, { ...message, turnId })))
        return tellOfLimit(service, tx, to, turnId, "budget");
    }
  });
}
