// Drafts facts and best lines from the import. It only proposes: the owner decides on each.

import { z } from "zod";
import { localDay } from "../../clock.js";
import { UserError } from "../../errors.js";
import type { ChatRequest } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import type { Uses } from "../../service.js";
import { counted } from "../../text/counted.js";
import { cutAtWord } from "../../text/cut.js";
import { wordingOf } from "../../text/normalise.js";
import { fillPrompt } from "../../text/prompts.js";
import { oneLine } from "../../text/subjects.js";
import { currentName } from "../../voice/current.js";
import type { Persona } from "../../voice/persona.js";
import type { Profile, Said } from "../../voice/profile.js";
import { changeProposals, type Proposal, proposal } from "../../voice/proposals.js";
import { topicsOf } from "../../voice/topics.js";
import { costOfBios } from "./bio.js";
import { ask, costOf, type Drafter, drafterOf, drawOnConsent, listOf, type Quote } from "./consent.js";
import { laughsIn, type OwnText, ownTextsIn } from "./findings.js";
import { type Range, runsIn, sampleOf, sizeOf, unscreenedAmong, voiceOf } from "./sample.js";
import { inBatches, spreadOf } from "./spread.js";
import { claimIn, isOfTheOther, repeats, sourcesOf } from "./support.js";

/** In messages: how many are looked through if they have been screened, and how many are screened for the purpose. */
const SAMPLE = { read: 40_000, screened: 6000 };
const MOST = { facts: 60, lines: 12, length: 200, sources: 3, tokensWithoutModel: 1500 };
const FACTS_A_CALL = { least: 3, most: 12 };

const factShape = z.object({ texts: z.array(z.number()), text: z.string() });
const factsShape = z.object({ facts: z.array(factShape) });

export type DraftingParts = Uses<"persona" | "settings" | "models" | "budget">;

export interface DraftingPlan {
  /** Undefined if there is no model, or nothing for it to read. */
  quote?: Quote;
  /** Gives how many proposals it added. With no model, the owner's own lasting statements stand for facts. */
  run(options: { withModel: boolean; signal?: AbortSignal; onProgress?(fraction: number): void }): Promise<number>;
}

/** What must be screened before drafting. Of a large archive that is a sample, and the rest is read only if it has been. */
export function rangesToScreen({ persona, settings }: Uses<"persona" | "settings">): Range[] {
  const voice = voiceOf(persona());
  const sample = sampleOf(voice.seenBy({ exit: "review" }).spans, SAMPLE.read);
  return settings.encoder ? unscreenedAmong(voice, sampleOf(sample, SAMPLE.screened)) : [];
}

/** The most that drafting can send, for a question that is put before the screening is done. */
export function quoteAhead(parts: DraftingParts, drafter: Drafter): Quote {
  const persona = parts.persona();
  const messages = Math.min(sizeOf(voiceOf(persona).seenBy({ exit: "review" }).spans), SAMPLE.screened);
  const { batch, facts } = drafter.reads;
  const full = findFacts(drafter, persona.profile, "word ".repeat(2 * batch), FACTS_A_CALL.most);
  return quoteOf(persona, drafter, messages, Array(Math.min(messages, Math.ceil(facts / batch))).fill(full));
}

function quoteOf({ profile }: Persona, drafter: Drafter, messages: number, requests: ChatRequest[]): Quote {
  const sends = `up to ${counted(messages, "message")} from your chats (your texts with their dates, and your friends' words that they answer) to draft facts, and later the facts that you approve to draft a bio`;
  return { sends, messages, cost: costOf(drafter, requests) + costOfBios(drafter, profile) };
}

