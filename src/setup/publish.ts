// Adds to persona.yaml what the owner has said that every friend may hear.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Document, isSeq } from "yaml";
import { UserError } from "../errors.js";
import { oneLine } from "../text/subjects.js";
import { changeProposals, readProposals } from "../voice/proposals.js";
import { replaceFile } from "./init/draft.js";
import { checkProfile, keyIn, readDocument } from "./init/profile-document.js";

export type Published =
  { kind: "bio" | "routine" | "fact" | "line"; text: string } | { kind: "example"; friend: string; me: string[] };

export function publish(personaDir: string, item: Published): void {
  const path = join(personaDir, "persona.yaml");
  if (!existsSync(path))
    throw new UserError("The sample persona cannot be added to. Make your own on the Persona page first.");
  const document = readDocument(path);
  if (item.kind === "example") append(document, "examples", { friend: item.friend, me: item.me });
  else if (item.kind === "fact" || item.kind === "line") append(document, `${item.kind}s`, oneLine(item.text));
  else document.set(keyIn(document, item.kind), item.text);
  const text = document.toString({ lineWidth: 120 });
  checkProfile(text, path);
  replaceFile(path, text);
}

function append(document: Document, name: string, item: unknown): void {
  const key = keyIn(document, name);
  const list = document.get(key);
  if (!isSeq(list)) {
    const lines = String(list ?? "").split("\n");
    document.set(key, document.createNode([...lines.filter(Boolean), item]));
  } else if (!(list.toJSON() as unknown[]).some((other) => JSON.stringify(other) === JSON.stringify(item)))
    list.add(document.createNode(item));
}

/** Publishes a proposal in these words, or rejects it if there are none. Does nothing if it was decided before. */
export function decide(personaDir: string, id: string, words?: string): void {
  const found = readProposals(personaDir).waiting.find((one) => one.id === id);
  if (!found) return;
  if (words) publish(personaDir, { kind: found.kind, text: words });
  changeProposals(personaDir, ({ waiting, decided }) => ({
    waiting: waiting.filter((one) => one.id !== id),
    decided: [...decided, id],
    problem: undefined,
    ...(words && found.kind === "fact" && { isBioOwed: true }),
  }));
}
