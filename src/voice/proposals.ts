// proposals.json, in the persona folder: what was drafted from the import and waits for the owner. No prompt reads it.
import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../models/structured.js";
import { wordingOf } from "../text/normalise.js";

const FILE = "proposals.json";

const proposalShape = z.object({
  id: z.string(),
  kind: z.enum(["bio", "routine", "fact", "line"]),
  text: z.string(),
  /** The owner's texts that it rests on, by the keys of their exchanges. */
  evidence: z.array(z.object({ key: z.number(), at: z.number(), text: z.string() })),
});
const fileShape = z.object({
  waiting: z.array(proposalShape),
  /** The ids of those approved or rejected, which are not proposed again. */
  decided: z.array(z.string()),
  problem: z.string().optional(),
});

export type Proposal = z.infer<typeof proposalShape>;

export type Proposals = z.infer<typeof fileShape>;

export function proposal(kind: Proposal["kind"], text: string, evidence: Proposal["evidence"]): Proposal {
  return { id: hash("sha256", `${kind} ${wordingOf(text)}`).slice(0, 16), kind, text, evidence };
}

export function readProposals(folder: string): Proposals {
  const path = join(folder, FILE);
  return (existsSync(path) && parseJson(fileShape, readFileSync(path, "utf8"))) || { waiting: [], decided: [] };
}

export function changeProposals(folder: string, change: (present: Proposals) => Proposals): void {
  const draft = join(folder, `.draft-${process.pid}-${FILE}`);
  writeFileSync(draft, JSON.stringify(change(readProposals(folder)), null, 2), { mode: 0o600, flush: true });
  renameSync(draft, join(folder, FILE));
}

/** What rests on an exchange that has been erased goes with it. */
export function dropUnfounded(folder: string, keys: Set<number>): void {
  if (!existsSync(join(folder, FILE))) return;
  changeProposals(folder, ({ waiting, decided }) => ({
    waiting: waiting.filter(({ evidence }) => evidence.every(({ key }) => keys.has(key))),
    decided,
  }));
}
