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
  /** The owner's texts that it rests on, by their keys. */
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

/** What rests on a message that has been erased goes with it. `heldAmong` gives the keys that the voice still has. */
export function dropUnfounded(folder: string, heldAmong: (keys: number[]) => Set<number>): void {
  if (!existsSync(join(folder, FILE))) return;
  changeProposals(folder, ({ waiting, decided }) => {
    const held = heldAmong(waiting.flatMap(({ evidence }) => evidence.map(({ key }) => key)));
    return { waiting: waiting.filter(({ evidence }) => evidence.every(({ key }) => held.has(key))), decided };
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
