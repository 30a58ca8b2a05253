// Decoding an iPhone photo takes seconds of WebAssembly, whose memory never shrinks, so each has a thread of its own.
import decode from "heic-decode";
import { move, transferableSymbol, valueSymbol } from "piscina";

export interface HeicTask {
  bytes: Uint8Array;
  maxPixels: number;
}

/** Upright RGBA pixels, or why there are none. */
export type HeicResult = { width: number; height: number; data: Uint8ClampedArray } | "too-large" | "damaged";

// libheif prints its complaints, which would land among the log's JSON lines.
console.log = () => {};

export default async function decodeInThread({ bytes, maxPixels }: HeicTask): Promise<unknown> {
  try {
    // This reads only the header. The package's types leave out the size that it gives.
    const [first] = await decode.all({ buffer: bytes });
    const image = first as NonNullable<typeof first> & { width: number; height: number };
    if (image.width * image.height > maxPixels) return "too-large";
    const pixels = await image.decode();
    return move({ [transferableSymbol]: [pixels.data.buffer], [valueSymbol]: pixels });
  } catch {
    return "damaged";
  }
}
