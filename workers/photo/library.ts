// Pictures that exist already: the owner's own photos, and the persona's drawings.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describeError, Fault } from "../../src/errors.js";
import { listAlbum, type OwnPhoto, openOwnPhoto } from "../../src/life/album.js";
import type { Thing } from "../../src/life/things.js";
import { drawPicture } from "../../src/media/pictures.js";
import { speakUnasked } from "../../src/reply/unasked.js";
import type { Job, Service } from "../../src/service.js";
import type { Photo } from "../../src/store/tables.js";
import { cutAtWord } from "../../src/text/cut.js";
import { fillPrompt } from "../../src/text/prompts.js";
import { sharingWords } from "../../src/text/subjects.js";

const REFERENCES = 3;
/** One shared word can be chance, and a real photo that does not fit is worse than none. */
const WORDS_TO_FIT = 2;

/** A picture that is ready to be sent. */
export interface Found {
  /** The id of one that friends share, or a new one that will belong to this friend alone. */
  picture: number | { jpeg: Buffer; description: string };
  /** Names it, if other friends may get it too. */
  source?: string;
  /** Where it came from, for "behind the scenes". */
  origin: string;
  caption?: string;
}

type Reference = { name: string; jpeg: Buffer };

/** The sources of the pictures that this friend has been sent. */
type Had = Set<string | null>;

/** The references for a picture, with the values that tell an image prompt what they are. A thing's own photo comes before any for the look, which an edit, with no `subject`, does without. */
export async function referencesFor(service: Service, subject: string | undefined, shown: Thing[]) {
  const described = shown
    .filter(({ name, what }) => what && what !== name)
    .map(({ name, what }) => ({ called: name, what }));
  const named: Reference[] = [];
  for (const { name, id } of shown.flatMap(({ photos }) => photos.slice(0, 1)).slice(0, REFERENCES)) {
    const jpeg = await service.store.cameraRoll.jpeg(id);
    if (jpeg) named.push({ name: String(name), jpeg });
  }
  const references = named.length > 0 || subject === undefined ? named : await pickReferences(service, subject);
  const values = {
    described,
    named: named.map(({ name }) => name).join(", then "),
    references: references.length > named.length,
  };
  return { references, values };
}

/** A few of the owner's photos for the image model to take its look from: those that fit, or else any. */
async function pickReferences(service: Service, subject: string): Promise<Reference[]> {
  const album = await openAlbum(service);
  const fitting = sharingWords(subject, album, captionOf);
  const references: Reference[] = [];
  for (const photo of (fitting.length > 0 ? fitting : album).slice(0, 2 * REFERENCES)) {
    const jpeg = references.length < REFERENCES && (await openOwnPhoto(photo));
    if (jpeg) references.push({ name: photo.name, jpeg });
  }
  return references;
}

export async function pickOwnPhoto(
  service: Service,
  job: Job,
  wanted: Photo,
  subject: string,
  had: Had,
): Promise<Found | undefined> {
  if (!service.persona().profile.real_photos) return undefined;
  const sourceOf = ({ known }: OwnPhoto): string => `own ${known?.hash}`;
  const unsent = (await openAlbum(service)).filter((photo) => !had.has(sourceOf(photo)));
  const [photo] = sharingWords(subject, unsent, captionOf, WORDS_TO_FIT);
  const jpeg = photo && (await openOwnPhoto(photo));
  if (!jpeg) return undefined;
  return {
    picture: { jpeg, description: captionOf(photo) },
    source: sourceOf(photo),
    origin: `Your own photo, ${photo.name}.`,
    caption: await sayOf(service, job, wanted, captionOf(photo)),
  };
}

export async function pickDrawing(service: Service, subject: string, had: Had): Promise<Found> {
  const { folder, profile } = service.persona();
  const fitting = sharingWords(subject, profile.drawings, ({ shows }) => shows);
  const drawing = [...fitting, ...profile.drawings].find(({ file }) => !had.has(`drawing ${file}`));
  if (!drawing)
    throw new Fault("There is no image model, and no picture left that fits. OPENAI_API_KEY turns one on.", {
      retryable: false,
    });
  try {
    const jpeg = await drawPicture(await readFile(join(folder, drawing.file)));
    return {
      picture: { jpeg, description: drawing.shows },
      source: `drawing ${drawing.file}`,
      origin: "The drawing that best matches the reply.",
    };
  } catch (error) {
    throw new Fault(`${drawing.file} in persona.yaml cannot be drawn: ${describeError(error)}`, { retryable: false });
  }
}

/** Also has any new photos captioned, for next time. */
async function openAlbum({ store, models, persona, clock }: Service): Promise<OwnPhoto[]> {
  const album = await listAlbum(persona().folder, await store.captions.all());
  if (models.vision && album.some(({ known }) => !known)) await store.jobs.schedule("captions", "all", clock());
  return album;
}

function captionOf({ known }: OwnPhoto): string {
  return known?.caption ?? "";
}

/** A line in the persona's voice. If it has none to give, the photo goes without. */
export async function sayOf(service: Service, job: Job, wanted: Photo, caption: string): Promise<string | undefined> {
  const friend = await service.store.friends.byId(wanted.friendId);
  const note = fillPrompt("notes/sending-photo", { caption });
  const bubbles = await speakUnasked(service, job, { purpose: "caption", friend, turnId: wanted.turnId, note }).catch(
    () => undefined,
  );
  return bubbles?.[0] && cutAtWord(bubbles[0], 160);
}
