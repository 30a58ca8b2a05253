// proposals.json, in the persona folder: what was drafted from the import and waits for the owner. No prompt reads it.
import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../models/structured.js";
import { wordingOf } from "../text/normalise.js";

const FILE = "proposals.json";

const evidenceShape = z.object({
  key: z.number(),
  at: z.number(),
  text: z.string(),
  /** The friend's words before it. */
  answers: z.object({ keys: z.array(z.number()), text: z.string() }).optional(),
});
const proposalShape = z.object({
  id: z.string(),
  kind: z.enum(["bio", "routine", "fact", "line"]),
  text: z.string(),
  /** The owner's texts that it rests on, by their keys. A bio or a routine rests on approved facts instead. */
  evidence: z.array(evidenceShape),
});
const fileShape = z.object({
  waiting: z.array(proposalShape),
  /** The ids of those approved or rejected, which are not proposed again. */
  decided: z.array(z.string()),
  problem: z.string().optional(),
  /** What the owner last agreed to: which model may read how many messages, and what is left of the cost. */
  consent: z.object({ to: z.string(), messages: z.number(), cost: z.number() }).optional(),
  /** A fact has been approved since the bio was last drafted. */
  isBioOwed: z.boolean().optional(),
});

export type Evidence = z.infer<typeof evidenceShape>;

export type Proposal = z.infer<typeof proposalShape>;

export type Proposals = z.infer<typeof fileShape>;

export function proposal(kind: Proposal["kind"], text: string, evidence: Proposal["evidence"]): Proposal {
  return { id: hash("sha256", `${kind} ${wordingOf(text)}`).slice(0, 16), kind, text, evidence };
}

export function readProposals(folder: string): Proposals {
  const path = join(folder, FILE);
  return (existsSync(path) && parseJson(fileShape, readFileSync(path, "utf8"))) || { waiting: [], decided: [] };
}

/** What `change` leaves out stays as it is. */
export function changeProposals(folder: string, change: (present: Proposals) => Partial<Proposals>): void {
  const present = readProposals(folder);
  const draft = join(folder, `.draft-${process.pid}-${FILE}`);
  writeFileSync(draft, JSON.stringify({ ...present, ...change(present) }, null, 2), { mode: 0o600, flush: true });
  renameSync(draft, join(folder, FILE));
}

/** What rests on a message that has been erased goes with it. `heldAmong` gives the keys that the voice still has. */
export function dropUnfounded(folder: string, heldAmong: (keys: number[]) => Set<number>): void {
  if (!existsSync(join(folder, FILE))) return;
  changeProposals(folder, ({ waiting }) => {
    const keysOf = ({ evidence }: Proposal) => evidence.flatMap(({ key, answers }) => [key, ...(answers?.keys ?? [])]);
    const held = heldAmong(waiting.flatMap(keysOf));
    return { waiting: waiting.filter((one) => keysOf(one).every((key) => held.has(key))) };
  });
}

export function changeEvidenceKeys(folder: string, newKeys: Map<number, number>): void {
  if (!existsSync(join(folder, FILE))) return;
  changeProposals(folder, (present) => {
    for (const said of present.waiting.flatMap(({ evidence }) => evidence))
      said.key = newKeys.get(said.key) ?? said.key;
    return present;
  });
}
