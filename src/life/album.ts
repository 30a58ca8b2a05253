// The owner's own photos, in the persona's photos/ folder.
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { shrinkPicture, UnreadablePicture } from "../media/pictures.js";
import type { Caption } from "../store/captions.js";

const MAX_PHOTOS = 500;
const MAX_BYTES = 50 * 1024 * 1024;

export interface OwnPhoto {
  name: string;
  path: string;
  fingerprint: string;
  /** Absent until it has been captioned. */
  known?: Caption;
}

/** The newest photos in the folder, without those that have turned out to be unusable. */
export async function listAlbum(personaFolder: string, captions: Caption[]): Promise<OwnPhoto[]> {
  const folder = join(personaFolder, "photos");
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const pictures = names.filter((name) => /\.(jpe?g|png|webp|gif|hei[cf])$/i.test(name) && !/(^|[\\/])\./.test(name));
  const files = await Promise.all(
    pictures.map(async (name) => ({ name, stats: await stat(join(folder, name)).catch(() => {}) })),
  );
  const byFingerprint = new Map(captions.map((caption) => [caption.fingerprint, caption]));

  return files
    .flatMap(({ name, stats }) => (stats?.isFile() && stats.size <= MAX_BYTES ? [{ name, stats }] : []))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
    .slice(0, MAX_PHOTOS)
    .map(({ name, stats }) => {
      const fingerprint = `${stats.size} ${Math.floor(stats.mtimeMs)} ${name}`;
      return { name, path: join(folder, name), fingerprint, known: byFingerprint.get(fingerprint) };
    })
    .filter(({ known }) => known?.caption !== "");
}

/** The only way that one of them leaves the folder: shrunk, with its place and all other metadata gone. */
export async function openOwnPhoto({ path }: OwnPhoto): Promise<Buffer | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  try {
    return bytes && (await shrinkPicture(bytes));
  } catch (error) {
    if (error instanceof UnreadablePicture) return undefined;
    throw error;
  }
}