export async function planDrafting(parts: DraftingParts): Promise<DraftingPlan> {
  const [persona, drafter] = [parts.persona(), drafterOf(parts)];
  const { profile, folder } = persona;
  const voice = voiceOf(persona);
  const view = voice.seenBy({ exit: "review" });
  const runs = await runsIn(view, sampleOf(view.spans, SAMPLE.read));
  const texts = ownTextsIn(runs);
  const batches = drafter ? inBatches(await spreadOf(view, texts, drafter.reads.facts), drafter.reads.batch) : [];
  const perCall = Math.max(FACTS_A_CALL.least, Math.min(FACTS_A_CALL.most, Math.ceil(MOST.facts / batches.length)));
  const requestOf = (by: Drafter, batch: OwnText[]): ChatRequest =>
    findFacts(by, profile, numbered(batch, profile), perCall);
  const countIn = (some: OwnText[][]) => new Set(some.flat().flatMap(({ messages }) => messages)).size;

  /** What the owner removes meanwhile must be neither sent nor proposed. */
  function stopIfChanged(): void {
    if (currentName(folder) !== voice.fileName)
      throw new UserError("The voice changed while it was being read. Draft again.");
  }

  function add(found: Proposal[]): number {
    const fresh: Proposal[] = [];
    changeProposals(folder, ({ waiting, decided }) => {
      stopIfChanged();
      for (const one of found) {
        const [claim, drafts] = [claimIn(one.text, profile.name), [...waiting, ...fresh]];
        const known = [...profile.facts, ...profile.lines, ...drafts.map(({ text }) => text)];
        const facts = [...profile.facts, ...drafts.flatMap(({ kind, text }) => (kind === "fact" ? text : []))];
        const isKnown =
          known.some((text) => wordingOf(text) === wordingOf(one.text)) ||
          // The owner's own words are no match for a fact that a model has put in a sentence.
          (one.kind === "fact" && facts.some((text) => text.includes(profile.name) && repeats(claim, text)));
        if (!isKnown && !decided.includes(one.id)) fresh.push(one);
      }
      return { waiting: [...waiting, ...fresh] };
    });
    return fresh.length;
  }

  return {
    quote:
      drafter && batches.length > 0
        ? quoteOf(
            persona,
            drafter,
            countIn(batches),
            batches.map((batch) => requestOf(drafter, batch)),
          )
        : undefined,
    async run({ withModel, signal, onProgress }) {
      changeProposals(folder, () => ({ problem: undefined }));
      const lines = laughsIn(runs).slice(0, MOST.lines);
      let added = add(lines.map((said) => proposal("line", said.text, [said])));
      if (!drafter || !withModel) {
        const lasting = texts.filter(({ isLasting }) => isLasting);
        const chosen = await spreadOf(view, lasting, MOST.tokensWithoutModel);
        return added + add(chosen.map(({ said }) => proposal("fact", said.text, [said])));
      }
      let unreadable = 0;
      for (const [index, batch] of batches.entries()) {
        stopIfChanged();
        const request = requestOf(drafter, batch);
        const messages = countIn(batches.slice(0, index + 1)) - countIn(batches.slice(0, index));
        // More may have been screened since the owner was asked.
        if (!drawOnConsent(folder, drafter, request, messages))
          throw new UserError("Drafting stopped at what you agreed to. Draft again to read more.");
        const answer = parseJson(factsShape, (await ask(parts, drafter, request, signal)).text);
        if (!answer) unreadable++;
        added += add((answer?.facts ?? []).flatMap((fact) => founded(fact, batch, profile)).slice(0, perCall));
        onProgress?.((index + 1) / batches.length);
      }
      if (unreadable > 0 && unreadable === batches.length)
        throw new UserError(`${drafter.label} did not answer in the JSON asked for. Check UTILITY_MODEL.`);
      return added;
    },
  };
}

function findFacts(drafter: Drafter, { name }: Profile, material: string, most: number): ChatRequest {
  const shape = z.object({ facts: listOf(drafter, factShape, most) });
  const instructions = fillPrompt("facts/find", { name, most });
  return requestFor({ name: "find", shape, instructions, material, maxTokens: 800, canWait: true });
}

/** Only the owner's texts have numbers, so that a fact can rest on nothing else. */
function numbered(batch: OwnText[], { timezone }: Profile): string {
  const lines = batch.flatMap(({ said: { at, text, answers } }, index) => {
    const isNewTurn = String(answers?.keys) !== String(batch[index - 1]?.said.answers?.keys);
    return [
      ...(isNewTurn && index > 0 ? [""] : []),
      ...(isNewTurn && answers ? [`Friend: ${answers.text}`] : []),
      `${index + 1}. (${localDay(at, timezone)}) ${text}`,
    ];
  });
  return lines.join("\n");
}

/** A model's fact as a proposal, unless it rests on no text of the owner's, is about the friend, or is sensitive. */
function founded(fact: z.infer<typeof factShape>, batch: OwnText[], { name }: Profile): Proposal[] {
  const text = cutAtWord(oneLine(fact.text), MOST.length);
  if (!text || /^(?:the |a )?friend\b/i.test(text) || topicsOf(text).length > 0) return [];
  const claim = claimIn(text, name);
  const sides = ({ said }: OwnText): Said[] => [
    { by: "friend", text: said.answers?.text ?? "" },
    { by: "me", text: said.text },
  ];
  const sources = sourcesOf(claim, fact.texts, batch, ({ said }) => `${said.answers?.text ?? ""} ${said.text}`);
  if (sources.length === 0 || isOfTheOther(claim, "me", batch.flatMap(sides), sources.flatMap(sides))) return [];
  return [
    proposal(
      "fact",
      text,
      sources.slice(0, MOST.sources).map(({ said }) => said),
    ),
  ];
}
