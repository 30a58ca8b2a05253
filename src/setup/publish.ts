// Adds to persona.yaml what the owner has said that every friend may hear.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Document, isSeq } from "yaml";
import { UserError } from "../errors.js";
import { oneLine } from "../text/subjects.js";
import { changeProposals, proposal, readProposals } from "../voice/proposals.js";
import { replaceFile } from "./init/draft.js";
import { checkProfile, keyIn, readDocument } from "./init/profile-document.js";

export type Published =
  { kind: "bio" | "routine" | "fact" | "line"; text: string } | { kind: "example"; friend: string; me: string[] };

/** A bio or a routine goes after the owner's own, in place of any earlier draft that they approved as it stood. */
export function publish(personaDir: string, item: Published): void {
  edit(personaDir, (document) => {
    if (item.kind !== "bio" && item.kind !== "routine") return append(document, `${item.kind}s`, entryOf(item));
    const [{ kind }, key, { decided }] = [item, keyIn(document, item.kind), readProposals(personaDir)];
    const own = itemsOf(document, key).filter(
      (line) => line !== item.text && !decided.includes(proposal(kind, String(line), []).id),
    );
    document.set(key, [...own, item.text].join("\n").trim());
  });
}

/** Takes out a fact, a line or an example, unless the owner has reworded it there. */
export function unpublish(personaDir: string, item: Published): void {
  edit(personaDir, (document) => {
    const key = keyIn(document, `${item.kind}s`);
    const place = itemsOf(document, key).findIndex((other) => isDeepStrictEqual(other, entryOf(item)));
    if (place >= 0 && isSeq(document.get(key))) document.deleteIn([key, place]);
  });
}

function edit(personaDir: string, change: (document: Document) => void): void {
  const path = join(personaDir, "persona.yaml");
  if (!existsSync(path))
    throw new UserError("The sample persona cannot be added to. Make your own on the Persona page first.");
  const document = readDocument(path);
  change(document);
  const text = document.toString({ lineWidth: 120 });
  checkProfile(text, path);
  replaceFile(path, text);
}

function entryOf(item: Published): unknown {
  return item.kind === "example" ? { friend: item.friend, me: item.me } : oneLine(item.text);
}

/** A list's items, or a text's lines. */
export function itemsOf(document: Document, key: string): unknown[] {
  const value = document.get(key);
  return isSeq(value) ? value.toJSON() : value ? String(value).trim().split("\n") : [];
}

function append(document: Document, name: string, item: unknown): void {
  const key = keyIn(document, name);
  const [list, items] = [document.get(key), itemsOf(document, key)];
  if (!isSeq(list)) document.set(key, document.createNode([...items.filter(Boolean), item]));
  else if (!items.some((other) => isDeepStrictEqual(other, item))) list.add(document.createNode(item));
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
