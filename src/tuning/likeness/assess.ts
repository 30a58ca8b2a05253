import { counted } from "../../text/counted.js";
import { round } from "../../text/share.js";
import type { Voice } from "../../voice/voice.js";
import { marksOf, nextSteps, verdictOf } from "./advice.js";
import type { Answers, Setup } from "./answers.js";
import type { Calls } from "./ask.js";
import { compareHabits, describeDifferences } from "./differences.js";
import { type Features, lensFor } from "./features.js";
import { type Material, ownersTurn } from "./material.js";
import { bitsPerCharacter, ratesOf } from "./rates.js";
import type { Reply } from "./reply.js";
import type { Report } from "./report/render.js";
import type { Result } from "./result.js";
import { interval, likeness, likenessAtSize } from "./score.js";
import { classify } from "./told-apart.js";
import { type Copy, findCopies } from "./verbatim.js";

interface Run {
  voice: Voice;
  material: Material;
  setup: Setup;
  answers: Answers;
  calls: Calls | undefined;
}

/** A chat with fewer of the questions gets no figures of its own. */
const LARGE_CHAT = 10;

/** Scores the answers and their baselines, all against the same real replies and at the same batch size. */
export function assess({ voice, material, setup, answers, calls }: Run): Report {
  const lens = lensFor(material.earlier);
  const asked = material.questions.map(ownersTurn);
  const viewAnswers = (all: string[][]): Features[] =>
    asked.map((reply, index) => lens.view({ ...reply, bubbles: all[index] ?? [] }));
  const spoken = answers.persona.map(({ bubbles }) => bubbles);
  const real = material.real.map(lens.view);
  const persona = viewAnswers(spoken);
  const yardstick = (pool: Reply[]): number => round(likenessAtSize(real, pool.map(lens.view), asked.length), 1);

  const copies = findCopies(voice, spoken);
  const shareOf = (...kinds: Copy[]): number =>
    round(copies.filter((copy) => copy && kinds.includes(copy)).length / asked.length);
  const stopped = answers.persona.filter((answer) => answer.stopped).length;

  const pairs = material.questions.map(({ session, said, reply }, index) => ({
    session,
    said,
    real: reply,
    bubbles: spoken[index] ?? [],
    bits: answers.persona[index]?.bits,
  }));
  const toldApartIn = classify(pairs);
  const sessions = voice.seenBy({ exit: "review" }).sessions();
  const chats = [...new Set(material.questions.map(({ chat }) => chat))].flatMap((chat) => {
    const own = sessions.filter((session) => session.chat === chat);
    const ids = new Set(own.map(({ id }) => id));
    const isIn = ({ session }: { session: number }): boolean => ids.has(session);
    const [theirs, ours] = [real.filter(isIn), persona.filter(isIn)];
    if (ours.length < LARGE_CHAT) return [];
    return {
      chat,
      name: voice.manifest.chats[chat]?.name ?? null,
      from: own[0]?.at ?? 0,
      until: own.at(-1)?.at ?? 0,
      replies: ours.length,
      ...scored(theirs, ours),
      toldApart: toldApartIn(isIn),
    };
  });

  const measured = {
    toldApart: toldApartIn(() => true),
    bitsPerCharacter: bitsPerCharacter(pairs),
    rates: { owner: ratesOf(pairs.map(({ real }) => real)), persona: ratesOf(spoken) },
    chats: chats.sort((a, b) => b.replies - a.replies),
    ...scored(real, persona),
    floor: yardstick(material.others),
    ceiling: yardstick(material.earlier),
    baseline: answers.baseline ? round(likeness(real, viewAnswers(answers.baseline)), 1) : null,
    baselineReason: answers.baseline ? null : setup.model ? "skipped by --no-baseline" : "no model is set",
    floorFrom: material.floorFrom,
    verbatim: { share: shareOf("stock", "longer"), stock: shareOf("stock"), longer: shareOf("longer") },
    replies: asked.length,
    empty: spoken.filter((bubbles) => bubbles.length === 0).length,
    stopped,
    heldOut: { replies: real.length, sittings: new Set(real.map(({ session }) => session)).size },
    model: setup.model?.name ?? null,
    style: setup.profile.style,
    retrieval: setup.retrieval,
    costUsd: { limit: (calls?.limit ?? 0) / 1e6, spent: (calls?.spent ?? 0) / 1e6 },
    differences: describeDifferences(real, persona, lens.words),
    warnings: calls?.refused
      ? [
          ...material.warnings,
          `To stay within the stated cost, ${counted(calls.refused, "draft")} that a friend would get went unwritten.`,
        ]
      : material.warnings,
  };
  const marks = marksOf(measured);
  const result: Result = { verdict: verdictOf(measured), ...measured, marks, next: nextSteps(measured, marks) };
  const exchanges = asked.map(({ friend, bubbles }, index) => ({
    friend,
    real: bubbles,
    persona: spoken[index] ?? [],
    remark: answers.persona[index]?.stopped
      ? "stopped by the guard"
      : copies[index] === "longer"
        ? "copied"
        : undefined,
    baseline: answers.baseline?.[index],
  }));
  return { result, habits: compareHabits(real, persona), exchanges };
}

function scored(real: Features[], answers: Features[]): Pick<Result, "score" | "interval"> {
  const [low, high] = interval(real, answers);
  return { score: round(likeness(real, answers), 1), interval: { low: round(low, 1), high: round(high, 1) } };
}
