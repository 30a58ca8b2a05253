import { DateTime } from "luxon";
import { loadSharp } from "./pictures.js";

const TAGS = { exifDirectory: 0x8769, dateTimeOriginal: 0x9003, offsetTimeOriginal: 0x9011 };

/**
 * When a photo was taken, in `zone`, which is also the camera's unless it recorded its own offset.
 * Only DateTimeOriginal counts: the other dates change when a photo is edited or exported.
 */
export async function takenAt(bytes: Buffer, zone: string): Promise<DateTime | undefined> {
  const sharp = await loadSharp();
  try {
    const { exif = Buffer.alloc(0) } = await sharp(bytes, { limitInputPixels: false }).metadata();
    const tiff = exif.subarray(exif.toString("latin1").search(/II\*\0|MM\0\*/));
    const read = (at: number, size: number): number =>
      tiff[0] === 0x49 ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size);
    // A directory is a count and then 12-byte entries, each of which starts with its tag and ends with a pointer.
    const pointer = (directory: number, tag: number): number | undefined => {
      for (let at = directory + 2; at < directory + 2 + 12 * read(directory, 2); at += 12)
        if (read(at, 2) === tag) return read(at + 8, 4);
      return undefined;
    };
    const directory = pointer(read(4, 4), TAGS.exifDirectory);
    const text = (tag: number, length: number): string => {
      const at = directory && pointer(directory, tag);
      return at ? tiff.toString("latin1", at, at + length) : "";
    };
    const offset = text(TAGS.offsetTimeOriginal, 6);
    const written = text(TAGS.dateTimeOriginal, 19).replace(/\D/g, "");
    const cameraZone = /^[+-]\d\d:\d\d$/.test(offset) ? `UTC${offset}` : zone;
    const taken = DateTime.fromFormat(written, "yyyyMMddHHmmss", { zone: cameraZone, locale: "en-GB" });
    return taken.isValid ? taken.setZone(zone) : undefined;
  } catch {
    // Missing or damaged metadata is no date.
    return undefined;
  }
}
