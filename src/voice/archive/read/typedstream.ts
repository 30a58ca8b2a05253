import { isUtf8 } from "node:buffer";

const STRING_FOLLOWS = Buffer.from([0x84, 0x01, 0x2b]);
const END_OF_STRING = 0x86;
/** A length under 128 is one byte. These first bytes announce a longer, little-endian one. */
const LENGTH_BYTES: Record<number, number> = { 129: 2, 130: 4 };

/** The text in a message's `attributedBody`, which is an archived NSAttributedString. Undefined if it is damaged. */
export function textOfAttributedBody(blob: Buffer): string | undefined {
  const found = blob.indexOf(STRING_FOLLOWS);
  const lengthAt = found + STRING_FOLLOWS.length;
  const first = blob[lengthAt];
  if (found === -1 || first === undefined) return undefined;
  const lengthBytes = LENGTH_BYTES[first] ?? 0;
  const start = lengthAt + 1 + lengthBytes;
  if (start > blob.length) return undefined;
  const end = start + (lengthBytes === 0 ? first : blob.readUIntLE(lengthAt + 1, lengthBytes));
  const bytes = blob.subarray(start, end);
  return blob[end] === END_OF_STRING && isUtf8(bytes) ? bytes.toString() : undefined;
}
