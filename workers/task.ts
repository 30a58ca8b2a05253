// The task job, one for each search: runs the skill, has the persona word what it found, and adds the links itself.
import { speakOnce } from "../src/conversation/compose.js";
import { ownWords, recallHistory } from "../src/conversation/history.js";
import { loadContext } from "../src/conversation/life/cue.js";
import { type Draft, enqueue, notice } from "../src/conversation/outbox.js";
import { applyRestraint, whyBlocked } from "../src/conversation/safeguards/restraint.js";
import { checkReply } from "../src/conversation/safeguards/vet.js";
import type { Job, Recipient } from "../src/conversation/service.js";
import { watchBudget } from "../src/conversation/spending.js";
import { Fault } from "../src/errors.js";
import { cutAtWord } from "../src/persona/bubbles.js";
import { oneLine } from "../src/persona/words.js";
import { fillPrompt } from "../src/prompts.js";
import { type App, type Finding, SEARCH_FAILED } from "../src/skills/api/skill.js";
import type { Task } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

/** Each run is paid for, and a search has retried what it could already. */
const MOST_RUNS = 3;
const NOTE_LENGTH = 480;
const VERBATIM_LENGTH = 1400;

export const task: Worker = {
  async run(app, job) {
    const { store } = app;
    const open = await store.tasks.byId(Number(job.key));
    if (open?.state !== "open") return undefined;
    const skill = app.skills.get(open.skill);
    if (!skill || !("find" in skill) || job.failures >= MOST_RUNS)
      throw new Fault(`The ${open.skill} skill could not be run.`, { retryable: false });

    const to = {
      friend: await store.friends.byId(open.friendId),
      address: await store.friends.address(open.addressId),
    };
    const words = ownWords(await store.inbox.ofTurns([open.turnId])).join("\n");
    const { conversation } = await recallHistory(app, to.friend, open.turnId);
    const session = (await import("../src/skills/web/session.js")).startSearch(app, {
      friendId: open.friendId,
      turnId: open.turnId,
    });
    const lastSaid = conversation.filter(({ by }) => by === "me").slice(-6);
    const context = { session, words, lastSaid, ownerName: app.persona().profile.name };

    const finding = await skill.find(skill.variables.parse(JSON.parse(open.variables)), context);
    // A STOP or an erasure may have come meanwhile, and then nothing more is spent or shown to a model.
    if ((await store.tasks.byId(open.id))?.state !== "open") return undefined;
    await finish(app, job, open, { ...(await putInWords(app, to, open, words, finding)), steps: session.steps });
    await watchBudget(app);
    return undefined;
  },

  async giveUp(app, job, problem) {
    const open = await app.store.tasks.byId(Number(job.key));
    if (open) await finish(app, job, open, { drafts: [], verbatim: SEARCH_FAILED.unreachable, steps: [problem] });
    return undefined;
  },
};

type Answer = Omit<Finding, "note"> & { drafts: Draft[] };

async function putInWords(
  app: App,
  to: Recipient,
  open: Task,
  asked: string,
  { note, ...rest }: Finding,
): Promise<Answer> {
  if (!note) return { ...rest, drafts: [] };
  if (await checkReply(app, { text: `${note}\n${rest.verbatim ?? ""}`, asked, friend: to.friend, isQuoted: true })) {
    return { drafts: [], verbatim: notice(app, "instead-of/content") };
  }
  const { withoutLinks } = await import("../src/skills/web/links.js");
  const { cue } = await loadContext(app, to.friend, asked.replace(/^\/\S+\s*(?=\S)/, ""), open.turnId);
  cue.notes.push(fillPrompt("notes/finding", { note: oneLine(note) }));
  const spoken = await speakOnce(app, to, open.turnId, cue).catch(() => undefined);
  // Any link that the persona writes is one that it made up.
  const bubbles = (spoken ?? [])
    .map((bubble) => withoutLinks(bubble, NOTE_LENGTH))
    .filter(Boolean)
    .slice(0, 3);
  const texts = bubbles.length > 0 ? bubbles : [cutAtWord(note, NOTE_LENGTH)];
  return { ...rest, drafts: texts.map((text) => ({ kind: "reply", text })) };
}

async function finish(
  app: App,
  job: Job,
  open: Task,
  { drafts, verbatim, report, steps }: Answer & { steps: string[] },
): Promise<void> {
  const research = report ? await import("../src/skills/research/research.js") : undefined;
  await job.commit(async (tx) => {
    const friend = await tx.friends.lock(open.friendId);
    if (!(await tx.tasks.updateOpen(open.id, { state: "done", finding: JSON.stringify(steps) }))) return;
    if (await whyBlocked(app, tx, friend)) return;

    const link = report && (await research?.publishReport(app, tx, friend.id, report));
    const last = cutAtWord([verbatim, link].filter(Boolean).join(" "), VERBATIM_LENGTH);
    const to = { friend, address: await tx.friends.address(open.addressId) };
    for (const draft of last ? [...drafts, { kind: "notice" as const, text: last }] : drafts) {
      if (await enqueue(app, tx, to, { ...draft, turnId: open.turnId })) continue;
      // The search may have used up the budget, and they are waiting for an answer.
      const [turn] = await tx.turns.byIds([open.turnId]);
      return turn && applyRestraint(app, tx, to, turn, "budget");
    }
  });
}
