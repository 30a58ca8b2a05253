// Runs in a worker thread: see heic.ts.
import decode from "heic-decode";
import { move, transferableSymbol, valueSymbol } from "piscina";

export interface HeicTask {
  bytes: Uint8Array;
  mostPixels: number;
}

/** Upright RGBA pixels, or why there are none. */
export type HeicResult = { width: number; height: number; data: Uint8ClampedArray } | "too many pixels" | "damaged";

// libheif prints its complaints, which would land among the log's JSON lines.
console.log = () => {};

export default async function decodeInThread({ bytes, mostPixels }: HeicTask): Promise<unknown> {
  try {
    // This reads only the header. The package's types leave out the size that it gives.
    const [first] = await decode.all({ buffer: bytes });
    const image = first as NonNullable<typeof first> & { width: number; height: number };
    if (image.width * image.height > mostPixels) return "too many pixels";
    const pixels = await image.decode();
    return move({ [transferableSymbol]: [pixels.data.buffer], [valueSymbol]: pixels });
  } catch {
    return "damaged";
  }
}
