// Drafts a bio, a routine, facts and best lines from the import. It only proposes: the owner decides on each.

import { z } from "zod";
import { localDay } from "../../clock.js";
import type { Budget } from "../../delivery/budget.js";
import { UserError } from "../../errors.js";
import type { ChatModel, ChatRequest, Micros } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import { isLoopback } from "../../settings/fields.js";
import type { Settings } from "../../settings/settings.js";
import { cut } from "../../text/cut.js";
import { wordingOf } from "../../text/normalise.js";
import { fillPrompt } from "../../text/prompts.js";
import { oneLine } from "../../text/subjects.js";
import { currentName } from "../../voice/current.js";
import type { Persona } from "../../voice/persona.js";
import { changeProposals, type Proposal, proposal } from "../../voice/proposals.js";
import { findCandidates, type Quote } from "./findings.js";

const MOST = { texts: 240, aCall: 30, facts: 40, lines: 12, length: 200 };

const factsShape = z.object({ facts: z.array(z.object({ text: z.string(), texts: z.array(z.number()) })) });
const summaryShape = z.object({ bio: z.string(), routine: z.string() });

export interface DraftingPlan {
  /** Set if a model on another machine would read the texts, or any would be paid. The owner must then agree first. */
  asking?: string;
  /** Gives how many proposals it added. With no model, the owner's own lasting statements stand for facts. */
  run(options: { withModel: boolean; signal?: AbortSignal; onProgress?(fraction: number): void }): Promise<number>;
}

interface Parts {
  persona: Persona;
  settings: Pick<Settings, "roles" | "localRoles">;
  model: ChatModel | undefined;
  budget: Budget;
}

export function planDrafting({ persona, settings, model, budget }: Parts): DraftingPlan {
  const { voice, profile, folder } = persona;
  if (!voice) throw new UserError("There are no messages to draft from. Run `npx understudy import FILE` first.");
  const [readFrom, { aboutSelf, laughs }] = [voice.fileName, findCandidates(voice)];
  /** What the owner removes meanwhile must be neither sent nor proposed. */
  function stopIfChanged(): void {
    if (currentName(folder) !== readFrom)
      throw new UserError("The voice changed while it was being read. Draft again.");
  }
  const texts = aboutSelf.slice(0, MOST.texts);
  const lasting = texts.filter(({ isLasting }) => isLasting);
  const batches = Array.from({ length: Math.ceil(texts.length / MOST.aCall) }, (_, at) =>
    texts.slice(at * MOST.aCall, (at + 1) * MOST.aCall),
  );

  const question = (name: string, shape: z.ZodType, material: string[]): ChatRequest =>
    requestFor({
      name,
      shape,
      instructions: fillPrompt(`facts/${name}`, profile),
      material: material.join("\n"),
      maxTokens: 600,
      canWait: true,
    });
  const numbered = ({ at, text }: Quote, index: number) => `${index + 1}. (${localDay(at, profile.timezone)}) ${text}`;
  const findFacts = (batch: Quote[]): ChatRequest => question("find", factsShape, batch.map(numbered));
  const sumUp = (facts: string[]): ChatRequest => question("sum-up", summaryShape, facts);

  const worstCase = [...batches.map(findFacts), sumUp(Array(MOST.facts).fill("é".repeat(MOST.length)))];
  const cost: Micros = worstCase.reduce((sum, request) => sum + (model?.maxCost(request) ?? 0), 0);
  const host = settings.roles.utility && new URL(settings.roles.utility.baseUrl).hostname;
  const isHere = cost === 0 && (host ? isLoopback(host) : Boolean(settings.localRoles.utility));

  async function byModel(
    utility: ChatModel,
    { signal, onProgress }: Parameters<DraftingPlan["run"]>[0],
    add: (found: Proposal[]) => void,
  ) {
    async function ask<Answer>(shape: z.ZodType<Answer>, request: ChatRequest): Promise<Answer | undefined> {
      stopIfChanged();
      const output = await budget.spend({ kind: "checks", friendId: null, turnId: null }, utility, request, signal);
      if (!output) throw new UserError("Today's budget is used up. What was drafted so far is kept.");
      return parseJson(shape, output.text);
    }
    const facts: Proposal[] = [];
    for (const [index, batch] of batches.entries()) {
      const found = ((await ask(factsShape, findFacts(batch)))?.facts ?? []).flatMap(({ text, texts: numbers }) => {
        const evidence = [...new Set(numbers)].flatMap((number) => batch[number - 1] ?? []).slice(0, 3);
        return evidence.length > 0 && oneLine(text) ? proposal("fact", cut(oneLine(text), MOST.length), evidence) : [];
      });
      const kept = found.slice(0, MOST.facts - facts.length);
      facts.push(...kept);
      add(kept);
      onProgress?.((index + 1) / (batches.length + 1));
    }
    const summary = facts.length > 0 ? await ask(summaryShape, sumUp(facts.map(({ text }) => text))) : undefined;
    const evidence = facts.flatMap((fact) => fact.evidence);
    add(
      (["bio", "routine"] as const).flatMap((kind) =>
        summary?.[kind].trim() ? proposal(kind, oneLine(summary[kind]), evidence) : [],
      ),
    );
  }

  return {
    asking:
      model && !isHere && texts.length > 0
        ? `This sends ${texts.length} of your own texts, with their dates and none of your friends' words, to ${model.name}${host ? ` at ${host}` : ""}. It costs at most $${(Math.ceil(cost / 100) / 1e4).toFixed(4)}.`
        : undefined,
    async run(options) {
      const known = new Set([...profile.facts, ...profile.lines].map(wordingOf));
      let added = 0;
      const add = (found: Proposal[]): void =>
        changeProposals(folder, ({ waiting, decided }) => {
          stopIfChanged();
          const seen = new Set([...decided, ...waiting.map(({ id }) => id)]);
          const fresh = found.filter(({ id, text }) => !seen.has(id) && !known.has(wordingOf(text)) && seen.add(id));
          added += fresh.length;
          return { waiting: [...waiting, ...fresh], decided };
        });
      add(laughs.slice(0, MOST.lines).map((said) => proposal("line", said.text, [said])));
      if (model && options.withModel) await byModel(model, options, add);
      else add(lasting.slice(0, MOST.facts).map((said) => proposal("fact", said.text, [said])));
      return added;
    },
  };
}
