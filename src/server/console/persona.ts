// Editing persona.yaml. Every process looks at the file on each use, so a save needs no restart.
import { hash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { FastifyInstance } from "fastify";
import { type Document, isSeq, stringify } from "yaml";
import { z } from "zod";
import { describeError, UserError } from "../../errors.js";
import type { Service } from "../../service.js";
import { checkProfile, keyIn, readDocument } from "../../setup/init/profile-document.js";
import { readProfile } from "../../voice/profile.js";
import { parseProfileYaml } from "../../voice/profile-yaml.js";
import { Refusal } from "../listener.js";
import { read } from "./input.js";
import { mergeProfiles } from "./persona-merge.js";
import type { PersonaField, PersonaFile } from "./views.js";

const FILE = "persona.yaml";
const LARGEST_FILE = 1024 * 1024;
const FIELDS = ["name", "city", "timezone", "bio", "routine", "facts", "photo_look"] as const satisfies PersonaField[];

/** `base` is the file that the edit began from. With it, a change that was made meanwhile is kept and not refused. */
const began = { version: z.string(), base: z.string().optional() };
const edit = z.union([
  z.object({ ...began, text: z.string() }),
  z.object({ ...began, fields: z.partialRecord(z.enum(FIELDS), z.string()) }),
]);

export function personaRoutes(app: FastifyInstance, service: Service): void {
  /** Undo may put one of these back, even if it does not pass the check. */
  const replaced = new Set<string>();

  app.get("/persona", async () => viewPersona(service));

  // With no waiting between the check and the write, so that two saves cannot both pass it.
  app.put("/persona", { bodyLimit: LARGEST_FILE }, async ({ body }) => {
    const change = read(edit, body);
    const present = viewPersona(service);
    const stale = new Refusal(409, `${FILE} has changed since you opened it. Load that version first.`);
    const base = change.version === present.version ? undefined : change.base;
    if (change.version !== present.version && (!base || parseProfileYaml(base).errors.length > 0)) throw stale;
    const document = () => (base ? parseProfileYaml(base) : readDocument(present.isSample ? "" : pathOf(service)));
    let text = "text" in change ? change.text : withFields(document(), change.fields);
    if (base) {
      checkProfile(text, FILE);
      const merged = mergeProfiles(base, text, present.text);
      if (!merged) throw stale;
      text = merged;
    }
    if (!replaced.has(text)) checkProfile(text, FILE);
    if (present.problem) replaced.add(present.text);
    if (present.isSample) text = withoutSample(text, present.text);
    save(service, text);
    return { ...viewPersona(service), replaced: present.isSample ? null : present.text };
  });
}

function pathOf(service: Service): string {
  const own = service.settings.personaDir;
  return join(existsSync(own) ? own : service.persona().folder, FILE);
}

function viewPersona(service: Service): PersonaFile {
  const path = pathOf(service);
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const folder = service.settings.personaDir;
  const file = { text, version: hash("sha256", text), folder, isSample: dirname(path) !== folder };
  try {
    return {
      ...file,
      unknownKeys: readProfile(path).unknownKeys,
      fields: fieldsOf(readDocument(file.isSample ? "" : path)),
      problem: null,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...file, unknownKeys: [], fields: null, problem: error.message };
  }
}

/** As they are written, and not as they are read: with their paragraphs, and with no defaults filled in. */
function fieldsOf(document: Document): Record<PersonaField, string> {
  const written = FIELDS.map((field) => {
    const value = document.get(keyIn(document, field));
    return [field, (isSeq(value) ? value.items.join("\n") : String(value ?? "")).trim()];
  });
  return Object.fromEntries(written);
}

/** Touches only the fields that differ, so that comments and the owner's layout stay. */
function withFields(document: Document, fields: Partial<Record<PersonaField, string>>): string {
  const present = fieldsOf(document);
  for (const field of FIELDS) {
    const value = fields[field]?.replaceAll("\r\n", "\n").trim() ?? present[field];
    if (value === present[field]) continue;
    if (value)
      document.set(keyIn(document, field), field === "facts" ? document.createNode(value.split(/\s*\n\s*/)) : value);
    else document.delete(keyIn(document, field));
  }
  return document.toString({ lineWidth: 120 });
}

/** Leaves out whatever is still as the sample has it, even under a new name. A city or a zone may well be the same. */
function withoutSample(text: string, sampleText: string): string {
  const read = (yaml: string): Record<string, unknown> => parseProfileYaml(yaml).toJS();
  const [own, sample] = [read(text), read(sampleText)];
  const spelled = (value: unknown): string => JSON.stringify(value).toLowerCase();
  const theirs = Object.values(sample).flat().map(spelled);
  const renamed = theirs.map((value) =>
    value.replaceAll(spelled(sample.name).slice(1, -1), spelled(own.name ?? "").slice(1, -1)),
  );
  const isOwn = (value: unknown): boolean => !theirs.includes(spelled(value)) && !renamed.includes(spelled(value));
  const isUnedited = own.bio !== undefined && !isOwn(own.bio);
  const kept = Object.entries(own).flatMap(([key, value]) => {
    if (Array.isArray(value)) return value.some(isOwn) ? [[key, value.filter(isOwn)]] : [];
    const isPlace = (key === "city" || key === "timezone") && !isUnedited;
    return key === "name" || isPlace || isOwn(value) ? [[key, value]] : [];
  });
  return isDeepStrictEqual(Object.fromEntries(kept), own)
    ? text
    : stringify(Object.fromEntries(kept), { lineWidth: 120 });
}

/** By a rename, so that no process ever reads half a file, or a folder that has none yet. */
function save(service: Service, text: string): void {
  const own = service.settings.personaDir;
  const path = join(own, FILE);
  const isFirst = !existsSync(own);
  const target = isFirst ? own : existsSync(path) ? realpathSync(path) : path;
  let draft: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    draft = mkdtempSync(join(dirname(target), ".persona-"));

    writeFileSync(join(draft, FILE), text, { mode: 0o600, flush: true });
    renameSync(isFirst ? draft : join(draft, FILE), target);
  } catch (error) {
    throw new UserError(`${path} cannot be written: ${describeError(error)}. Check PERSONA_DIR.`);
  } finally {
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}
